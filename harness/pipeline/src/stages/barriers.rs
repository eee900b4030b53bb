//! Counts the barriers in an output. A lost or weakened one shows on a device only by chance.

use std::collections::BTreeSet;

use naga::{AddressSpace, Barrier, Block, Statement};
use naga_case::WriterOptions;
use naga_parity_emitters::{BackEnd, Unit};
use naga_parity_protocol::Code;
use naga_parity_support::walk::blocks_in;
use spirv::{MemorySemantics, Op, Scope};

use super::record::Fault;
use crate::Kind;

/// One barrier: the memory that it orders, and whether invocations wait there for each other.
#[derive(Clone, Copy)]
struct Found {
    memory: Barrier,
    waits: bool,
}

/// The first kind of barrier of which `code` has fewer than `unit` needs.
pub fn missing(
    unit: &Unit<'_>,
    options: &WriterOptions,
    back_end: BackEnd,
    code: &Code,
) -> Option<Fault> {
    let needed = needed(unit, options, back_end);
    let written = match code {
        _ if needed.is_empty() => return None,
        Code::Spirv(words) => in_spirv(words),
        Code::Hlsl { source, .. } => in_hlsl(source),
        Code::Msl { source, .. } => in_msl(source),
        Code::Glsl { source, .. } => in_glsl(source),
        // A compiler may have merged some.
        Code::Dxil { .. } => return None,
    };
    let (storage, texture) = (("storage", Barrier::STORAGE), ("texture", Barrier::TEXTURE));
    let kinds = match back_end {
        // Direct3D has one barrier for both, and none for a subgroup.
        BackEnd::Hlsl => vec![("device", Barrier::STORAGE | Barrier::TEXTURE)],
        BackEnd::Spv | BackEnd::Msl | BackEnd::Glsl => {
            vec![storage, texture, ("subgroup", Barrier::SUB_GROUP)]
        }
    };
    for (name, memory) in kinds.into_iter().chain([("workgroup", Barrier::WORK_GROUP)]) {
        for (waits, what) in [(true, "control"), (false, "memory")] {
            let count = |all: &[Found]| {
                all.iter().filter(|it| it.memory.intersects(memory) && it.waits >= waits).count()
            };
            let (needed, written) = (count(&needed), count(&written));
            if written < needed {
                let message = format!(
                    "a {what} barrier for {name} memory is lost or weakened: the output has {written} of {needed}"
                );
                return Some(Fault::new(Kind::Invalid, message));
            }
        }
    }
    None
}

/// Those of every function that an entry point may call, and the one after zeroing workgroup memory.
fn needed(unit: &Unit<'_>, options: &WriterOptions, back_end: BackEnd) -> Vec<Found> {
    let (module, mut found, mut called) = (&*unit.module, Vec::new(), BTreeSet::new());
    let zeroes = options.zero_initialize_workgroup_memory
        && !(back_end == BackEnd::Spv && options.spv.native_zero_initialization);
    for (index, entry) in module.entry_points.iter().enumerate() {
        let uses = unit.info.get_entry_point(index);
        let mut globals = module.global_variables.iter();
        let shares = globals
            .any(|(handle, it)| it.space == AddressSpace::WorkGroup && !uses[handle].is_empty());
        if zeroes && shares && entry.stage == naga::ShaderStage::Compute {
            found.push(Found { memory: Barrier::WORK_GROUP, waits: true });
        }
        gather(&entry.function.body, &mut found, &mut called);
    }
    // A function calls only earlier ones.
    while let Some(function) = called.pop_last() {
        gather(&module.functions[function].body, &mut found, &mut called);
    }
    found
}

/// Says whether control may reach the end of `block`. A back end need not write what follows a jump.
fn gather(
    block: &Block,
    found: &mut Vec<Found>,
    called: &mut BTreeSet<naga::Handle<naga::Function>>,
) -> bool {
    block.iter().all(|statement| {
        let inner: Vec<_> =
            blocks_in(statement).into_iter().map(|it| gather(it, found, called)).collect();
        match *statement {
            Statement::ControlBarrier(memory) => found.push(Found { memory, waits: true }),
            Statement::MemoryBarrier(memory) => found.push(Found { memory, waits: false }),
            Statement::WorkGroupUniformLoad { .. } => {
                found.extend([Found { memory: Barrier::WORK_GROUP, waits: true }; 2])
            }
            Statement::Call { function, .. } => _ = called.insert(function),
            Statement::Block(_) | Statement::If { .. } => return inner.contains(&true),
            _ => {}
        }
        !statement.is_terminator()
    })
}

