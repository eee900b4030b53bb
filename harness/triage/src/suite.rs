//! The conformance suite that is built into the program.

use include_dir::{Dir, include_dir};
use naga_parity_load::{Language, Source};

use crate::files;

static SUITE: Dir<'_> = include_dir!("$SHIPPED_SUITE");

/// Each of its shaders, with a name for messages.
pub fn shipped_suite() -> impl Iterator<Item = (String, Source)> {
    SUITE.files().chain(SUITE.dirs().flat_map(Dir::files)).map(|file| {
        let source = Source { language: Language::Wgsl, text: files::text(file.contents()) };
        (format!("the suite's {}", file.path().display()), source)
    })
}
