//! Finds DXC's library and loads it.

use std::env;
use std::path::{Path, PathBuf};

use naga_parity_protocol::Unavailable;

use super::library::Library;
use super::native::Native;
use super::wine::Wine;

const SETTING: &str = "NAGA_PARITY_DXC";
const WINDOWS_LIBRARY: &str = "dxcompiler.dll";

/// The library of the first installation among: the setting, `PATH`, the Vulkan SDK, the cache.
pub fn locate() -> Result<PathBuf, Unavailable> {
    if let Some(setting) = env::var_os(SETTING).filter(|setting| !setting.is_empty()) {
        let setting = Path::new(&setting);
        return library_at(setting).ok_or_else(|| Unavailable {
            reason: format!("{SETTING} is {}, which holds no DXC library", setting.display()),
            remedy: "set it to DXC's library, program or folder, or unset it".into(),
        });
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let native = libloading::library_filename("dxcompiler");
    let libraries = env::split_paths(&path).map(|folder| folder.join(&native));
    let programs = which::which_all("dxc").into_iter().flatten();
    // Under WSL, `PATH` holds Windows's folders too: only our own copy goes through wine unasked.
    programs
        .chain(libraries)
        .chain(env::var_os("VULKAN_SDK").map(PathBuf::from))
        .filter_map(|place| library_at(&place))
        .find(|library| !needs_wine(library))
        .or_else(|| library_at(&home()?))
        .ok_or_else(|| unavailable("DXC is not installed".into()))
}

/// The library that `place` stands for: itself, or the one that goes with a program or folder.
fn library_at(place: &Path) -> Option<PathBuf> {
    // A link such as /usr/local/bin/dxc leads to the installation.
    let place = place.canonicalize().ok()?;
    let is_library = place.file_name()?.to_string_lossy().to_lowercase().contains("dxcompiler");
    let folder = match place.is_file() {
        true if is_library => return Some(place),
        true => place.parent()?,
        false => &place,
    };
    let cpu = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    let folders = [folder.into(), folder.join("bin"), folder.join("bin").join(cpu)];
    let folders = folders.into_iter().chain([folder.join("lib"), folder.with_file_name("lib")]);
    let names = [libloading::library_filename("dxcompiler"), WINDOWS_LIBRARY.into()];
    folders.flat_map(|folder| names.clone().map(|name| folder.join(name))).find(|it| it.is_file())
}

pub fn needs_wine(library: &Path) -> bool {
    !cfg!(windows) && library.extension().is_some_and(|it| it.eq_ignore_ascii_case("dll"))
}

/// Where scripts/install-dxc installs.
fn home() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("naga-parity").join("dxc"))
}

pub fn load(library: &Path) -> Result<Box<dyn Library>, String> {
    if needs_wine(library) {
        let home = home().ok_or("this user has no cache folder")?;
        Ok(Box::new(Wine::start(library, &home)?))
    } else {
        Ok(Box::new(Native::load(library)?))
    }
}

pub fn unavailable(reason: String) -> Unavailable {
    let install = if cfg!(target_os = "macos") {
        "install the Vulkan SDK from https://vulkan.lunarg.com"
    } else {
        "run scripts/install-dxc"
    };
    Unavailable { reason, remedy: format!("{install}, or set {SETTING} to your own DXC") }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_installation_is_found_from_its_library_its_program_or_its_folder() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        let library = root.join("lib").join(libloading::library_filename("dxcompiler"));
        let program = root.join("bin").join("dxc");
        for file in [&program, &library] {
            assert_eq!(library_at(&root), None);
            fs::create_dir(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        for place in [&library, &program, &root, &root.join("bin")] {
            assert_eq!(library_at(place).as_ref(), Some(&library), "{}", place.display());
        }
        assert_eq!(library_at(&root.join("bin").join("misspelt")), None);
    }
}
