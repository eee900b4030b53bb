//! Task and mesh stages.

use naga::{AddressSpace, Binding, BuiltIn, EntryPoint};

use super::graphics::{self, per_primitive};
use super::interface::{self, Port};
use crate::Feature;
use crate::body::Body;
use crate::module::compound::Length;
use crate::module::declared::{Root, Variable};
use crate::module::ty::Num;
use crate::module::types::Home;

pub(super) fn task(body: &mut Body, entry: &mut EntryPoint) {
    // A payload takes at least four bytes.
    let members = vec![Num::U32.into(), body.smith.data_type(&mut body.dice, Home::Storage, 1)];
    let ty = body.smith.struct_of(&mut body.dice, members, Home::Storage);
    let name = body.smith.global_name(&mut body.dice, "payload");
    let global = body.smith.global(name, AddressSpace::TaskPayload, ty);
    let variable = body.smith.variable(global, ty);
    (body.smith.task_payload, entry.task_payload) = (Some(variable), Some(global));
    body.variables.push(variable);
    body.fill(&variable);
    body.returns(Some(Num::U32.by(3).into()), Some(Binding::BuiltIn(BuiltIn::MeshTaskSize)));
}

pub(super) fn mesh(body: &mut Body, entry: &mut EntryPoint) {
    if let Some(payload @ Variable { root: Root::Global(global), .. }) = body.smith.task_payload {
        entry.task_payload = Some(global);
        body.variables.push(Variable { writable: false, ..payload });
    }
    let (vertex, primitive) = (graphics::vertex_outputs(body), primitive_outputs(body));
    let mut ports = Vec::new();
    for (array, count, stem, outputs) in [
        (BuiltIn::Vertices, BuiltIn::VertexCount, "Vertex", vertex),
        (BuiltIn::Primitives, BuiltIn::PrimitiveCount, "Primitive", primitive),
    ] {
        let element = interface::structure(body.smith, &mut body.dice, stem, outputs);
        let ty = body.smith.array(element, Length::Fixed(body.dice.range(1..=4)));
        ports.extend([Port::built_in(array, ty), Port::built_in(count, Num::U32)]);
    }
    body.dice.shuffle(&mut ports);
    let ty = interface::structure(body.smith, &mut body.dice, "Mesh", ports);
    let name = body.smith.global_name(&mut body.dice, "mesh");
    let global = body.smith.global(name, AddressSpace::WorkGroup, ty);
    entry.mesh_info = Some(body.smith.module.analyze_mesh_shader_info(global).0);
    let variable = body.smith.variable(global, ty);
    body.variables.push(variable);
    body.fill(&variable);
}

fn primitive_outputs(body: &mut Body) -> Vec<Port> {
    // HLSL has no points.
    let lanes = body.dice.range(if body.smith.has(Feature::Unportable) { 1..=2 } else { 2..=3 });
    let indices =
        [BuiltIn::PointIndex, BuiltIn::LineIndices, BuiltIn::TriangleIndices][lanes as usize - 1];
    let optional = [
        Port::built_in(BuiltIn::CullPrimitive, Num::BOOL),
        Port::built_in(BuiltIn::PrimitiveIndex, Num::U32),
    ];
    let mut ports: Vec<_> = optional.into_iter().filter(|_| body.dice.percent(40)).collect();
    ports.extend([Port::built_in(indices, Num::U32.by(lanes)), per_primitive()]);
    body.dice.shuffle(&mut ports);
    ports
}
