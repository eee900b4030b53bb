//! Gets the validator past <https://github.com/gfx-rs/wgpu/issues/7696>.
//!
//! naga gives every array and struct an explicit layout. Vulkan forbids that for workgroup
//! variables and, from SPIR-V 1.5, for private and function variables. Most modules have one, and
//! spirv-val stops at its first error. So the fault is found here, and the validator gets the same
//! instructions under a header that allows it.

use std::collections::HashSet;

use spirv::{Capability, Decoration, Op, StorageClass};

use crate::spirv_binary::{HEADER, instructions, push, string, version, version_word};

/// The validator's name for the rule.
pub const RULE: &str = "VUID-StandaloneSpirv-None-10684";
/// The validator's error, less the id, so that it is the same for every module.
pub const ERROR: &str = "[VUID-StandaloneSpirv-None-10684] Invalid explicit layout decorations \
                         on the type of a workgroup, private or function variable";

/// What later versions have without an extension.
const PROMOTED: [&str; 7] = [
    "SPV_EXT_demote_to_helper_invocation",
    "SPV_EXT_descriptor_indexing",
    "SPV_KHR_8bit_storage",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_terminate_invocation",
    "SPV_KHR_vulkan_memory_model",
];

/// Describes the first variable that breaks the rule, if any does.
pub fn find(module: &[u32]) -> Option<String> {
    let forbids_layout = |class| match class {
        StorageClass::Workgroup => true,
        StorageClass::Private | StorageClass::Function => version(module) > (1, 4),
        _ => false,
    };
    let mut laid_out = HashSet::new();
    for instruction in instructions(module) {
        let (id, has_layout) = match instruction.parts() {
            (Op::Decorate, [id, what, ..]) => (id, *what == Decoration::ArrayStride as u32),
            (Op::MemberDecorate, [id, _, what, ..]) => (id, *what == Decoration::Offset as u32),
            (Op::TypePointer, [id, _, pointee]) => (id, laid_out.contains(pointee)),
            (Op::Variable, [pointer, id, class, ..]) if laid_out.contains(pointer) => {
                match StorageClass::from_u32(*class) {
                    Some(class) if forbids_layout(class) => {
                        return Some(format!("  %{id} = OpVariable %{pointer} {class:?}"));
                    }
                    _ => continue,
                }
            }
            _ => continue,
        };
        if has_layout {
            laid_out.insert(*id);
        }
    }
    None
}

/// The module as SPIR-V 1.4 with explicit layouts in workgroup memory, where the rule forbids
/// nothing. `module` is one in which [`find`] found the fault.
pub fn tolerate(module: &[u32]) -> Vec<u32> {
    let original = version(module);
    let unlisted = if original < (1, 4) { globals_beyond_varyings(module) } else { Vec::new() };
    let promoted = if original > (1, 4) { &PROMOTED[..] } else { &[] };
    let mut extensions = ["SPV_KHR_workgroup_memory_explicit_layout"].iter().chain(promoted);
    let mut tolerant = Vec::with_capacity(module.len() + 128);
    tolerant.extend(&module[..HEADER]);
    tolerant[1] = version_word((1, 4));
    push(&mut tolerant, Op::Capability, &[Capability::WorkgroupMemoryExplicitLayoutKHR as u32]);
    let mut copied = HEADER;
    for instruction in instructions(module) {
        let (op, operands) = instruction.parts();
        if op != Op::Capability {
            for name in extensions.by_ref() {
                push(&mut tolerant, Op::Extension, &string(name));
            }
        }
        match op {
            Op::EntryPoint => push(&mut tolerant, op, &[operands, &unlisted].concat()),
            Op::Function => break,
            _ => tolerant.extend(instruction.0),
        }
        copied += instruction.0.len();
    }
    tolerant.extend(&module[copied..]);
    tolerant
}

/// Whether an error in what [`tolerate`] made is about its changes and not about the module.
pub fn caused_by_tolerating(error: &str) -> bool {
    ["Before SPIR-V 1.5", "VUID-StandaloneSpirv-OpVariable-06673"].iter().any(|e| error.contains(e))
}

/// The variables that an entry point must list from 1.4 on, and must not list before.
fn globals_beyond_varyings(module: &[u32]) -> Vec<u32> {
    let others = [StorageClass::Input, StorageClass::Output, StorageClass::Function];
    let global = |parts: (Op, &[u32])| match parts {
        (Op::Variable, [_, id, class, ..]) if !others.map(|c| c as u32).contains(class) => {
            Some(*id)
        }
        _ => None,
    };
    instructions(module).filter_map(|instruction| global(instruction.parts())).collect()
}
