//! The canonical form of SPIR-V.
//!
//! Ids are numbered as a walk meets them. It starts at the entry points and the module's own
//! functions, in their order, and goes on to the declarations and helpers that those use. So where
//! a declaration or a helper stood, and which id it had, leaves no trace.

use xxhash_rust::xxh3::xxh3_64;

use super::binary::{BOUND_WORD, Binary, Instruction};
use super::grammar::Section;

pub(super) struct Canonical {
    /// The header and every live instruction, renumbered.
    pub words: Vec<u32>,
    /// The new id of each id, or 0 if it is not live.
    new_ids: Vec<u32>,
    /// The live ids, in their new order.
    pub live: Vec<u32>,
}

/// A declaration that no live code uses, or a name or decoration of an id that does not exist.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Unused {
    /// Of its structure, names and decorations.
    pub hash: u64,
    /// A helper that nothing calls uses it, so the other side need not have it.
    pub is_excused: bool,
    pub index: usize,
}

impl Canonical {
    pub fn new(binary: &Binary) -> Self {
        let mut form = Self {
            words: Vec::with_capacity(binary.instructions.len() * 5),
            new_ids: vec![0; binary.bound()],
            live: Vec::with_capacity(binary.bound()),
        };
        form.words.extend(binary.header);
        form.words[BOUND_WORD] = 0;
        form.write_sorted(binary.section(Section::Capability).iter());
        form.write_sorted(binary.section(Section::Extension).iter());
        for section in [Section::Interface, Section::Source, Section::Declaration] {
            binary
                .section(section)
                .iter()
                .filter(|i| !i.is_declaration())
                .for_each(|i| form.write(i));
        }
        for function in binary.functions.iter().filter(|function| !function.is_helper) {
            binary.body(function).iter().for_each(|i| form.write(i));
        }
        let written = form.write_dependencies(binary, 0);
        form.write_sorted(descriptions(binary));
        // A decoration may name ids of its own.
        form.write_dependencies(binary, written);
        form
    }

    /// Writes the declarations and helpers among the live ids from `next` on, and theirs in turn.
    fn write_dependencies(&mut self, binary: &Binary, mut next: usize) -> usize {
        while let Some(&id) = self.live.get(next) {
            next += 1;
            let Some(index) = binary.definition(id) else { continue };
            let instruction = &binary.instructions[index];
            if instruction.is_declaration() {
                self.write(instruction);
            } else if instruction.op() == spirv::Op::Function
                && let Some(helper) = binary.function_at(index).filter(|f| f.is_helper)
            {
                binary.body(helper).iter().for_each(|i| self.write(i));
            }
        }
        next
    }

    fn write(&mut self, instruction: &Instruction) {
        let start = self.words.len();
        self.words.extend_from_slice(instruction.words);
        instruction.for_each_id(|at, id| {
            // An id past the bound stays as it is, which no new id can equal.
            if let Some(new_id) = self.new_ids.get_mut(id as usize) {
                if *new_id == 0 {
                    self.live.push(id);
                    *new_id = self.live.len() as u32;
                }
                self.words[start + at] = *new_id;
            }
        });
    }

    /// Writes instructions whose order means nothing, less those that describe a dead id.
    fn write_sorted<'i>(&mut self, instructions: impl Iterator<Item = &'i Instruction<'i>>) {
        let mut keyed: Vec<_> = instructions
            .filter_map(|i| match i.target() {
                Some(target) => Some((self.new_id(target)?, i.words[0], &i.words[2..], i)),
                None => Some((0, i.words[0], &i.words[1..], i)),
            })
            .collect();
        keyed.sort_unstable_by_key(|&(target, opcode, operands, _)| (target, opcode, operands));
        keyed.into_iter().for_each(|(.., instruction)| self.write(instruction));
    }

    pub fn new_id(&self, id: u32) -> Option<u32> {
        self.new_ids.get(id as usize).copied().filter(|&id| id != 0)
    }

    /// What the walk did not reach, apart from helpers, sorted.
    pub fn unused(&self, binary: &Binary) -> Vec<Unused> {
        let excused = self.used_by_dead_helpers(binary);
        let mut hashes = vec![0u64; binary.bound()];
        let mut scratch = Vec::new();
        let mut unused = Vec::new();
        let before_functions =
            binary.instructions.iter().take_while(|i| i.section < Section::Function);
        // Names and decorations come first, and each declaration follows those that it uses.
        for (index, instruction) in before_functions.enumerate() {
            let subject = instruction.target().or(instruction.result());
            let Some(id) = subject.filter(|&id| self.new_id(id).is_none()) else { continue };
            let hash = self.hash(instruction, id, &hashes, &mut scratch);
            match (binary.definition(id), hashes.get_mut(id as usize)) {
                (Some(_), Some(sum)) => {
                    *sum = sum.wrapping_add(hash);
                    if instruction.is_declaration() {
                        unused.push(Unused { hash: *sum, is_excused: excused[id as usize], index });
                    }
                }
                _ => unused.push(Unused { hash, is_excused: false, index }),
            }
        }
        unused.sort_unstable();
        unused
    }

    /// Hashes an instruction about the dead id `subject`, whatever ids the module gave out.
    fn hash(
        &self,
        instruction: &Instruction,
        subject: u32,
        dead: &[u64],
        bytes: &mut Vec<u8>,
    ) -> u64 {
        bytes.clear();
        bytes.extend(instruction.words.iter().flat_map(|&word| u64::from(word).to_le_bytes()));
        instruction.for_each_id(|at, id| {
            let value = match self.new_id(id) {
                Some(new_id) => u64::from(new_id),
                None if id == subject => 0,
                None => dead.get(id as usize).copied().unwrap_or(0),
            };
            bytes[at * 8..][..8].copy_from_slice(&value.to_le_bytes());
        });
        xxh3_64(bytes)
    }

    fn used_by_dead_helpers(&self, binary: &Binary) -> Vec<bool> {
        let mut used = vec![false; binary.bound()];
        let mark = |instruction: &Instruction, used: &mut [bool]| {
            instruction
                .for_each_id(|_, id| used.get_mut(id as usize).into_iter().for_each(|u| *u = true));
        };
        for body in binary.functions.iter().map(|function| binary.body(function)) {
            if body[0].result().is_some_and(|id| self.new_id(id).is_none()) {
                body.iter().for_each(|instruction| mark(instruction, &mut used));
            }
        }
        for declaration in binary.section(Section::Declaration).iter().rev() {
            if declaration.result().is_some_and(|id| used[id as usize]) {
                mark(declaration, &mut used);
            }
        }
        used
    }
}

/// The names and decorations.
pub(super) fn descriptions<'b, 'a>(
    binary: &'b Binary<'a>,
) -> impl Iterator<Item = &'b Instruction<'a>> {
    binary.section(Section::Name).iter().chain(binary.section(Section::Decoration))
}

/// The instructions of `ours` that `theirs` lacks and that no dropped helper accounts for.
pub(super) fn unmatched<'u>(
    ours: &'u [Unused],
    theirs: &'u [Unused],
) -> impl Iterator<Item = usize> {
    let mut theirs = theirs.iter().peekable();
    ours.iter().filter(|unused| !unused.is_excused).filter_map(move |unused| {
        while theirs.next_if(|other| other.hash < unused.hash).is_some() {}
        theirs.next_if(|other| other.hash == unused.hash).is_none().then_some(unused.index)
    })
}
