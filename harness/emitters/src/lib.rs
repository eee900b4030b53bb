//! Emitters: what turns a module into SPIR-V, HLSL, MSL or GLSL.
//!
//! Some builds of naga are linked in. Any other release, checkout or commit is built once into a
//! worker program, `examples/naga_worker.rs`, which takes cargo and git at run time. A user's command
//! can be an emitter too. This crate knows nothing of checks.

mod back_end;
mod built;
mod command;
mod emitter;
mod error;
mod gaps;
mod git;
mod glsl_version;
mod limits;
mod linked;
mod reading;
mod refusal;
mod request;
mod side;
mod spec;
mod unit;

pub use back_end::BackEnd;
pub use built::{ChangedLine, Probes};
pub use emitter::{Emission, EmitRequest, Emitter, Reflection, Written, emit_one};
pub use error::Error;
pub use git::{commits_between, describe_checkout, fork_point};
pub use glsl_version::GlslTarget;
pub use linked::{Fixed, back_end_times};
pub use reading::{Overrides, Reading};
pub use refusal::Refusal;
pub use side::Side;
pub use spec::{RELEASES, Spec, fixes};
pub use unit::{Scope, Unit};
