//! Prints the module that the arguments stand for, as WGSL: `cargo run --example wgsl any words`.

use naga::back::wgsl::{WriterFlags, write_string};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga_smith::{Case, Config, Feature};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut config = Config::default();
    config.required.push(Feature::Execution);
    // naga's WGSL writer can say all the rest.
    config.allowed.retain(|feature| !matches!(feature, Feature::BeyondWgsl | Feature::Overrides));

    let words: String = std::env::args().skip(1).collect();
    let case = Case::generate(words.as_bytes(), &config);
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&case.module)?;
    print!("{}", write_string(&case.module, &info, WriterFlags::empty())?);
    Ok(())
}
