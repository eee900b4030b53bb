//! Any release, checkout or commit of naga, or any command, as an emitter.
//!
//! Each naga is built once into a worker program, `examples/naga_worker.rs`, which is kept in the user's
//! cache folder. This crate depends on the pipeline, and on cargo and git at run time.

mod build;
mod command;
mod emitter;
mod git;
mod process;
mod request;
mod spec;

pub use git::commits_between;
pub use spec::{RELEASES, Spec, configure};

/// Why an emitter cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// cargo could not find or build it.
    #[error("{spec} does not build. cargo said:\n{output}")]
    Build {
        /// The emitter.
        spec: String,
        /// cargo's output.
        output: String,
    },
    /// A command did not say what it reads and writes.
    #[error(
        "`{spec}` did not describe itself: {reason}\nGiven `describe FOLDER`, it must write \
         FOLDER/output, such as {{\"reads\": \"wgsl\", \"writes\": [\"dxil\"]}}"
    )]
    Command {
        /// The emitter.
        spec: String,
        /// What happened instead.
        reason: String,
    },
    /// git could not answer a question about a checkout.
    #[error("`git {command}` failed: {output}")]
    Git {
        /// git's arguments.
        command: String,
        /// git's output.
        output: String,
    },
    /// A file could not be written, or a program could not be started.
    #[error("cannot {0}: {1}")]
    Io(String, std::io::Error),
}
