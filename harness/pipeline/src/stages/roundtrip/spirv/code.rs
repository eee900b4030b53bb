//! A SPIR-V module that can be edited.

use std::mem;

use rspirv::binary::{Assemble, ParseState};
use rspirv::dr::{self, Instruction, Operand};
use rustc_hash::FxHashMap;
use spirv::{Op, Word};

#[derive(Clone)]
pub struct Code {
    pub module: dr::Module,
    /// The type of each value that the module had when it was read.
    types: FxHashMap<Word, Word>,
}

/// A scalar or a vector of integers.
#[derive(Clone, Copy)]
pub struct Integers {
    pub bits: u32,
    pub signed: bool,
    pub count: u32,
}

pub fn ids(ids: impl IntoIterator<Item = Word>) -> Vec<Operand> {
    ids.into_iter().map(Operand::IdRef).collect()
}

/// An instruction that has no result.
pub fn statement(op: Op, operands: Vec<Operand>) -> Instruction {
    Instruction::new(op, None, None, operands)
}

impl Code {
    pub fn read(words: &[u32]) -> Result<Self, ParseState> {
        let module = dr::load_words(words)?;
        let types = module.all_inst_iter().filter_map(|it| it.result_id.zip(it.result_type));
        Ok(Self { types: types.collect(), module })
    }

    pub fn words(&self) -> Vec<u32> {
        self.module.assemble()
    }

    pub fn new_id(&mut self) -> Word {
        let header = self.module.header.as_mut().expect("it was read from a binary");
        header.bound += 1;
        header.bound - 1
    }

    pub fn type_of(&self, value: Word) -> Word {
        self.types[&value]
    }

    /// `None` for a label, and for a value that was added since the module was read.
    pub fn known_type_of(&self, value: Word) -> Option<Word> {
        self.types.get(&value).copied()
    }

    /// The declaration of a type, a constant or a global variable.
    pub fn declaration(&self, id: Word) -> Option<&Instruction> {
        self.module.types_global_values.iter().find(|it| it.result_id == Some(id))
    }

    /// Finds or adds a type or a constant.
    pub fn declare(&mut self, op: Op, ty: Option<Word>, operands: Vec<Operand>) -> Word {
        let same = |it: &&Instruction| {
            it.class.opcode == op && it.result_type == ty && it.operands == operands
        };
        let found = self.module.types_global_values.iter().find(same).and_then(|it| it.result_id);
        found.unwrap_or_else(|| {
            let id = self.new_id();
            self.module.types_global_values.push(Instruction::new(op, ty, Some(id), operands));
            id
        })
    }

    /// The id of `GLSL.std.450`, which spirv-opt drops where nothing uses it.
    pub fn glsl_instructions(&mut self) -> Word {
        let name = vec![Operand::from("GLSL.std.450")];
        let found = self.module.ext_inst_imports.iter().find(|it| it.operands == name);
        found.and_then(|it| it.result_id).unwrap_or_else(|| {
            let id = self.new_id();
            let import = Instruction::new(Op::ExtInstImport, None, Some(id), name);
            self.module.ext_inst_imports.push(import);
            id
        })
    }

    pub fn integers(&self, ty: Word) -> Option<Integers> {
        use Operand::{IdRef, LiteralBit32};
        let declaration = self.declaration(ty)?;
        match (declaration.class.opcode, &declaration.operands[..]) {
            (Op::TypeInt, &[LiteralBit32(bits), LiteralBit32(sign)]) => {
                Some(Integers { bits, signed: sign == 1, count: 1 })
            }
            (Op::TypeVector, &[IdRef(scalar), LiteralBit32(count)]) => {
                Some(Integers { count, ..self.integers(scalar)? })
            }
            _ => None,
        }
    }

    pub fn declare_integers(&mut self, Integers { bits, signed, count }: Integers) -> Word {
        let operands = [bits, signed.into()].map(Operand::LiteralBit32).into();
        let scalar = self.declare(Op::TypeInt, None, operands);
        if count == 1 {
            return scalar;
        }
        self.declare(Op::TypeVector, None, vec![Operand::IdRef(scalar), count.into()])
    }

    /// Adds an instruction to `list`, and returns its result.
    pub fn compute(
        &mut self,
        list: &mut Vec<Instruction>,
        op: Op,
        ty: Word,
        operands: Vec<Operand>,
    ) -> Word {
        let id = self.new_id();
        list.push(Instruction::new(op, Some(ty), Some(id), operands));
        id
    }

    /// Lets `edit` change each function, and says whether it ever said that it did.
    pub fn edit_functions(
        &mut self,
        mut edit: impl FnMut(&mut Self, &mut dr::Function) -> bool,
    ) -> bool {
        let mut functions = mem::take(&mut self.module.functions);
        let mut changed = false;
        for function in &mut functions {
            changed |= edit(self, function);
        }
        self.module.functions = functions;
        changed
    }

    /// Replaces each instruction of a function's body for which `replace` gives others.
    pub fn replace(
        &mut self,
        replace: impl Fn(&mut Self, &Instruction) -> Option<Vec<Instruction>>,
    ) -> bool {
        self.edit_functions(|code, function| {
            let mut changed = false;
            for block in &mut function.blocks {
                for old in mem::take(&mut block.instructions) {
                    match replace(code, &old) {
                        Some(new) => {
                            block.instructions.extend(new);
                            changed = true;
                        }
                        None => block.instructions.push(old),
                    }
                }
            }
            changed
        })
    }
}
