//! Finds what code needs of a device from the words in MSL, or in a listing of DXIL.

use naga_parity_protocol::Failure;
use regex::Regex;
use wgpu::Features;

use crate::backend::skip;

/// A feature, its name in a skip, and a pattern for the whole words that show its use.
pub type Need = (Features, &'static str, &'static str);

/// The patterns of the features that one device lacks.
pub struct Lacking(Vec<(&'static str, Regex)>);

impl Lacking {
    pub fn new(needs: &[Need], features: Features) -> Self {
        let lacking = needs.iter().filter(|(feature, ..)| !features.contains(*feature));
        let words = |pattern| Regex::new(&format!(r"\b(?:{pattern})\b")).expect("a valid pattern");
        Self(lacking.map(|&(_, name, pattern)| (name, words(pattern))).collect())
    }

    pub fn check(&self, source: &str) -> Result<(), Failure> {
        match self.0.iter().find(|(_, words)| words.is_match(source)) {
            Some((name, _)) => skip(format!("the device has no {name}")),
            None => Ok(()),
        }
    }
}
