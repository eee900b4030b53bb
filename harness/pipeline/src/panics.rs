//! Turns a panic in naga into a value.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work`, and gives a panic in it as `src/FILE.rs:LINE: message`.
///
/// Any other panic still reaches the hook that was there before, which under libFuzzer aborts.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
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

fn describe(info: &PanicHookInfo<'_>) -> String {
    let message = info.payload_as_str().and_then(|text| text.lines().next()).unwrap_or("panicked");
    let Some(place) = info.location() else { return message.to_owned() };
    // The folders above `src` differ between machines and between builds of naga.
    let file = place.file().replace('\\', "/");
    let start = file.rfind("/src/").map_or(0, |slash| slash + 1);
    format!("{}:{}: {message}", &file[start..], place.line())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_gives_its_place_and_first_line() {
        let line = line!() + 1;
        let caught = super::catch(|| panic!("first\nsecond"));
        assert_eq!(caught, Err::<(), _>(format!("src/panics.rs:{line}: first")));
    }
}