fn in_spirv(words: &[u32]) -> Vec<Found> {
    let Ok(module) = rspirv::dr::load_words(words) else { return Vec::new() };
    let constant = |operand: &rspirv::dr::Operand| {
        let defined = module
            .types_global_values
            .iter()
            .find(|it| it.result_id.is_some() && it.result_id == operand.id_ref_any());
        match defined.map(|it| &it.operands[..]) {
            Some(&[rspirv::dr::Operand::LiteralBit32(value)]) => value,
            _ => 0,
        }
    };
    let barrier = |instruction: &rspirv::dr::Instruction| {
        let (execution, scope, semantics) =
            match (instruction.class.opcode, &instruction.operands[..]) {
                (Op::ControlBarrier, [execution, scope, semantics]) => {
                    (Some(execution), scope, semantics)
                }
                (Op::MemoryBarrier, [scope, semantics]) => (None, scope, semantics),
                _ => return None,
            };
        let semantics = MemorySemantics::from_bits_retain(constant(semantics));
        let spans_workgroup = |it| {
            matches!(
                Scope::from_u32(constant(it)),
                Some(Scope::Workgroup | Scope::Device | Scope::QueueFamily)
            )
        };
        let wide = spans_workgroup(scope) && execution.is_none_or(spans_workgroup);
        let mut memory = Barrier::empty();
        memory.set(Barrier::STORAGE, wide && semantics.contains(MemorySemantics::UNIFORM_MEMORY));
        memory.set(
            Barrier::WORK_GROUP,
            wide && semantics.contains(MemorySemantics::WORKGROUP_MEMORY),
        );
        memory.set(Barrier::TEXTURE, wide && semantics.contains(MemorySemantics::IMAGE_MEMORY));
        memory
            .set(Barrier::SUB_GROUP, semantics.contains(MemorySemantics::SUBGROUP_MEMORY) || !wide);
        let orders = semantics.intersects(
            MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::SEQUENTIALLY_CONSISTENT,
        );
        orders.then_some(Found { memory, waits: execution.is_some() })
    };
    module.all_inst_iter().filter_map(barrier).collect()
}

/// The statements of `source`, without comments and blank space.
fn statements(source: &str) -> impl Iterator<Item = &str> {
    let code = source.lines().map(|line| line.split_once("//").map_or(line, |it| it.0));
    code.flat_map(|line| line.split([';', '{', '}'])).map(str::trim)
}

fn in_hlsl(source: &str) -> Vec<Found> {
    let barrier = |statement: &str| {
        let (memory, rest) = match statement.split_once("MemoryBarrier")? {
            ("Group", rest) => (Barrier::WORK_GROUP, rest),
            ("Device", rest) => (Barrier::STORAGE, rest),
            ("All", rest) => (Barrier::all(), rest),
            _ => return None,
        };
        matches!(rest, "()" | "WithGroupSync()").then_some(Found { memory, waits: rest != "()" })
    };
    statements(source).filter_map(barrier).collect()
}

fn in_msl(source: &str) -> Vec<Found> {
    let barrier = |statement: &str| {
        let memory = match statement.trim_start_matches("metal::").split_once("_barrier(")? {
            ("simdgroup", flags) if !flags.contains("mem_none") => Barrier::SUB_GROUP,
            ("threadgroup", flags) => {
                let named = [
                    ("mem_device", Barrier::STORAGE),
                    ("mem_threadgroup", Barrier::WORK_GROUP),
                    ("mem_texture", Barrier::TEXTURE),
                ];
                named.into_iter().filter(|it| flags.contains(it.0)).map(|it| it.1).collect()
            }
            _ => return None,
        };
        Some(Found { memory, waits: true })
    };
    statements(source).filter_map(barrier).collect()
}

/// `barrier` only waits. The calls just before it say which memory it orders.
fn in_glsl(source: &str) -> Vec<Found> {
    let (mut found, mut waits) = (Vec::new(), false);
    let all = Vec::from_iter(statements(source).filter(|it| !it.is_empty()));
    for statement in all.into_iter().rev() {
        let memory = match statement {
            "memoryBarrierBuffer()" => Barrier::STORAGE,
            "memoryBarrierShared()" => Barrier::WORK_GROUP,
            "memoryBarrierImage()" => Barrier::TEXTURE,
            "subgroupMemoryBarrier()" => Barrier::SUB_GROUP,
            "memoryBarrier()" | "groupMemoryBarrier()" => Barrier::all(),
            "subgroupBarrier()" => {
                found.push(Found { memory: Barrier::SUB_GROUP, waits: true });
                continue;
            }
            other => {
                waits = other == "barrier()";
                continue;
            }
        };
        found.push(Found { memory, waits });
    }
    found
}
