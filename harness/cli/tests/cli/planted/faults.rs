//! Emitters that spoil what `single-pass` writes for `division.wgsl`.

use std::sync::Arc;

use naga_parity_emitters::{BackEnd, Emission, EmitRequest, Emitter, Refusal, Side};
use naga_parity_protocol::Code;
use naga_parity_support::catch_panic;
use rspirv::binary::Assemble;
use rspirv::dr::{Function, Instruction, Module, Operand};
use rspirv::spirv::Op;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// The remainder's helper is called, and not defined.
    DroppedHelper,
    /// Division by zero divides by -1, not by 1.
    ChangedConstant,
    /// The remainder's helper comes after the entry point.
    HelperAfterUse,
    /// Unsigned division falls to the signed overload.
    DroppedOverload,
    /// The remainder calls the helper for division.
    WrongHelper,
    Panic,
}

impl Fault {
    pub fn in_target(self, target: BackEnd) -> Side {
        Side::Custom(Arc::new(Spoiler { fault: self, target }))
    }
}

struct Spoiler {
    fault: Fault,
    target: BackEnd,
}

impl Emitter for Spoiler {
    fn name(&self) -> String {
        format!("{:?} in {}", self.fault, self.target)
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        let emissions = Side::SinglePass.emit(request);
        let spoil = |(emission, &target): (Emission, &BackEnd)| {
            let mut written = emission?;
            if target == self.target {
                catch_panic(|| match &mut written.code {
                    Code::Dxil { .. } => unreachable!("naga writes no DXIL"),
                    Code::Spirv(words) => *words = spoil_spirv(words, self.fault),
                    Code::Hlsl { source, .. }
                    | Code::Msl { source, .. }
                    | Code::Glsl { source, .. } => spoil_text(source, self.fault),
                })
                .map_err(Refusal::Panic)?;
            }
            Ok(written)
        };
        emissions.into_iter().zip(request.back_ends.iter().cycle()).map(spoil).collect()
    }
}

fn spoil_text(source: &mut String, fault: Fault) {
    let mut cut = |heading: &str| -> String {
        let start = source.find(heading).unwrap();
        let end = start + source[start..].find("\n}").unwrap() + 2;
        source.drain(start..end).collect()
    };
    match fault {
        Fault::DroppedHelper => _ = cut("\nint naga_mod("),
        Fault::DroppedOverload => _ = cut("\nuint naga_div("),
        Fault::HelperAfterUse => {
            let helper = cut("\nint naga_mod(");
            *source += &format!("{helper}\n");
        }
        Fault::ChangedConstant => {
            *source = source.replacen("? 1 :", "? -1 :", 1).replacen("(rhs, 1,", "(rhs, -1,", 1)
        }
        Fault::WrongHelper | Fault::Panic => panic!("a planted panic"),
    }
}

fn spoil_spirv(words: &[u32], fault: Fault) -> Vec<u32> {
    let mut module = rspirv::dr::load_words(words).unwrap();
    let has = |function: &Function, op| {
        function.all_inst_iter().any(|instruction| instruction.class.opcode == op)
    };
    let position = |remainder| {
        module
            .functions
            .iter()
            .position(|function| has(function, Op::SDiv) && has(function, Op::IMul) == remainder)
    };
    let (division, remainder) = (position(false).unwrap(), position(true).unwrap());
    let id =
        |module: &Module, index: usize| Operand::IdRef(module.functions[index].def_id().unwrap());
    match fault {
        Fault::DroppedHelper => _ = module.functions.remove(remainder),
        Fault::ChangedConstant => {
            let is_minus_one =
                |constant: &&Instruction| constant.operands == [Operand::LiteralBit32(u32::MAX)];
            let minus_one =
                module.types_global_values.iter().find(is_minus_one).unwrap().result_id.unwrap();
            let mut instructions = module.functions[division].all_inst_iter_mut();
            instructions
                .find(|instruction| instruction.class.opcode == Op::Select)
                .unwrap()
                .operands[1] = Operand::IdRef(minus_one);
        }
        Fault::WrongHelper => {
            let (right, wrong) = (id(&module, remainder), id(&module, division));
            let calls = module
                .all_inst_iter_mut()
                .filter(|instruction| instruction.class.opcode == Op::FunctionCall);
            calls
                .filter(|call| call.operands[0] == right)
                .for_each(|call| call.operands[0] = wrong.clone());
        }
        Fault::HelperAfterUse | Fault::DroppedOverload | Fault::Panic => panic!("a planted panic"),
    }
    module.assemble()
}
