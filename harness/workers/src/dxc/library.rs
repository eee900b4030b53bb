//! What is asked of a DXC library, wherever it is loaded.

use naga_parity_protocol::Failure;

/// DXC's answer to one call.
#[derive(Debug)]
pub struct Reply {
    /// An `HRESULT`: negative for a failure.
    pub status: i32,
    /// The compiled code, or the disassembly.
    pub output: Vec<u8>,
    /// The diagnostics.
    pub log: Vec<u8>,
}

/// The two methods of `IDxcCompiler3`, and the one of `IDxcValidator`.
pub trait Library {
    fn compile(&mut self, arguments: &[&str], source: &str) -> Result<Reply, Failure>;
    fn disassemble(&mut self, dxil: &[u8]) -> Result<Reply, Failure>;
    /// The output is the container, signed.
    fn validate(&mut self, dxil: &[u8]) -> Result<Reply, Failure>;
}
