//! Reads the inputs and outputs of a vertex or fragment function from Metal's attributes.

use naga::{
    Binding, BuiltIn, ConservativeDepth, EarlyDepthTest, Interpolation, Sampling, Scalar,
    ShaderStage,
};
use naga_interp::foreign::{Port, Signature};
use naga_parity_protocol::{EntryPoint, Failure};

use super::functions::{self, Parameter};
use super::tokens::{self, Token};
use super::translate::{invalid, resource};
use crate::backend::skip;

/// The signature of `entry`, and the C++ through which the runner calls it.
pub fn read(source: &str, entry: &EntryPoint) -> Result<(Signature, String), Failure> {
    let tokens = tokens::split(source);
    let functions = functions::find(&tokens);
    let function = functions.iter().find(|it| it.name == entry.name);
    let function =
        function.ok_or_else(|| invalid(vec!["the function of a stage is missing".into()]))?;

    let (mut signature, mut taken, mut arguments) =
        (Signature::default(), String::new(), Vec::new());
    for (index, parameter) in function.parameters.iter().enumerate() {
        let (name, attribute) = (format!("__in{index}"), parameter.attribute.unwrap_or_default());
        if attribute == "stage_in" {
            taken += &format!("::{} {name}; ", parameter.ty);
            for (member, length) in members(&tokens, parameter.ty) {
                signature.inputs.push(port(&member, length)?);
                taken += &format!("__inputs.take({name}.{}); ", member.name);
            }
        } else if resource(attribute).is_none() {
            let port = port(parameter, None)?;
            let namespace = if port.len > 1 { "metal::" } else { "" };
            taken += &format!("{namespace}{} {name}; __inputs.take({name}); ", parameter.ty);
            signature.inputs.push(port);
        }
        arguments.push(resource(attribute).unwrap_or(name));
    }

    let mut call = format!("::{}({}); ", function.name, arguments.join(", "));
    if function.result != "void" {
        call.insert_str(0, "auto __out = ");
    }
    call += "__outputs.give(1u); ";
    for (member, length) in members(&tokens, function.result) {
        if member.attribute.is_some_and(|it| it.starts_with("depth(") && it != "depth(any)") {
            let conservative = ConservativeDepth::Unchanged;
            signature.early_depth_test = Some(EarlyDepthTest::Allow { conservative });
        }
        signature.outputs.push(port(&member, length)?);
        call += &format!("__outputs.give(__out.{}); ", member.name);
    }
    if tokens.iter().any(|token| token.attribute() == Some("early_fragment_tests")) {
        signature.early_depth_test = Some(EarlyDepthTest::Force);
    }
    let (inputs, outputs) = (record_words(&signature.inputs), record_words(&signature.outputs));
    let duty = match entry.stage {
        ShaderStage::Fragment => "__is_helper ? __msl::Duty::helper : __msl::Duty::live",
        _ => "__msl::Duty::not_a_fragment",
    };
    let glue = format!(
        "extern \"C\" void __msl_kernel() {{ \
         __msl::Record __inputs(__msl::input_records, {inputs}), __outputs(__msl::output_records, {outputs}); \
         bool __is_helper; __inputs.take(__is_helper); __msl::assume({duty}); {taken}{call}}}\n"
    );
    Ok((signature, glue))
}

/// A record starts with a flag: that the invocation is a helper, or that it did not discard.
pub fn record_words(ports: &[Port]) -> usize {
    1 + ports.iter().map(|port| port.len).sum::<usize>()
}

/// The members of the struct `name`, each with its length if it is an array.
fn members<'a>(tokens: &[Token<'a>], name: &str) -> Vec<(Parameter<'a>, Option<usize>)> {
    let opens = |it: &[Token]| [it[0].text, it[1].text, it[2].text] == ["struct", name, "{"];
    let body =
        tokens.windows(3).position(opens).and_then(|at| tokens::bracketed(&tokens[at + 2..]));
    let member = |member: &[Token<'a>]| {
        let length = member.iter().rev().nth(1).and_then(|token| token.text.parse().ok());
        (functions::parameter(member, &[]), length)
    };
    tokens::separated(body.map_or(&[], |it| it.0), ";").into_iter().map(member).collect()
}

fn port(declared: &Parameter, length: Option<usize>) -> Result<Port, Failure> {
    let word = declared.ty.trim_end_matches(['2', '3', '4']);
    let scalar = match word {
        "bool" => Scalar::BOOL,
        "half" => Scalar::F16,
        "float" => Scalar::F32,
        "short" => Scalar::I16,
        "ushort" => Scalar::U16,
        "int" => Scalar::I32,
        "uint" => Scalar::U32,
        _ => return skip("the MSL stand-in does not pass a type between stages"),
    };
    let Some(binding) = declared.attribute.and_then(binding) else {
        return skip("the MSL stand-in lacks an attribute of a stage");
    };
    let len = length.or_else(|| declared.ty[word.len()..].parse().ok()).unwrap_or(1);
    Ok(Port { binding, scalar, len })
}

fn binding(attribute: &str) -> Option<Binding> {
    let words: Vec<_> = attribute.split(['(', ')', ',', ' ']).filter(|it| !it.is_empty()).collect();
    let location = |number: &str, (interpolation, sampling), blend_src| {
        let location = number.trim_start_matches(char::is_alphabetic).parse().ok()?;
        Some(Binding::Location {
            location,
            interpolation,
            sampling,
            blend_src,
            per_primitive: false,
        })
    };
    let built_in = match words[..] {
        ["attribute" | "color" | "user", at] => return location(at, (None, None), None),
        ["color", at, "index", source] => return location(at, (None, None), source.parse().ok()),
        ["user", at, qualifier] => return location(at, interpolation(qualifier)?, None),
        ["position"] | ["position", "invariant"] => BuiltIn::Position { invariant: false },
        ["vertex_id"] => BuiltIn::VertexIndex,
        ["instance_id"] => BuiltIn::InstanceIndex,
        ["clip_distance"] => BuiltIn::ClipDistances,
        ["point_size"] => BuiltIn::PointSize,
        ["front_facing"] => BuiltIn::FrontFacing,
        ["primitive_id"] => BuiltIn::PrimitiveIndex,
        ["sample_id"] => BuiltIn::SampleIndex,
        ["sample_mask"] => BuiltIn::SampleMask,
        ["depth", _] => BuiltIn::FragDepth,
        _ => return None,
    };
    Some(Binding::BuiltIn(built_in))
}

fn interpolation(qualifier: &str) -> Option<(Option<Interpolation>, Option<Sampling>)> {
    let Some((place, kind)) = qualifier.split_once('_') else {
        return (qualifier == "flat").then_some((Some(Interpolation::Flat), None));
    };
    let sampling = match place {
        "center" => Sampling::Center,
        "centroid" => Sampling::Centroid,
        "sample" => Sampling::Sample,
        _ => return None,
    };
    let interpolation = match kind {
        "perspective" => Interpolation::Perspective,
        "no_perspective" => Interpolation::Linear,
        _ => return None,
    };
    Some((Some(interpolation), Some(sampling)))
}
