//! Which words of an instruction are ids, and which section it belongs to.

use std::sync::LazyLock;

use rspirv::grammar::{INSTRUCTION_TABLE, LogicalOperand, OperandKind, OperandQuantifier};
use spirv::{MemoryAccess, Op};

/// The parts of a module, in the order that SPIR-V requires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Capability,
    Extension,
    /// Imports, the memory model, entry points and execution modes.
    Interface,
    Source,
    Name,
    Decoration,
    Declaration,
    Function,
}

pub(super) struct Grammar {
    pub op: Op,
    /// Where the instruction stands when it is outside any function.
    pub section: Section,
    /// The index of the word that holds the result id.
    pub result: Option<usize>,
    operands: &'static [LogicalOperand],
}

/// rspirv searches its table for each instruction; this one is indexed by opcode.
static BY_OPCODE: LazyLock<Vec<Option<Grammar>>> = LazyLock::new(|| {
    let mut table = Vec::new();
    // naga never writes OpSpecConstantOp, whose operands follow a grammar of their own.
    for entry in INSTRUCTION_TABLE.iter().filter(|entry| entry.opcode != Op::SpecConstantOp) {
        let (op, operands) = (entry.opcode, entry.operands);
        let result = operands.iter().position(|o| o.kind == OperandKind::IdResult).map(|at| at + 1);
        table.resize_with(table.len().max(op as usize + 1), || None);
        table[op as usize] = Some(Grammar { op, section: section(op), result, operands });
    }
    table
});

fn section(op: Op) -> Section {
    match op {
        Op::Capability => Section::Capability,
        Op::Extension => Section::Extension,
        Op::ExtInstImport
        | Op::MemoryModel
        | Op::EntryPoint
        | Op::ExecutionMode
        | Op::ExecutionModeId => Section::Interface,
        Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => Section::Source,
        Op::Name | Op::MemberName => Section::Name,
        Op::Decorate
        | Op::MemberDecorate
        | Op::DecorateId
        | Op::DecorateString
        | Op::MemberDecorateString => Section::Decoration,
        Op::Function => Section::Function,
        _ => Section::Declaration,
    }
}

impl Grammar {
    pub fn of(first_word: u32) -> Option<&'static Self> {
        BY_OPCODE.get(first_word as usize & 0xffff)?.as_ref()
    }

    /// Visits the index of each word that is an id, the result included.
    pub fn for_each_id(&self, words: &[u32], mut visit: impl FnMut(usize)) {
        let mut at = 1;
        for operand in self.operands {
            while at < words.len() {
                at = self.read_operand(operand.kind, words, at, &mut visit);
                if operand.quantifier != OperandQuantifier::ZeroOrMore {
                    break;
                }
            }
        }
    }

    /// Returns the index of the word after the operand.
    fn read_operand(
        &self,
        kind: OperandKind,
        words: &[u32],
        at: usize,
        visit: &mut impl FnMut(usize),
    ) -> usize {
        let (ids, end) = match kind {
            OperandKind::IdResultType
            | OperandKind::IdResult
            | OperandKind::IdRef
            | OperandKind::IdScope
            | OperandKind::IdMemorySemantics => {
                visit(at);
                return at + 1;
            }
            OperandKind::PairIdRefIdRef => (at..at + 2, at + 2),
            OperandKind::PairIdRefLiteralInteger => (at..at + 1, at + 2),
            OperandKind::PairLiteralIntegerIdRef => (at + 1..at + 2, at + 2),
            OperandKind::ImageOperands => (at + 1..words.len(), words.len()),
            OperandKind::Decoration | OperandKind::ExecutionMode
                if matches!(self.op, Op::DecorateId | Op::ExecutionModeId) =>
            {
                (at + 1..words.len(), words.len())
            }
            OperandKind::MemoryAccess => {
                let access = MemoryAccess::from_bits_truncate(words[at]);
                let scopes =
                    MemoryAccess::MAKE_POINTER_AVAILABLE | MemoryAccess::MAKE_POINTER_VISIBLE;
                let start = at + 1 + usize::from(access.contains(MemoryAccess::ALIGNED));
                let end = start + (access & scopes).bits().count_ones() as usize;
                (start..end, end)
            }
            OperandKind::LiteralString => {
                return at + 1 + words[at..].iter().take_while(|&&word| word >> 24 != 0).count();
            }
            _ => return at + 1,
        };
        (ids.start..ids.end.min(words.len())).for_each(visit);
        end
    }
}
