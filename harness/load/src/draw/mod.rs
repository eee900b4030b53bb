//! Makes a draw of a shader: its two stages, and its vertices.

mod made;
mod sources;
mod stages;
mod vertices;

pub use made::missing_stage;
pub use sources::{DrawSources, draw_sources};
pub use stages::chosen_stages;
pub use vertices::{Seeding, described, seed_vertices};
