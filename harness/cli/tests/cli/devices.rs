//! Execution on Vulkan. These need an adapter, which may be lavapipe.

use std::process::Command;
use std::time::Duration;

use naga::ResourceBinding;
use naga_parity_emitters::{BackEnd, Scope, Side, Unit, emit_one};
use naga_parity_load::{Language, Source};
use naga_parity_pipeline::{Check, Pipeline, Settings, self_test};
use naga_parity_protocol::{Answer, Failure, Launch, Program, Request, Route, Worker};
use naga_parity_support::validate;
use naga_smith::{Dispatch, Resource};

use crate::program::PROGRAM;

const OUT: &str = "@group(0) @binding(1) var<storage, read_write> out: array<u32>;";

fn worker(route: Route, adapter: Option<&str>, seconds: u64) -> Worker {
    let (adapter, time_limit) = (adapter.map(String::from), Duration::from_secs(seconds));
    Worker::new(Launch { program: PROGRAM.into(), route, adapter, time_limit })
}

fn vulkan() -> Worker {
    worker(Route::Vulkan, None, 60)
}

fn at(binding: u32) -> ResourceBinding {
    ResourceBinding { group: 0, binding }
}

fn job(header_and_globals: &str, body: &str) -> (Program, Dispatch) {
    let text =
        format!("{header_and_globals}\n{OUT} @compute @workgroup_size(1) fn main() {{ {body} }}");
    let mut pipeline = Pipeline::new(Settings::new(PROGRAM));
    let case = pipeline.parse(Source { language: Language::Wgsl, text }).unwrap().case;
    let info = validate(&case.module).unwrap();
    let unit = Unit::new(&case, &info, Scope::EntryPoint(0)).unwrap();
    let written = emit_one(&*Side::Legacy, &case, &unit, BackEnd::Spv).unwrap();
    (written.program(&unit), case.dispatch.clone().unwrap())
}

/// The words of each writable resource.
fn run(
    worker: &mut Worker,
    (program, dispatch): (Program, Dispatch),
) -> Result<Vec<Vec<u32>>, Failure> {
    let Answer::Outputs(outputs) = worker.call(&Request::Execute(program, dispatch))? else {
        panic!("no outputs");
    };
    let words =
        |bytes: Vec<u8>| bytes.as_chunks().0.iter().map(|w| u32::from_le_bytes(*w)).collect();
    Ok(outputs.into_values().map(words).collect())
}

#[test]
fn the_validator_and_every_adapter_pass_the_whole_self_test() {
    assert_eq!(self_test::run(Check::SpirvVal, &mut worker(Route::SpirvTools, None, 60)), Ok(2));
    for name in vulkan().tool().unwrap().adapters.clone() {
        let mut worker = worker(Route::Vulkan, Some(&name.to_uppercase()), 60);
        assert_eq!(worker.tool().unwrap().name, name);
        assert_eq!(self_test::run(Check::ExecVulkan, &mut worker), Ok(6), "{name}");
    }
}

#[test]
fn textures_of_every_dimension_are_bound() {
    let globals = "// texture 0.2: R32Uint 4x1x1 levels=1 samples=1
        // input 0.2: 1 2 3 4
        // texture 0.3: R32Uint 2x1x2 levels=2 samples=1
        // input 0.3: 5 6 7 8 9
        // texture 0.4: Rgba8Unorm 1x1x12 levels=1 samples=1
        // input 0.4: 0 1 2 3 4 5 6 7 8 9 10 11
        // sampler 0.5: nearest repeat
        // input 0.1: 0*4
        @group(0) @binding(2) var line: texture_1d<u32>;
        @group(0) @binding(3) var volume: texture_3d<u32>;
        @group(0) @binding(4) var cubes: texture_cube_array<f32>;
        @group(0) @binding(5) var nearest: sampler;";
    let body = "out[0] = textureLoad(line, 2, 0).x;
        out[1] = textureLoad(volume, vec3(1, 0, 1), 0).x;
        out[2] = textureLoad(volume, vec3(0), 1).x;
        out[3] = u32(textureSampleLevel(cubes, nearest, vec3(0.0, -1.0, 0.0), 1, 0.0).x * 255.0 + 0.5);";
    assert_eq!(run(&mut vulkan(), job(globals, body)).unwrap(), [[3, 8, 9, 9]]);
}

