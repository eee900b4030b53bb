//! Draws the options of the three back ends.

use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};

use super::smith::Smith;
use super::vertex_buffers;
use crate::dice::Dice;
use crate::genome::{Features, Gene, Genome};
use crate::{Feature, Fence, HlslOptions, MslOptions, SpvOptions, WriterOptions};

type Version = (u8, u8);

const SPIRV: &[Version] = &[(1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (1, 6)];
const SHADER_MODELS: &[Version] =
    &[(5, 1), (6, 0), (6, 1), (6, 2), (6, 3), (6, 4), (6, 5), (6, 6), (6, 7), (6, 8)];
const METAL: &[Version] = &[
    (1, 0),
    (1, 1),
    (1, 2),
    (2, 0),
    (2, 1),
    (2, 2),
    (2, 3),
    (2, 4),
    (3, 0),
    (3, 1),
    (3, 2),
    (4, 0),
];

/// The versions of SPIR-V, HLSL and MSL that have all of a feature.
const FLOORS: &[(Feature, [Version; 3])] = &[
    (Feature::Float16, [(1, 0), (6, 2), (1, 2)]),
    (Feature::Int16, [(1, 0), (6, 2), (1, 2)]),
    (Feature::Int64, [(1, 0), (6, 0), (2, 3)]),
    (Feature::Subgroups, [(1, 3), (6, 0), (2, 3)]),
    (Feature::Textures, [(1, 0), (5, 1), (2, 0)]),
    (Feature::StorageTextures, [(1, 0), (6, 6), (3, 1)]),
    (Feature::FloatAtomics, [(1, 0), (5, 1), (3, 0)]),
    (Feature::VertexStage, [(1, 0), (6, 1), (2, 2)]),
    (Feature::FragmentStage, [(1, 0), (6, 1), (2, 3)]),
    (Feature::MeshStages, [(1, 4), (6, 5), (3, 0)]),
    (Feature::RayQueries, [(1, 4), (6, 5), (2, 4)]),
    (Feature::RayPipelines, [(1, 4), (6, 5), (2, 4)]),
    (Feature::CooperativeMatrices, [(1, 3), (5, 1), (2, 3)]),
    (Feature::BindingArrays, [(1, 0), (5, 1), (3, 0)]),
    (Feature::DebugPrintf, [(1, 0), (5, 1), (3, 2)]),
];
const WIDE_ATOMICS: [Version; 3] = [(1, 0), (6, 6), (3, 1)];

/// The numbers of the SPIR-V capabilities that the writer asks for and cannot do without.
const CAPABILITIES: &[u32] = &[
    0, 1, 2, 9, 10, 11, 12, 22, 32, 33, 34, 35, 43, 44, 45, 49, 50, 51, 55, 56, 61, 62, 63, 64, 65,
    66, 68, 4427, 4433, 4434, 4435, 4436, 4439, 4472, 4479, 5016, 5283, 5284, 5301, 5302, 5306,
    5307, 5308, 5309, 5336, 5345, 5388, 5391, 6022, 6033,
];
/// Those for which it has a polyfill: 8-bit integers and packed dot products.
const OPTIONAL_CAPABILITIES: &[u32] = &[39, 6018, 6019];

/// The options that the functions must know, since an executed one relies on no check that is off.
pub(super) fn checks(mut dice: Dice, features: Features) -> WriterOptions {
    use BoundsCheckPolicy::*;
    if !features.has(Feature::Options) {
        return WriterOptions::default();
    }
    let [index, buffer, image_load, binding_array] = [(); 4].map(|()| {
        dice.pick(&[Restrict, Restrict, ReadZeroSkipWrite, ReadZeroSkipWrite, Unchecked])
    });
    // SPIR-V refuses to skip an atomic operation, or an element of a binding array.
    let rarely = dice.percent(12);
    let unless = |refused: bool, policy| {
        if refused && !rarely && policy == ReadZeroSkipWrite { Restrict } else { policy }
    };
    let atomics = [Feature::Atomics, Feature::FloatAtomics].into_iter().any(|f| features.has(f))
        || features.has(Feature::WideAtomics) && features.has(Feature::Int64);
    let index = unless(atomics && features.has(Feature::WorkgroupMemory), index);
    let (buffer, binding_array) = (unless(atomics, buffer), unless(true, binding_array));
    WriterOptions {
        bounds_checks: BoundsCheckPolicies { index, buffer, image_load, binding_array },
        force_loop_bounding: dice.flip(),
        int_div_checks: dice.percent(85),
        zero_initialize_workgroup_memory: dice.percent(85),
        ray_query_initialization_tracking: dice.percent(70),
        task_dispatch_limits: dice.flip().then_some((256, 1024)),
        mesh_shader_primitive_indices_clamp: dice.flip(),
        fake_missing_bindings: dice.percent(15) && !features.has(Feature::Execution),
        ..WriterOptions::default()
    }
}

/// Draws each back end's own options, to suit the finished module.
pub(crate) fn finish(smith: &mut Smith, genome: &Genome) {
    if smith.has(Feature::Options) {
        draw(smith, genome);
    }
    if smith.packed_dot && smith.fenced(Fence::Dot4addLiteral) {
        smith.options.hlsl.shader_model = smith.options.hlsl.shader_model.min((6, 3));
    }
    if smith.task_payload.is_some() && smith.fenced(Fence::MeshStageInputs) {
        smith.options.zero_initialize_workgroup_memory = true;
    }
}

fn draw(smith: &mut Smith, genome: &Genome) {
    let wide_atomics = smith.has(Feature::Int64) && smith.has(Feature::WideAtomics);
    let needs = FLOORS.iter().filter(|(feature, _)| smith.has(*feature)).map(|(_, floor)| *floor);
    let least = [(1, 0), (5, 1), (1, 2)];
    let mut floors = needs
        .chain(wide_atomics.then_some(WIDE_ATOMICS))
        .fold(least, |all, one| [0, 1, 2].map(|target| all[target].max(one[target])));
    if smith.options.msl.version > MslOptions::default().version {
        floors[2] = smith.options.msl.version;
    }
    if smith.has(Feature::ShortVersions) {
        // The other two writers check their version only for mesh stages.
        let alone = smith.module.entry_points.iter().all(|entry| entry.mesh_info.is_some());
        let checked = if alone { 0 } else { 2 };
        floors[checked..].fill((0, 0));
    }
    smith.options.spv = spv(genome.declaration(Gene::Spv), smith, floors[0]);
    smith.options.hlsl = hlsl(genome.declaration(Gene::Hlsl), smith, floors[1]);
    smith.options.msl = msl(genome.declaration(Gene::Msl), smith, floors[2]);
}

fn version(dice: &mut Dice, versions: &[Version], floor: Version) -> Version {
    dice.choose(versions.iter().copied().filter(|&version| version >= floor)).unwrap_or(floor)
}

fn spv(mut dice: Dice, smith: &Smith, floor: Version) -> SpvOptions {
    let short = smith.has(Feature::ShortVersions);
    let capabilities = (dice.percent(25) || short).then(|| {
        let dice = &mut dice.fork();
        let needed =
            CAPABILITIES.iter().map(|&number| (number, if short && number > 1 { 85 } else { 100 }));
        let all = needed.chain(OPTIONAL_CAPABILITIES.iter().map(|&number| (number, 40)));
        all.filter(|&(_, chance)| dice.percent(chance)).map(|(number, _)| number).collect()
    });
    SpvOptions {
        version: version(&mut dice, SPIRV, floor),
        // Each of the seven `WriterFlags`, half of the time.
        flags: dice.below(1 << 7),
        capabilities,
        native_zero_initialization: dice.percent(20),
        trace_ray_argument_validation: dice.percent(70),
        use_storage_input_output_16: dice.flip(),
        debug_info: dice.percent(20),
    }
}

fn hlsl(mut dice: Dice, smith: &Smith, floor: Version) -> HlslOptions {
    HlslOptions {
        shader_model: version(&mut dice, SHADER_MODELS, floor),
        special_constants: dice.percent(70) || smith.executed(),
        dynamic_storage_offsets: dice.percent(15),
        restrict_buffer_indexing: dice.percent(30),
        multisampled: dice.flip(),
        link_fragment_stage: dice.flip(),
    }
}

fn msl(mut dice: Dice, smith: &Smith, floor: Version) -> MslOptions {
    let inline = dice.percent(30) && !smith.executed();
    MslOptions {
        version: version(&mut dice, METAL, floor),
        spirv_cross_compatibility: dice.percent(25),
        inline_samplers: inline.then_some(dice.bits() as u32),
        allow_and_force_point_size: dice.percent(30),
        vertex_pulling: dice
            .percent(60)
            .then(|| vertex_buffers::for_pulling(&mut dice, &smith.module))
            .flatten(),
    }
}
