//! What differs between systems in keeping a worker and its children together.

#![expect(unsafe_code, reason = "the standard library has no call for any of these")]

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::io;

#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
pub(crate) use windows::*;

/// Takes standard output for the protocol. Whatever a driver prints then goes to standard error.
pub(crate) fn take_stdout() -> io::Result<File> {
    let private = duplicate(io::stdout())?;
    // SAFETY: descriptors 1 and 2 are open, and no Rust object owns either.
    if unsafe { libc::dup2(2, 1) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(private)
}

/// Exits without running exit handlers, which a driver that is busy may never finish.
pub(crate) fn exit_now() -> ! {
    // SAFETY: it takes no pointer and does not return.
    unsafe { libc::_exit(0) }
}
