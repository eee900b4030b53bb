//! The comment lines at the top of a shader that make it a case.

mod comments;
mod draw;
mod keys;
mod line;
mod read;
mod write;

pub use draw::DrawLines;
pub use keys::Header;
pub use read::parse;
pub use write::{claim_header, write};
