//! Writes the operator tables of the conformance suite: `cargo run -p naga-parity-tables`.
//!
//! A table applies a few operations to every combination of some boundary values. Each expected
//! value comes from a plain statement of the WGSL specification, in unbounded integers or in `f64`.
//! This crate depends on neither naga nor the interpreter, since the tables check both.

mod floats;
mod integers;
mod packing;
mod table;
mod types;

use std::path::PathBuf;

use table::Table;

fn tables() -> Vec<Table> {
    [integers::tables(), floats::tables(), packing::tables()].into_iter().flatten().collect()
}

fn folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", "..", "corpus", "conformance", "tables"].iter().collect()
}

fn main() -> std::io::Result<()> {
    std::fs::create_dir_all(folder())?;
    tables().iter().try_for_each(|it| std::fs::write(folder().join(it.file_name()), it.to_string()))
}

#[test]
fn the_checked_in_tables_are_current() {
    let tables = tables();
    for table in &tables {
        let text = std::fs::read_to_string(folder().join(table.file_name())).unwrap_or_default();
        let name = table.file_name();
        assert!(text.lines().eq(table.to_string().lines()), "{name} is stale: run this crate");
    }
    let files = std::fs::read_dir(folder()).unwrap().count();
    assert_eq!(files, tables.len(), "the folder holds a file that this crate does not write");
}
