//! A crate in memory, which can be written to a folder outside its workspace.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use toml::{Table, Value};
use walkdir::WalkDir;

const MANIFEST: &str = "Cargo.toml";
/// What only tests and benchmarks need.
const LEFT_OUT: [&str; 4] = ["dev-dependencies", "test", "bench", "example"];

/// The files that a library is built from, by their paths within it, with `/`.
#[derive(Clone, Debug, Default, Hash)]
pub struct Crate(BTreeMap<String, Vec<u8>>);

impl Crate {
    /// Reads the files in `folder` itself, and all under `src`.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let folder = std::path::absolute(folder)?;
        let mut files = BTreeMap::new();
        for path in files_of(&folder)? {
            let bytes = fs::read(folder.join(&path))?;
            files.insert(path, bytes);
        }
        files.insert(MANIFEST.into(), movable_manifest(&folder)?.into_bytes());
        Ok(Self(files))
    }

    /// Makes `folder` hold this crate. A file that is right is left alone, since cargo goes by its time.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        for (name, bytes) in &self.0 {
            let path = folder.join(name);
            if !fs::read(&path).is_ok_and(|old| old == *bytes) {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::write(path, bytes)?;
            }
        }
        let mut stale = files_of(folder)?.into_iter().filter(|name| !self.0.contains_key(name));
        stale.try_for_each(|name| fs::remove_file(folder.join(name)))
    }

    /// The name and text of each Rust file under `src`.
    pub(crate) fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        let names = self.0.keys().filter(|name| name.starts_with("src/") && name.ends_with(".rs"));
        names.filter_map(|name| Some((name.as_str(), self.text(name)?)))
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        Some(str::from_utf8(self.0.get(name)?).ok()?.trim_start_matches('\u{feff}'))
    }

    pub(crate) fn replace(&mut self, name: &str, text: String) {
        self.0.insert(name.into(), text.into_bytes());
    }

    /// Adds a public module at the end of the crate's root.
    pub(crate) fn add_module(&mut self, name: &str, items: &str) {
        let root = self.0.entry("src/lib.rs".into()).or_default();
        let lints = "#[allow(warnings, missing_docs, unused_qualifications, unused_extern_crates)]";
        root.extend(format!("\n{lints}\npub mod {name} {{\n{items}\n}}\n").bytes());
    }
}

fn files_of(folder: &Path) -> io::Result<Vec<String>> {
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    let mut names = Vec::new();
    for entry in
        walk.filter_entry(|it| it.depth() != 1 || it.file_name() == "src" || it.path().is_file())
    {
        let entry = entry?;
        if let (true, Ok(path)) = (entry.file_type().is_file(), entry.path().strip_prefix(folder)) {
            names.push(path.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(names)
}

fn table_in(folder: &Path) -> io::Result<Table> {
    fs::read_to_string(folder.join(MANIFEST))?.parse().map_err(io::Error::other)
}

/// The manifest, naming its workspace and its dependencies by their full paths.
fn movable_manifest(folder: &Path) -> io::Result<String> {
    let mut manifest = table_in(folder)?;
    manifest.retain(|key, _| !LEFT_OUT.contains(&key));
    let root =
        folder.ancestors().find(|it| table_in(it).is_ok_and(|it| it.contains_key("workspace")));
    if let (Some(root), Some(Value::Table(package))) = (root, manifest.get_mut("package"))
        && root != folder
    {
        package.insert("workspace".into(), root.to_string_lossy().as_ref().into());
    } else {
        // The folder that it is written to may lie in some other workspace.
        manifest.entry("workspace").or_insert(Table::new().into());
    }
    manifest.iter_mut().for_each(|(key, value)| anchor_paths(key, value, folder));
    Ok(manifest.to_string())
}

fn anchor_paths(key: &str, value: &mut Value, folder: &Path) {
    for (key_within, within) in value.as_table_mut().into_iter().flatten() {
        match within.get_mut("path") {
            Some(Value::String(path)) if key.ends_with("dependencies") => {
                *path = folder.join(&*path).to_string_lossy().into();
            }
            _ => anchor_paths(key_within, within, folder),
        }
    }
}
