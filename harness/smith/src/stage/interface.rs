//! The arguments and results of entry points.

use naga::{Binding, BuiltIn, ShaderStage};

use super::built_in::{INPUTS, Input};
use crate::body::{Body, Expr, Value};
use crate::dice::Dice;
use crate::module::Smith;
use crate::module::layout::Member;
use crate::module::ty::Ty;
use crate::{Feature, Fence};

/// One input or output.
#[derive(Clone)]
pub(super) struct Port {
    pub binding: Binding,
    pub ty: Ty,
}

impl Port {
    fn is_subgroup_input(&self) -> bool {
        let same = |input: &Input| self.binding == Binding::BuiltIn(input.built_in);
        INPUTS.iter().any(|input| input.needs == Some(Feature::Subgroups) && same(input))
    }

    pub fn built_in(built_in: BuiltIn, ty: impl Into<Ty>) -> Self {
        Self { binding: Binding::BuiltIn(built_in), ty: ty.into() }
    }
}

/// Some of the built-in inputs of `stage`, and all that are `required`.
pub(super) fn built_in_inputs(
    body: &mut Body,
    stage: ShaderStage,
    required: &[BuiltIn],
) -> Vec<Port> {
    let mut ports = Vec::new();
    for input in INPUTS.iter().filter(|input| input.stages.contains(&stage)) {
        let chance = if input.needs.is_some()
            || input.stages.contains(&ShaderStage::AnyHit)
            || body.smith.draws()
        {
            40
        } else {
            22
        };
        let drawn =
            body.dice.percent(chance) && input.needs.is_none_or(|feature| body.smith.has(feature));
        // What depends on the size of a subgroup is not the same on every device.
        let portable = input.needs.is_none() || !body.smith.executed();
        let portable = portable
            && !(body.smith.draws()
                && matches!(input.built_in, BuiltIn::ViewIndex | BuiltIn::Barycentric { .. }));
        let built_in = match input.built_in {
            BuiltIn::Barycentric { .. } => BuiltIn::Barycentric { perspective: body.dice.flip() },
            BuiltIn::Position { .. } => BuiltIn::Position { invariant: body.dice.percent(20) },
            other => other,
        };
        let meshes = matches!(stage, ShaderStage::Task | ShaderStage::Mesh);
        let fence = match built_in {
            BuiltIn::SampleMask => Some(Fence::SampleMask),
            BuiltIn::LocalInvocationIndex if meshes => Some(Fence::MeshStageInputs),
            _ if meshes && input.needs == Some(Feature::Subgroups) => Some(Fence::MeshStageInputs),
            _ => None,
        };
        let fenced = fence.is_some_and(|fence| body.smith.fenced(fence));
        if (drawn && portable || required.contains(&input.built_in)) && !fenced {
            ports.push(Port::built_in(built_in, input.ty));
        }
    }
    ports
}

pub(super) fn structure(smith: &mut Smith, dice: &mut Dice, stem: &str, ports: Vec<Port>) -> Ty {
    let member = |(index, Port { binding, ty })| {
        let mut name = smith.name(dice, "m", index);
        if binding == Binding::BuiltIn(BuiltIn::LocalInvocationIndex)
            && smith.fenced(Fence::MslLocalIndexName)
        {
            name = Some(format!("index_in_entry{}", smith.module.entry_points.len()));
        }
        Member { binding: Some(binding), ..Member::new(name, ty) }
    };
    let members = ports.into_iter().enumerate().map(member).collect();
    let name = smith.name(dice, stem, smith.module.types.len());
    smith.structure(name, members, false)
}

/// Declares `ports` as arguments, alone and in structs. Gives the expression of each built-in.
pub(super) fn arguments(body: &mut Body, ports: Vec<Port>) -> Vec<(BuiltIn, Expr)> {
    // What depends on the size of a subgroup is not the same on every device.
    let usable: fn(&Port) -> bool = if body.smith.executed() {
        |port: &Port| !port.is_subgroup_input()
    } else {
        |_: &Port| true
    };
    let built_in = |(binding, value): (Binding, Value)| match binding {
        Binding::BuiltIn(built_in) => Some((built_in, value.expr)),
        Binding::Location { .. } => None,
    };
    declare(body, ports, usable).into_iter().filter_map(built_in).collect()
}

/// The same, and gives every input. Later expressions may use those that are `usable`.
pub(super) fn declare(
    body: &mut Body,
    mut ports: Vec<Port>,
    usable: fn(&Port) -> bool,
) -> Vec<(Binding, Value)> {
    body.dice.shuffle(&mut ports);
    let mut inputs = Vec::new();
    while !ports.is_empty() {
        let fenced = body.smith.fenced(Fence::SubgroupInputInStruct)
            && ports.iter().any(Port::is_subgroup_input);
        let grouped = body.dice.percent(40) && !fenced;
        let count = if grouped { body.dice.range(1..=ports.len() as u32) } else { 1 };
        let group = ports.split_off(ports.len() - count as usize);
        let (ty, binding) = match grouped {
            true => (structure(body.smith, &mut body.dice, "In", group.clone()), None),
            false => (group[0].ty, Some(group[0].binding.clone())),
        };
        let handle = body.smith.handle(ty);
        let argument = body.argument(handle, binding);
        let all_usable = group.iter().all(usable);
        for (index, port) in (0..).zip(group) {
            let expr = if grouped { body.part(argument, index) } else { argument };
            if usable(&port) {
                body.offer(Value::new(expr, port.ty));
            }
            inputs.push((port.binding, Value::new(expr, port.ty)));
        }
        if grouped && all_usable && body.smith.has(Feature::BeyondWgsl) {
            body.offer(Value::new(argument, ty));
        }
    }
    inputs
}

/// Declares `ports` as the result.
pub(super) fn result(body: &mut Body, mut ports: Vec<Port>) {
    body.dice.shuffle(&mut ports);
    result_in_order(body, ports);
}

pub(super) fn result_in_order(body: &mut Body, ports: Vec<Port>) {
    match ports.as_slice() {
        [] => {}
        [only] if body.dice.percent(70) => body.returns(Some(only.ty), Some(only.binding.clone())),
        _ => {
            let ty = structure(body.smith, &mut body.dice, "Out", ports);
            body.returns(Some(ty), None);
        }
    }
}
