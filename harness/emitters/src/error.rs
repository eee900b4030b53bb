//! What can go wrong when an emitter is set up.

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
