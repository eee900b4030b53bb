//! What naga-parity says to its worker processes, and their supervision.
//!
//! Both the pipeline and the workers depend on this crate, so it links no compiler or driver.

mod frame;
mod gl;
pub mod layout;
mod message;
mod os;
mod parent;
mod process;
mod supervisor;

pub use frame::{encode as encode_message, read as read_message};
pub use gl::GlReflection;
pub use layout::Layout;
pub use message::{
    Answer, Code, DrawCall, Ending, EntryPoint, Failure, Invocation, Outputs, Program, Request,
    Route, Tool, Unavailable, WgslJob,
};
pub use parent::Parent;
pub use process::Launch;
pub use supervisor::Worker;
