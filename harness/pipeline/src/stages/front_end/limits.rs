//! What the GLSL and SPIR-V front ends say that they do not offer. Any other refusal of a valid shader
//! is a finding, and so is one of these if naga 31 does not make it.

/// A part of the error's text, and what the front end lacks.
const OF_GLSL: &[(&str, &str)] = &[
    ("in std140 block layout", "some matrices under `std140`"),
    ("Not implemented: ", "a qualifier of variables, or combined samplers"),
    ("NotSupported64BitLiteral", "literals of 64 bits"),
    ("NotSupported16BitLiteral", "literals of 16 bits"),
    ("Invalid version: ", "this version"),
    ("Invalid profile: ", "this profile"),
    ("Unknown function '", "a built-in function"),
    ("Unknown variable: gl_", "a built-in variable"),
    ("Unknown layout qualifier", "a layout qualifier"),
];

pub fn of_glsl(error: &str) -> Option<&'static str> {
    OF_GLSL.iter().find(|(text, _)| error.contains(text)).map(|&(_, what)| what)
}

pub fn of_spirv(error: &str) -> Option<&'static str> {
    error
        .to_lowercase()
        .contains("unsupported")
        .then_some("a capability, an extension or an instruction")
}
