//! Reads a user's file into a [`Subject`], stores one exactly, and shows one as WGSL.
//!
//! It links naga's front ends, and knows nothing of emitters or checks.

mod cost;
mod draw;
mod header;
mod inputs;
mod lines;
mod migrate;
mod nesting;
mod open;
mod read;
mod seeds;
pub mod stored;
mod subject;
mod unread;
pub mod view;
mod words;

pub use draw::{DrawSources, Seeding, draw_sources, seed_vertices};
pub use header::claim_header;
pub use lines::{line_of, statements};
pub use open::Open;
pub use read::{Assembler, LoadError, file, is_loadable, is_stored, on_deep_stack, source};
pub use seeds::seeded_bytes;
pub use subject::{Claim, Expectation, FrontEnd, Language, Source, Subject};
pub use unread::Unread;
pub use view::wgsl_view;
