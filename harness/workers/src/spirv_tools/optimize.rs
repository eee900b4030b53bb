//! spirv-opt, to give naga's SPIR-V front end shapes that naga's back end never writes.

use naga_parity_protocol::Failure;
use spirv_tools::TargetEnv;
use spirv_tools::error::Message;
use spirv_tools::opt::Passes::{self, *};
use spirv_tools::opt::{self, Optimizer, Options};

use super::errors::one_line;

/// Merging returns needs every block to be reachable, and inlining needs merged returns.
const MERGE_RETURNS: &[Passes] = &[DeadBranchElim, MergeReturn];
const INLINE: &[Passes] = &[WrapOpKill, InlineExhaustive, EliminateDeadFunctions];

/// No pass here folds arithmetic, which could change how floats are rounded.
const LISTS: [&[&[Passes]]; 4] = [
    &[&[SSARewrite]],
    &[MERGE_RETURNS, &[SSARewrite, IfConversion, CFGCleanup, BlockMerge]],
    &[MERGE_RETURNS, INLINE, &[LocalAccessChainConvert, SSARewrite, AggressiveDCE, BlockMerge]],
    &[MERGE_RETURNS, INLINE],
];

pub fn optimize(module: &[u32], list: u8) -> Result<Vec<u32>, Failure> {
    // It validates its input, and Vulkan's rules would refuse naga's explicit layouts.
    let mut optimizer = opt::create(Some(TargetEnv::Universal_1_6));
    for &pass in LISTS[usize::from(list) % LISTS.len()].iter().copied().flatten() {
        optimizer.register_pass(pass);
    }
    let mut messages = Vec::new();
    let options = Options { preserve_bindings: true, ..Options::default() };
    let mut note = |message: Message| messages.push(message.message);
    match optimizer.optimize(module, &mut note, Some(options)) {
        Ok(binary) => Ok(binary.as_words().to_vec()),
        Err(error) => {
            let log = messages.join("\n");
            let errors = vec![messages.pop().unwrap_or_else(|| one_line(&error))];
            Err(Failure::Invalid { errors, log })
        }
    }
}
