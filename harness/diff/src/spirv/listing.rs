//! Disassembly: of a module as it is, and of two canonical forms for a diff.

use rspirv::binary::{Consumer, Disassemble, ParseAction};
use rspirv::dr;
use spirv::Op;

use super::binary::{Binary, Instruction};
use super::canonical::{Canonical, unmatched};
use super::grammar::Section;
use super::names::{Names, constant_value, stable_names};

/// Disassembles `words`. What cannot be read as SPIR-V is listed in hexadecimal.
pub(crate) fn raw(words: &[u32]) -> String {
    match Binary::new(words) {
        Ok(binary) => {
            let printer = Printer::new(&binary, words, Names::default());
            let lines = (0..binary.instructions.len()).map(|index| printer.line(index));
            std::iter::once(printer.header()).chain(lines).collect()
        }
        Err(reason) => {
            let rows = words.chunks(8).map(|row| format!("{row:08x?}\n"));
            std::iter::once(format!("; malformed: {reason}\n")).chain(rows).collect()
        }
    }
}

/// The canonical forms of two modules. Which unused declarations count depends on both.
pub(crate) fn canonical_pair(words: [&[u32]; 2]) -> [String; 2] {
    let [Ok(old), Ok(new)] = words.map(Binary::new) else { return words.map(raw) };
    let binaries = [old, new];
    let forms = binaries.each_ref().map(Canonical::new);
    let unused = [0, 1].map(|side| forms[side].unused(&binaries[side]));
    // Unused declarations are told apart by the live ids in them, so these must agree first.
    let show_unused = forms[0].words == forms[1].words;
    [0, 1].map(|side| {
        let (binary, form) = (&binaries[side], &forms[side]);
        let extra = unmatched(&unused[side], &unused[1 - side]).filter(|_| show_unused);
        Printer::new(binary, words[side], stable_names(binary, form)).canonical(form, extra)
    })
}

struct Printer<'b, 'a> {
    binary: &'b Binary<'a>,
    /// rspirv's reading of the instructions, as far as it got.
    decoded: Vec<dr::Instruction>,
    names: Names,
}

impl Consumer for Printer<'_, '_> {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: dr::ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: dr::Instruction) -> ParseAction {
        self.decoded.push(instruction);
        ParseAction::Continue
    }
}

impl<'b, 'a> Printer<'b, 'a> {
    fn new(binary: &'b Binary<'a>, words: &[u32], names: Names) -> Self {
        let mut printer = Self { binary, decoded: Vec::new(), names };
        // From the first instruction that rspirv refuses, operands are shown as numbers.
        rspirv::binary::parse_words(words, &mut printer).ok();
        printer
    }

    fn header(&self) -> String {
        let [_, major, minor, _] = self.binary.header[1].to_be_bytes();
        format!("; SPIR-V {major}.{minor}, generator {:#x}\n", self.binary.header[2])
    }

    fn canonical(&self, form: &Canonical, unused: impl Iterator<Item = usize>) -> String {
        let instructions = &self.binary.instructions;
        let unused: rustc_hash::FxHashSet<usize> = unused.collect();
        let is_shown = |id: u32| {
            form.new_id(id).is_some()
                || self.binary.definition(id).is_some_and(|at| unused.contains(&at))
        };
        let mut blocks = vec![(None, self.header())];
        for (index, instruction) in instructions.iter().enumerate() {
            let section = instruction.section;
            let subject = instruction.target().or(instruction.result());
            if section < Section::Function
                && (subject.is_none_or(is_shown) || unused.contains(&index))
            {
                blocks.push((Some((section, true)), self.line(index)));
            }
        }
        for function in &self.binary.functions {
            if instructions[function.instructions.start].result().is_some_and(is_shown) {
                let text = function.instructions.clone().map(|index| self.line(index)).collect();
                blocks.push((Some((Section::Function, function.is_helper)), text));
            }
        }
        blocks.sort_by(|(a_place, a), (b_place, b)| {
            let keeps_order = matches!(
                a_place,
                Some((Section::Interface | Section::Source, _) | (Section::Function, false))
            );
            a_place
                .cmp(b_place)
                .then_with(|| if keeps_order { std::cmp::Ordering::Equal } else { a.cmp(b) })
        });
        blocks.into_iter().map(|(_, text)| text).collect()
    }

    fn id(&self, id: u32) -> String {
        self.names.get(&id).map_or_else(|| format!("%{id}"), |name| format!("%{name}"))
    }

    fn line(&self, index: usize) -> String {
        let instruction = &self.binary.instructions[index];
        let is_inside = instruction.section == Section::Function
            && !matches!(instruction.op(), Op::Function | Op::FunctionEnd | Op::Label);
        let indent = if is_inside { "  " } else { "" };
        let result = instruction.result().map(|id| self.id(id) + " = ").unwrap_or_default();
        let operands = match self.decoded.get(index) {
            Some(decoded) => self.operands(instruction, decoded),
            None => self.numbers(instruction),
        };
        let operands: String = operands.iter().flat_map(|operand| [" ", operand]).collect();
        format!("{indent}{result}Op{:?}{operands}\n", instruction.op())
    }

    fn operands(&self, instruction: &Instruction, decoded: &dr::Instruction) -> Vec<String> {
        let operands = decoded.operands.iter().map(|operand| match *operand {
            dr::Operand::LiteralExtInstInteger(number) if self.is_glsl(instruction) => {
                spirv::GlslStd450Op::from_u32(number)
                    .map_or(number.to_string(), |op| format!("{op:?}"))
            }
            _ => match operand.id_ref_any() {
                Some(id) => self.id(id),
                None => constant_value(self.binary, instruction)
                    .unwrap_or_else(|| operand.disassemble()),
            },
        });
        decoded.result_type.map(|id| self.id(id)).into_iter().chain(operands).collect()
    }

    fn is_glsl(&self, extended: &Instruction) -> bool {
        let import =
            extended.words.get(3).and_then(|&id| self.decoded.get(self.binary.definition(id)?));
        import.is_some_and(|import| import.operands == [dr::Operand::from("GLSL.std.450")])
    }

    fn numbers(&self, instruction: &Instruction) -> Vec<String> {
        let mut words: Vec<String> = instruction.words.iter().map(u32::to_string).collect();
        instruction.for_each_id(|at, id| words[at] = self.id(id));
        let is_operand = |at: usize| at > 0 && Some(at) != instruction.grammar.result;
        words
            .into_iter()
            .enumerate()
            .filter(|&(at, _)| is_operand(at))
            .map(|(_, word)| word)
            .collect()
    }
}
