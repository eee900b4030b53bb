//! Entry points.

mod built_in;
mod drawn;
pub(crate) mod geometry;
mod graphics;
mod interface;
mod mesh;

use naga::{AddressSpace, BuiltIn, EntryPoint, Expression, Function, Literal, ShaderStage};

use crate::body::Body;
use crate::dice::Dice;
use crate::genome::Features;
use crate::module::Smith;
use crate::module::types::Home;
use crate::{Draw, Feature};

/// The stages of a case. In one that is executed, the first is the kernel that runs.
pub(crate) fn choose(dice: &mut Dice, features: Features) -> Vec<ShaderStage> {
    use ShaderStage::*;
    let kernel =
        [Feature::Execution, Feature::CooperativeMatrices].into_iter().any(|f| features.has(f));
    let (mesh, rays) = (features.has(Feature::MeshStages), features.has(Feature::RayPipelines));
    let wanted = [
        (Compute, dice.percent(25) || kernel),
        (RayGeneration, rays),
        (Task, dice.percent(60) && mesh),
        (Mesh, mesh),
        (Vertex, features.has(Feature::VertexStage)),
        (Fragment, features.has(Feature::FragmentStage)),
        (AnyHit, dice.flip() && rays),
        (ClosestHit, dice.flip() && rays),
        (Miss, dice.flip() && rays),
        (Compute, features.has(Feature::SecondKernel)),
    ];
    let stages: Vec<_> = wanted.into_iter().filter(|stage| stage.1).map(|stage| stage.0).collect();
    if stages.is_empty() { vec![Compute] } else { stages }
}

/// Adds an entry point, with a top-level statement for each of `statements`.
pub(crate) fn entry_point(
    smith: &mut Smith,
    dice: Dice,
    stage: ShaderStage,
    statements: Vec<Dice>,
) {
    let executed = smith.executed() && smith.module.entry_points.is_empty();
    let (mut entry, mut body) = begin(smith, dice, stage, executed);
    if stage.compute_like() {
        workgroup(&mut body, &mut entry);
    }
    match stage {
        ShaderStage::Compute => {}
        ShaderStage::Vertex => graphics::vertex(&mut body),
        ShaderStage::Fragment => entry.early_depth_test = graphics::fragment(&mut body),
        ShaderStage::Task => mesh::task(&mut body, &mut entry),
        ShaderStage::Mesh => mesh::mesh(&mut body, &mut entry),
        ShaderStage::RayGeneration
        | ShaderStage::AnyHit
        | ShaderStage::ClosestHit
        | ShaderStage::Miss => {
            ray(&mut body, &mut entry);
        }
    }
    entry.function = body.entry_point(statements);
    if executed {
        smith.dispatch.entry_point.clone_from(&entry.name);
    }
    smith.module.entry_points.push(entry);
}

/// Adds the two stages of an executed draw. The fragment stage gets the `statements`.
pub(crate) fn draw(smith: &mut Smith, mut dice: Dice, draw: &mut Draw, statements: Vec<Dice>) {
    let (mut entry, body) = begin(smith, dice.fork(), ShaderStage::Vertex, true);
    entry.function = drawn::vertex(body, draw);
    draw.vertex_stage.clone_from(&entry.name);
    smith.module.entry_points.push(entry);

    let (mut entry, mut body) = begin(smith, dice.fork(), ShaderStage::Fragment, true);
    entry.early_depth_test = drawn::fragment(&mut body, draw);
    entry.function = body.entry_point(statements);
    smith.dispatch.entry_point.clone_from(&entry.name);
    smith.module.entry_points.push(entry);
}

fn begin<'a, 'b>(
    smith: &'a mut Smith<'b>,
    mut dice: Dice,
    stage: ShaderStage,
    executed: bool,
) -> (EntryPoint, Body<'a, 'b>) {
    let entry = EntryPoint {
        name: unique_name(smith, &mut dice),
        stage,
        early_depth_test: None,
        workgroup_size: [0; 3],
        workgroup_size_overrides: None,
        function: Function::default(),
        mesh_info: None,
        task_payload: None,
        incoming_ray_payload: None,
    };
    let mut body = Body::new(smith, dice, Some(stage), executed);
    body.function.name = Some(entry.name.clone());
    (entry, body)
}

fn unique_name(smith: &Smith, dice: &mut Dice) -> String {
    let entries = &smith.module.entry_points;
    let drawn = smith.name(dice, "entry", entries.len());
    // An API names the entry point that it runs, and cannot say just anything.
    let sayable = |name: &String| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    match drawn.filter(|name| sayable(name) && entries.iter().all(|entry| entry.name != *name)) {
        Some(name) if name == "entry0" => "main".to_owned(),
        name => name.unwrap_or_else(|| format!("entry{}", entries.len())),
    }
}

/// The size and the inputs of a compute, task or mesh stage.
fn workgroup(body: &mut Body, entry: &mut EntryPoint) {
    let launch = body.smith.launch;
    entry.workgroup_size = launch.size;
    if body.dice.percent(40) && body.smith.has(Feature::Overrides) {
        let width = body.smith.override_with(&mut body.dice, Literal::U32(launch.size[0]));
        entry.workgroup_size_overrides =
            Some([Some(body.smith.global_expression(Expression::Override(width))), None, None]);
        entry.workgroup_size[0] = 1;
    }
    let numbering = [BuiltIn::LocalInvocationIndex, BuiltIn::WorkGroupId];
    let seating = [BuiltIn::SubgroupInvocationId, BuiltIn::SubgroupSize];
    let required = [launch.indices.map(|_| numbering), launch.seat.map(|_| seating)];
    let required: Vec<_> = required.into_iter().flatten().flatten().collect();
    let ports = interface::built_in_inputs(body, entry.stage, &required);
    let inputs = interface::arguments(body, ports);
    if let [Some(local), Some(workgroup)] =
        numbering.map(|wanted| inputs.iter().find(|input| input.0 == wanted))
    {
        body.number_invocations(local.1, workgroup.1);
    }
    for (global, wanted) in launch.seat.into_iter().flatten().zip(seating) {
        if let Some(&(_, value)) = inputs.iter().find(|input| input.0 == wanted) {
            let pointer = body.global(global);
            body.store(pointer, value);
        }
    }
}

fn ray(body: &mut Body, entry: &mut EntryPoint) {
    let ports = interface::built_in_inputs(body, entry.stage, &[]);
    interface::arguments(body, ports);
    // naga wants one type of payload in a module.
    let ty = body
        .smith
        .payload
        .unwrap_or_else(|| body.smith.variable_type(&mut body.dice, Home::Storage));
    body.smith.payload = Some(ty);
    let incoming = entry.stage != ShaderStage::RayGeneration;
    let space = if incoming { AddressSpace::IncomingRayPayload } else { AddressSpace::RayPayload };
    let name = body.smith.global_name(&mut body.dice, "payload");
    let global = body.smith.global(name, space, ty);
    let variable = body.smith.variable(global, ty);
    body.variables.push(variable);
    body.fill(&variable);
    entry.incoming_ray_payload = incoming.then_some(global);
    body.ray_payload = (entry.stage != ShaderStage::AnyHit).then_some(global);
}
