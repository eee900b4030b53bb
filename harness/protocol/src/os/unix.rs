//! A worker leads a process group, which its children join.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

/// Keeps the terminal's Ctrl-C from the worker, and the worker's death from this process.
pub(crate) fn isolate(command: &mut Command) {
    command.process_group(0);
    // Rust's `main` does this, but a fuzz target starts in libFuzzer's.
    // SAFETY: no handler is installed.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
}

pub(crate) fn kill_tree(worker: &mut Child) {
    kill_group(worker.id());
}

/// Called by a worker as it starts. A crash then leaves no core file.
pub(crate) fn contain_own_tree() -> io::Result<()> {
    let none = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is valid for the call.
    match unsafe { libc::setrlimit(libc::RLIMIT_CORE, &none) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

pub(crate) fn kill_own_tree() {
    kill_group(std::process::id());
}

fn kill_group(leader: u32) {
    // SAFETY: it takes no pointer. If no such group is left, nothing happens.
    unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
}

/// A copy of a stream that no child inherits.
pub(super) fn duplicate(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}
