//! Just enough reading of SPIR-V words to decide what to do with a module that may be invalid.

use spirv::Op;

/// The words before the first instruction.
pub const HEADER: usize = 5;

/// One instruction, with the word that holds its opcode and length.
#[derive(Clone, Copy)]
pub struct Instruction<'a>(pub &'a [u32]);

impl<'a> Instruction<'a> {
    /// Its opcode, `Nop` for an unknown one, and its operands.
    pub fn parts(self) -> (Op, &'a [u32]) {
        (Op::from_u32(self.0[0] & 0xffff).unwrap_or(Op::Nop), &self.0[1..])
    }
}

/// The instructions of a module, up to the first that is malformed.
pub fn instructions(module: &[u32]) -> impl Iterator<Item = Instruction<'_>> {
    let mut rest = module.get(HEADER..).unwrap_or_default();
    std::iter::from_fn(move || {
        let length = (rest.first()? >> 16) as usize;
        rest.split_off(..length).filter(|words| !words.is_empty()).map(Instruction)
    })
}

/// The major and minor version in a module's header.
pub fn version(module: &[u32]) -> (u8, u8) {
    let [_, major, minor, _] = module.get(1).unwrap_or(&0).to_be_bytes();
    (major, minor)
}

/// A version as the header holds it.
pub fn version_word((major, minor): (u8, u8)) -> u32 {
    u32::from_be_bytes([0, major, minor, 0])
}

/// The words of a literal string.
pub fn string(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize((text.len() + 1).next_multiple_of(4), 0);
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// Appends an instruction to a module.
pub fn push(module: &mut Vec<u32>, op: Op, operands: &[u32]) {
    module.push((operands.len() as u32 + 1) << 16 | op as u32);
    module.extend(operands);
}
