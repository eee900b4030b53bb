//! The bugs of the benchmark: real ones from `reports/known`, and planted ones.

use std::sync::Arc;

use naga_parity_emitters::{BackEnd, Emission, EmitRequest, Emitter, Refusal, Side};
use naga_parity_pipeline::Check;
use naga_parity_protocol::Code;
use naga_smith::Feature;
use rspirv::spirv::Op;

#[derive(Clone, Copy)]
pub struct Bug {
    pub name: &'static str,
    pub cause: Cause,
    pub target: BackEnd,
    /// The check that shows it.
    pub check: Check,
    /// What the generator must turn on for cases to hit it often.
    pub features: &'static [Feature],
    /// Only cases with this census name are judged, which shortens the search for hits.
    pub needs: &'static str,
}

#[derive(Clone, Copy)]
pub enum Cause {
    /// The known finding of this name, with its fence lifted.
    Real,
    /// The candidate writes one text for another.
    Text(&'static str, &'static str),
    /// The candidate writes one instruction for another.
    Opcode(Op, Op),
    /// The candidate panics at this line when its output would hold the text.
    Panic(u32, &'static str),
}

const fn bug(
    name: &'static str,
    cause: Cause,
    target: BackEnd,
    check: Check,
    needs: &'static str,
) -> Bug {
    let is_executed =
        matches!(check, Check::ExecVulkan | Check::ExecMslOnCpu | Check::ExecHlslOnVulkan);
    Bug {
        name,
        cause,
        target,
        check,
        needs,
        features: if is_executed { &[Feature::Execution] } else { &[] },
    }
}

#[rustfmt::skip]
pub const BUGS: &[Bug] = {
    use Cause::*;
    use Check::*;
    use BackEnd::{Hlsl, Msl, Spv};
    &[
        bug("10266-pointer-to-element-argument", Real, Spv, Emit, "statement:Call"),
        bug("7696-workgroup-array-stride", Real, Spv, SpirvVal, "space:WorkGroup"),
        bug("float-to-int16-panics", Real, Hlsl, Emit, "expression:As").with(&[Feature::Int16]),
        bug("5276-leading-bit-width-panics", Real, Spv, Emit, "math:FirstLeadingBit").with(&[Feature::Int64]),
        bug("hlsl-unused-immediates-panics", Real, Hlsl, Emit, "space:Immediate"),
        bug("hlsl-writer-keeps-sampler-heap", Real, Hlsl, Diff, "type:Sampler").with(&[Feature::WarmUp]),
        bug("4581-restricted-unsigned-coordinate", Real, Spv, SpirvVal, "expression:ImageLoad"),
        bug("spv-frexp-exponent-width", Real, Spv, SpirvVal, "math:Frexp").with(&[Feature::Float16]),
        bug("hlsl-sample-level-zero", Real, Hlsl, Dxc, "expression:ImageSample"),
        bug("panic-on-image-size", Panic(101, ".GetDimensions(0, "), Hlsl, Emit, "expression:ImageQuery"),
        bug("panic-on-atomic-max", Panic(202, "atomic_fetch_max"), Msl, Emit, "statement:Atomic"),
        bug("panic-on-break-if", Panic(303, "loop_init"), Msl, Emit, "statement:Loop"),
        bug("helper-with-wrong-constant", Text("? 1 : rhs", "? 2 : rhs"), Hlsl, Diff, "binary:Divide"),
        bug("helper-misnamed", Text("naga_neg(int val", "naga_negate(int val"), Msl, Diff, "unary:Negate"),
        bug("text-reversed-bits", Text("reversebits(", "countbits("), Hlsl, Diff, "math:ReverseBits"),
        bug("text-transpose", Text("metal::transpose(", "("), Msl, Diff, "math:Transpose"),
        bug("text-case-label", Text("default: {", "case 77: {"), Msl, Diff, "statement:Switch"),
        bug("opcode-dot", Opcode(Op::Dot, Op::FMul), Spv, Diff, "math:Dot"),
        bug("opcode-float-less", Opcode(Op::FOrdLessThan, Op::FUnordLessThan), Spv, Diff, "binary:Less"),
        bug("invalid-negation", Opcode(Op::FNegate, Op::SNegate), Spv, SpirvVal, "unary:Negate"),
        bug("invalid-any", Opcode(Op::Any, Op::LogicalNot), Spv, SpirvVal, "expression:Relational"),
        bug("undeclared-function", Text("sign(", "signum("), Hlsl, Dxc, "math:Sign"),
        bug("barrier-without-call", Text("BarrierWithGroupSync()", "BarrierWithGroupSync(1)"), Hlsl, Dxc, "statement:ControlBarrier"),
        bug("wrong-shift", Opcode(Op::ShiftRightArithmetic, Op::ShiftRightLogical), Spv, ExecVulkan, "binary:ShiftRight"),
        bug("wrong-bit-count", Opcode(Op::BitCount, Op::BitReverse), Spv, ExecVulkan, "math:CountOneBits"),
        bug("wrong-comparison", Opcode(Op::SGreaterThan, Op::UGreaterThan), Spv, ExecVulkan, "binary:Greater"),
        bug("wrong-float-difference", Opcode(Op::FSub, Op::FAdd), Spv, ExecVulkan, "binary:Subtract"),
        bug("wrong-atomic", Opcode(Op::AtomicXor, Op::AtomicOr), Spv, ExecVulkan, "statement:Atomic"),
        bug("wrong-rounding", Text("floor(", "ceil("), Hlsl, ExecHlslOnVulkan, "math:Floor"),
        bug("signed-dot-overflow", Real, Msl, ExecMslOnCpu, "math:Dot"),
    ]
};

impl Bug {
    const fn with(self, features: &'static [Feature]) -> Self {
        Self { features, ..self }
    }

    pub fn candidate(self) -> Side {
        match self.cause {
            Cause::Real => Side::SinglePass,
            _ => Side::Custom(Arc::new(self)),
        }
    }

    pub fn needs_tool(self) -> bool {
        self.check.tool().is_some()
    }

    fn corrupt(self, code: &mut Code) -> Result<(), Refusal> {
        match (self.cause, code) {
            (Cause::Text(from, to), Code::Hlsl { source, .. } | Code::Msl { source, .. }) => {
                *source = source.replace(from, to);
            }
            (Cause::Panic(line, text), Code::Hlsl { source, .. } | Code::Msl { source, .. })
                if source.contains(text) =>
            {
                let (file, message) = ("src/back/planted.rs".into(), "not implemented".into());
                return Err(Refusal::Panic(naga_parity_support::Panic { file, line, message }));
            }
            (Cause::Opcode(from, to), Code::Spirv(words)) => {
                let mut at = 5;
                while let Some(word) = words.get_mut(at) {
                    if *word & 0xffff == from as u32 {
                        *word = *word & !0xffff | to as u32;
                    }
                    at += *word as usize >> 16;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Emitter for Bug {
    fn name(&self) -> String {
        self.name.into()
    }

    fn emit(&self, request: &EmitRequest<'_>) -> Vec<Emission> {
        let corrupt = |emission: Emission| {
            let mut written = emission?;
            self.corrupt(&mut written.code).map(|()| written)
        };
        Side::SinglePass.emit(request).into_iter().map(corrupt).collect()
    }
}
