//! An index over the words of a SPIR-V module: instructions, functions and definitions.

use std::ops::Range;

use spirv::Op;

use super::grammar::{Grammar, Section};
use crate::HelperKind;

pub(super) const HEADER_WORDS: usize = 5;
pub(super) const BOUND_WORD: usize = 3;
/// The specification's universal limit. It caps the tables that are indexed by id.
const MAX_BOUND: usize = 4_194_303;

#[derive(Clone, Copy)]
pub(super) struct Instruction<'a> {
    pub words: &'a [u32],
    pub grammar: &'static Grammar,
    pub section: Section,
}

impl Instruction<'_> {
    pub fn op(&self) -> Op {
        self.grammar.op
    }

    pub fn result(&self) -> Option<u32> {
        self.words.get(self.grammar.result?).copied()
    }

    /// The id that a name or a decoration describes.
    pub fn target(&self) -> Option<u32> {
        let describes = matches!(self.section, Section::Name | Section::Decoration);
        self.words.get(1).copied().filter(|_| describes)
    }

    /// Whether this is a type, constant or variable, which may stand anywhere among the others.
    pub fn is_declaration(&self) -> bool {
        self.section == Section::Declaration && self.grammar.result.is_some()
    }

    pub fn for_each_id(&self, mut visit: impl FnMut(usize, u32)) {
        self.grammar.for_each_id(self.words, |at| visit(at, self.words[at]));
    }
}

pub(super) struct Function {
    pub instructions: Range<usize>,
    pub is_helper: bool,
}

pub(crate) struct Binary<'a> {
    pub(super) header: &'a [u32],
    pub(super) instructions: Vec<Instruction<'a>>,
    pub(super) functions: Vec<Function>,
    /// For each id below the bound, one more than the index of its instruction, or 0.
    definitions: Vec<u32>,
}

impl<'a> Binary<'a> {
    pub fn new(words: &'a [u32]) -> Result<Self, String> {
        let (header, mut rest) = words
            .split_at_checked(HEADER_WORDS)
            .filter(|(header, _)| header[0] == spirv::MAGIC_NUMBER)
            .ok_or("the output has no SPIR-V header")?;
        let bound = header[BOUND_WORD] as usize;
        if bound > MAX_BOUND {
            return Err("the id bound is past SPIR-V's limit".into());
        }
        let mut binary = Self {
            header,
            instructions: Vec::with_capacity(words.len() / 3),
            functions: Vec::new(),
            definitions: vec![0; bound],
        };
        let mut open_function = None;
        while let [first, ..] = *rest {
            let words;
            (words, rest) = rest
                .split_at_checked(first as usize >> 16)
                .filter(|(words, _)| !words.is_empty())
                .ok_or("an instruction has an impossible length")?;
            binary.push(words, &mut open_function)?;
        }
        match open_function {
            Some(_) => Err("the last function has no end".into()),
            None => Ok(binary),
        }
    }

    fn push(&mut self, words: &'a [u32], open_function: &mut Option<usize>) -> Result<(), String> {
        let grammar = Grammar::of(words[0]).ok_or("an instruction has an unknown opcode")?;
        let (op, index) = (grammar.op, self.instructions.len());
        let section = if open_function.is_some() { Section::Function } else { grammar.section };
        let is_nested = op == Op::Function && open_function.replace(index).is_some();
        if is_nested || self.instructions.last().is_some_and(|last| last.section > section) {
            return Err(format!("Op{op:?} is out of place"));
        }
        if let Some(at) = grammar.result {
            match words.get(at).and_then(|&id| self.definitions.get_mut(id as usize)) {
                Some(definition @ 0) => *definition = index as u32 + 1,
                Some(_) => return Err(format!("Op{op:?} defines an id for the second time")),
                None => return Err(format!("Op{op:?} has no result id below the bound")),
            }
        }
        self.instructions.push(Instruction { words, grammar, section });
        if let Some(start) = open_function.take_if(|_| op == Op::FunctionEnd) {
            let is_helper = self.is_helper(start);
            self.functions.push(Function { instructions: start..index + 1, is_helper });
        }
        Ok(())
    }

    /// naga opens each function of the module with a block that only prepares and then branches to
    /// the body. What it makes up itself has no such block, whatever the names say.
    fn is_helper(&self, start: usize) -> bool {
        let first_terminator = self.instructions[start..].iter().map(Instruction::op).find(|op| {
            matches!(op, Op::Branch | Op::BranchConditional | Op::Switch | Op::ReturnValue)
        });
        first_terminator.is_some_and(|op| op != Op::Branch)
    }

    pub(super) fn bound(&self) -> usize {
        self.definitions.len()
    }

    /// The index of the instruction that defines `id`.
    pub(super) fn definition(&self, id: u32) -> Option<usize> {
        (*self.definitions.get(id as usize)? as usize).checked_sub(1)
    }

    /// The function that the instruction at `index` opens.
    pub(super) fn function_at(&self, index: usize) -> Option<&Function> {
        let found = self.functions.binary_search_by_key(&index, |f| f.instructions.start);
        self.functions.get(found.ok()?)
    }

    pub(super) fn body(&self, function: &Function) -> &[Instruction<'a>] {
        &self.instructions[function.instructions.clone()]
    }

    /// The instructions of one section.
    pub(super) fn section(&self, section: Section) -> &[Instruction<'a>] {
        let start = self.instructions.partition_point(|i| i.section < section);
        &self.instructions[start..self.instructions.partition_point(|i| i.section <= section)]
    }

    /// Which of the prepass's helpers this is. naga writes others, for ray tracing, on demand.
    pub(super) fn helper_kind(&self, function: &Function) -> Option<HelperKind> {
        let body = self.body(function).get(1..).filter(|_| function.is_helper)?;
        let parameters = body.iter().take_while(|i| i.op() == Op::FunctionParameter).count();
        match (parameters, body.get(parameters + 1)?.op()) {
            (2, Op::IEqual) => Some(HelperKind::SpvBinaryOp),
            (1, Op::CompositeExtract) => Some(HelperKind::SpvConvertFromStd140CompatType),
            (2, Op::SelectionMerge) => Some(HelperKind::SpvMatCx2GetColumn),
            _ => None,
        }
    }
}