#[test]
fn storage_textures_of_every_access_are_read_back_without_row_padding() {
    let globals = "// texture 0.2: R32Uint 3x1x2 levels=1 samples=1
        // input 0.2: 1 2 3 4 5 6
        // texture 0.3: R32Uint 1x2x1 levels=1 samples=1
        // input 0.3: 7 8
        // texture 0.4: R32Uint 1x1x1 levels=1 samples=1
        // input 0.4: 9
        // input 0.1: 0
        @group(0) @binding(2) var layers: texture_storage_2d_array<r32uint, read_write>;
        @group(0) @binding(3) var sums: texture_storage_2d<r32uint, atomic>;
        @group(0) @binding(4) var fixed: texture_storage_2d<r32uint, read>;";
    let body = "out[0] = textureLoad(fixed, vec2(0)).x;
        textureStore(layers, vec2(0), 1, textureLoad(layers, vec2(2, 0), 0) * 10u);
        textureAtomicAdd(sums, vec2(0, 1), 100u);";
    let expected = [&[9][..], &[1, 2, 3, 30, 5, 6], &[7, 108]];
    assert_eq!(run(&mut vulkan(), job(globals, body)).unwrap(), expected);
}

#[test]
fn dispatches_that_do_not_fit_are_skipped_and_the_device_goes_on() {
    type Spoil = fn(&mut Program, &mut Dispatch);
    let spoilers: [(Spoil, &str); 6] = [
        (|_, dispatch| dispatch.resources.clear(), "no resource"),
        (|_, d| drop(d.resources.insert(at(1), Resource::Buffer(vec![]))), "empty"),
        (|_, dispatch| dispatch.workgroups[1] = u32::MAX, "workgroups"),
        (|program, _| program.entry_points[0].workgroup_size = [256, 256, 1], "workgroup size"),
        (|program, _| program.layout.bindings[1].at.group = u32::MAX, "bind groups"),
        (
            |_, dispatch| {
                let Some(Resource::Texture(texture)) = dispatch.resources.get_mut(&at(2)) else {
                    panic!("no texture");
                };
                (texture.size, texture.samples) = ([4096, 4096, 1], 4);
            },
            "more than 64 MiB",
        ),
    ];
    let globals = "// texture 0.2: R32Uint 1x1x1 levels=1 samples=1
        // input 0.2: 7
        // input 0.1: 0
        @group(0) @binding(2) var texture: texture_2d<u32>;";
    let sound = job(globals, "out[0] = textureLoad(texture, vec2(0), 0).x;");
    let mut worker = vulkan();
    for (spoil, why) in spoilers {
        let (mut program, mut dispatch) = sound.clone();
        spoil(&mut program, &mut dispatch);
        let result = run(&mut worker, (program, dispatch));
        assert!(
            matches!(&result, Err(Failure::Skipped(r)) if r.contains(why)),
            "{why}: {result:?}"
        );
    }
    assert_eq!(run(&mut worker, sound).unwrap(), [[7]]);
}

/// lavapipe leaves a loop after 65,535 rounds, so it takes many workgroups never to end there.
#[test]
fn a_shader_that_never_ends_is_a_timeout_and_costs_one_case() {
    let adapters = vulkan().tool().unwrap().adapters.clone();
    let software = adapters.last().unwrap();
    let mut worker = worker(Route::Vulkan, Some(software), 4);
    let endless = "while out[0] != 1u { out[1] += 1u; }";
    let job_that_hangs = job("// input 0.1: 0 0\n// workgroups: 60000 60000 1", endless);
    assert_eq!(run(&mut worker, job_that_hangs), Err(Failure::Timeout { seconds: 4 }));
    assert_eq!(run(&mut worker, job("// input 0.1: 1 5", endless)).unwrap(), [[1, 5]]);
}

#[test]
fn a_missing_adapter_is_unavailable_with_a_remedy() {
    let best = vulkan().tool().unwrap().name.clone();
    let unknown = worker(Route::Vulkan, Some("abacus"), 60).tool().unwrap_err().clone();
    assert!(unknown.reason.contains("`abacus`") && unknown.remedy.contains(&best), "{unknown}");

    let (foreign, system) =
        if cfg!(windows) { (Route::Metal, "macOS") } else { (Route::Dx12, "Windows") };
    assert!(worker(foreign, None, 60).tool().unwrap_err().remedy.contains(system));

    let mut doctor = Command::new(PROGRAM);
    doctor.arg("doctor").envs([("VK_DRIVER_FILES", "absent"), ("VK_ICD_FILENAMES", "absent")]);
    let report = String::from_utf8(doctor.output().unwrap().stdout).unwrap();
    assert!(
        report.contains("no Vulkan adapter") && report.contains("mesa-vulkan-drivers"),
        "{report}"
    );
}
