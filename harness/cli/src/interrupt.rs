//! Ctrl-C and SIGTERM ask a command to stop and sum up. A second one ends it at once.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

/// The status that shells give a program ended by Ctrl-C.
const KILLED: i32 = 130;

/// Set when the user has asked to stop. The first call installs the handler.
pub fn flag() -> &'static AtomicBool {
    static FLAG: AtomicBool = AtomicBool::new(false);
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let handler = || {
            if FLAG.swap(true, Ordering::Relaxed) {
                std::process::exit(KILLED);
            }
        };
        if let Err(error) = ctrlc::set_handler(handler) {
            eprintln!("warning: Ctrl-C will end the run without a summary: {error}");
        }
    });
    &FLAG
}

pub fn requested() -> bool {
    flag().load(Ordering::Relaxed)
}
