//! A folder of reports at a glance: as a table, as Markdown, and as a page.

mod html;
mod overview;
mod summary;
mod table;

pub use overview::Overview;
