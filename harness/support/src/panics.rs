//! Turns a panic in naga into a value.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

use serde::{Deserialize, Serialize};

/// Where a panic happened, and the first line of what it said.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{file}:{line}: {message}")]
pub struct Panic {
    /// The path from `src` on. The folders above differ between machines and builds of naga.
    pub file: String,
    pub line: u32,
    pub message: String,
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Panic> = RefCell::default();
}

/// Runs `work`, and gives a panic in it as a value.
///
/// Any other panic still reaches the hook that was there before, which under libFuzzer aborts.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if CATCHING.get() { CAUGHT.set(describe(info)) } else { earlier(info) }
        }));
    });

    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    result.map_err(|_| CAUGHT.take())
}

fn describe(info: &PanicHookInfo<'_>) -> Panic {
    let message = info.payload_as_str().and_then(|text| text.lines().next()).unwrap_or("panicked");
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    let file = file.replace('\\', "/");
    let start = file.rfind("/src/").map_or(0, |slash| slash + 1);
    Panic { file: file[start..].into(), line, message: message.into() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_gives_its_place_and_first_line() {
        let line = line!() + 1;
        let caught = super::catch_panic::<()>(|| panic!("first\nsecond")).unwrap_err();
        assert_eq!(caught.to_string(), format!("src/panics.rs:{line}: first"));
    }
}
