//! The stand-in for Metal, on MSL written here. It needs clang: run scripts/setup.

use naga::{ResourceBinding, ShaderStage};
use naga_parity_protocol::layout::{Binding, Kind};
use naga_parity_protocol::{
    Answer, Code, EntryPoint, Failure, Layout, Program, Request, Route, Worker,
};
use naga_smith::{Dispatch, Resource};

use crate::doubles;
use crate::program::{PROGRAM, worker};

const DATA: ResourceBinding = ResourceBinding { group: 0, binding: 0 };

fn stand_in(seconds: u64) -> Worker {
    let mut worker = worker(PROGRAM, Route::MslOnCpu, seconds);
    assert_eq!(worker.tool().unwrap().name, "MSL stand-in");
    worker
}

fn program(source: String, threads: u32) -> Program {
    let kernel = EntryPoint {
        name: "main_".into(),
        stage: ShaderStage::Compute,
        workgroup_size: [threads, 1, 1],
    };
    let data = Binding {
        at: DATA,
        kind: Kind::Storage { writable: true },
        count: None,
        vulkan: 0,
        dx12: Default::default(),
        dx12_offset_index: None,
        metal: 0,
        parameters: None,
    };
    let mut layout = Layout { bindings: vec![data], ..Layout::default() };
    layout.metal.sizes_buffer = 1;
    Program { code: Code::Msl { source, version: (3, 2) }, entry_points: vec![kernel], layout }
}

fn compile(worker: &mut Worker, source: &str) -> Result<Answer, Failure> {
    worker.call(&Request::Compile(program(source.into(), 1)))
}

/// Runs one threadgroup. `body` sees the buffer `data`, its index `i` and a threadgroup `shared`.
fn run(worker: &mut Worker, body: &str, threads: u32, data: &[i32]) -> Result<Vec<i32>, Failure> {
    let source = format!(
        "#include <metal_stdlib>
        typedef int words[1];
        struct pair {{ int inner[2]; }};
        int twice(int x) {{ return x + x; }}
        int nothing() {{}}
        kernel void main_(device words& data [[buffer(0)]],
                          uint i [[thread_index_in_threadgroup]], threadgroup int& shared) {{
            {body}
        }}"
    );
    let bytes = data.iter().flat_map(|word| word.to_le_bytes()).collect();
    let resources = [(DATA, Resource::Buffer(bytes))].into();
    let dispatch = Dispatch { workgroups: [1; 3], resources, ..Dispatch::default() };
    match worker.call(&Request::Execute(program(source, threads), dispatch))? {
        Answer::Outputs(outputs) => {
            Ok(outputs[&DATA].as_chunks().0.iter().copied().map(i32::from_le_bytes).collect())
        }
        other => panic!("{other:?}"),
    }
}

fn error<T: std::fmt::Debug>(result: Result<T, Failure>) -> String {
    match result {
        Err(Failure::Invalid { errors, .. }) => errors.join("; "),
        other => panic!("{other:?}"),
    }
}

#[test]
fn what_metal_refuses_is_refused_and_its_repair_is_not() {
    let mut worker = stand_in(60);
    let packed = "struct S { metal::packed_int3 p; }; uint3 f(S s) { return as_type<uint3>(@); }";
    let spaces = "void g(device int& x) {} void f(device int& d, bool c) { int t; g(c ? d : @); }";
    for (template, wrong, right, expected) in [
        (packed, "s.p", "int3(s.p)", "as_type needs types of the same size"),
        ("uint f(int x) { return as_type<uint>(x ^ @); }", "-2147483648", "1", "same size"),
        ("uint f() { return as_type<uint>(@); }", "1.5h", "1.5", "same size"),
        ("long f(long x) { return metal::select(x, @, x == 0); }", "1", "1L", "is ambiguous"),
        ("struct S { float @ [[user(loc0)]]; };", "kernel", "kernel_", "keyword 'kernel'"),
        ("void f() { int @ = 1; }", "device", "device_", "keyword 'device'"),
        ("float2 f(int2 v) { return @; }", "v", "float2(v)", "no viable conversion"),
        ("float4 f(float2 v) { return float4(v, @); }", "1.0", "v", "deleted"),
        ("@ f() { return 1; }", "double", "float", "no double"),
        ("void f(@ int& x) { x = 1; }", "constant", "device", "const"),
        ("int f() { return @(1); }", "naga_neg", "metal::abs", "undeclared identifier"),
        ("void f(@ x) { metal::simd_sum(x); }", "long", "int", "no 64-bit integer"),
        ("int naga_neg(int x) {\n    return @;\n}", "y", "x", "in naga_neg: use of undeclared"),
        (
            "void f(metal::raytracing::intersection_query<> q) { q.@(); }",
            "stop",
            "abort",
            "no member",
        ),
        (
            "void f(metal::mesh_grid_properties g) { g.set_threadgroups_per_grid(@); }",
            "uint2(1)",
            "uint3(1)",
            "no viable",
        ),
        (
            "void f(metal::simdgroup_float8x8 m, device @* p) { simdgroup_store(m, p, 8); }",
            "half",
            "float",
            "no matching",
        ),
        (
            "void f(metal::float2 p [[@]]) {}",
            "front_facing",
            "point_coord",
            "does not take the type",
        ),
        ("struct S { bool b [[@]]; };", "primitive_id", "front_facing", "does not take the type"),
        (spaces, "t", "d", "a device reference cannot bind to an object in thread memory"),
    ] {
        let found = error(compile(&mut worker, &template.replace('@', wrong)));
        assert!(found.contains(expected), "{template}: {found}");
        let repaired = compile(&mut worker, &template.replace('@', right));
        assert_eq!(repaired, Ok(Answer::Accepted), "{template}");
    }
}

#[test]
fn textures_and_samplers_have_a_default() {
    let mut worker = stand_in(60);
    let texture = "texture3d<uint, metal::access::read_write>";
    for ty in [texture, "depth2d<float, metal::access::sample>", "sampler"] {
        let source = format!("metal::{ty} f() {{ return metal::{ty} {{}}; }}");
        assert_eq!(compile(&mut worker, &source), Ok(Answer::Accepted), "{ty}");
    }
}

#[test]
fn a_log_names_the_header_without_the_users_folder() {
    let failure = compile(&mut stand_in(60), "void f(long x) { metal::simd_sum(x); }");
    let Err(Failure::Invalid { log, .. }) = failure else { panic!("{failure:?}") };
    assert!(log.contains("header/simdgroups.h:") && !log.contains("/header/"), "{log}");
}

#[test]
fn a_kernel_has_31_threadgroup_slots() {
    let mut worker = stand_in(60);
    let kernel = |count| {
        let arguments: Vec<_> = (0..count).map(|n| format!("threadgroup int& v{n}")).collect();
        format!("kernel void main_({}) {{}}", arguments.join(", "))
    };
    assert_eq!(compile(&mut worker, &kernel(31)), Ok(Answer::Accepted));
    let found = error(compile(&mut worker, &kernel(32)));
    assert_eq!(found, "a kernel has more than 31 threadgroup arguments");
}

#[test]
fn a_kernel_must_allow_the_threads_that_it_is_run_with() {
    let source = "[[max_total_threads_per_threadgroup(2)]] kernel void main_() {}";
    let resources = [(DATA, Resource::Buffer(vec![0; 4]))].into();
    let dispatch = Dispatch { workgroups: [1; 3], resources, ..Dispatch::default() };
    let mut worker = stand_in(60);
    let mut run =
        |threads| worker.call(&Request::Execute(program(source.into(), threads), dispatch.clone()));
    assert!(run(2).is_ok());
    assert!(error(run(3)).contains("more threads than its kernel allows"));
}

#[test]
fn only_listed_features_are_skipped() {
    let mut worker = stand_in(60);
    let listed = run(&mut worker, "metal::raytracing::intersection_params p;", 1, &[0]);
    assert_eq!(listed, Err(Failure::Skipped("the MSL stand-in does not run ray queries".into())));
    assert!(error(compile(&mut worker, "void f(metal::unheard_of r) {}")).contains("unheard_of"));
}

#[test]
fn undefined_behaviour_is_reported_with_its_function() {
    let mut worker = stand_in(60);
    for (body, expected) in [
        ("twice(data[0]);", "signed integer overflow in twice"),
        ("int2(data[0]) * 2;", "signed integer overflow in main_"),
        ("data[0] /= data[1];", "integer division by zero or overflow in main_"),
        ("data[3] = 1;", "index out of range of a buffer in main_"),
        ("pair p = {}; p.inner[data[2]] = 1;", "index out of range of an array in main_"),
        ("int2 v = {}; v[data[2]] = 1;", "index out of range of a vector or matrix in main_"),
        ("metal::extract_bits(1, 31u, 2u);", "bit field out of range in main_"),
        ("nothing();", "no value returned in nothing"),
        ("(&shared)[8] = 1;", "access outside every buffer in main_"),
    ] {
        let found = error(run(&mut worker, body, 1, &[i32::MAX, 0, 2]));
        assert_eq!(found, format!("undefined behaviour: {expected}"));
    }
}

#[test]
fn what_metal_defines_does_not_trap() {
    let body = "
        data[0] = data[0] << 33u;
        data[1] = (int2(data[1]) >> uint2(34u)).y;
        data[2] = static_cast<int>(NAN);
        data[3] = (ushort2(65535) * ushort2(65535)).x;
        data[4] = 2048.0h + 1.0h + 1.0h;
        data[5] = int4(1, 2, 3, 4).wzy.zx.y;
        struct Named { int2 xy; packed_int3 p; };
        Named named = {int2(1), int3(2)};
        named.p = {};
        named.xy.y = 9;
        data[6] = named.xy.yx.x + (data[6] == 0 ? named.p : int3(5)).zy.x;";
    assert_eq!(
        run(&mut stand_in(60), body, 1, &[3, -8, 9, 0, 0, 0, 0]),
        Ok(vec![6, -2, 0, 1, 2048, 4, 9])
    );
}

#[test]
fn threadgroup_memory_starts_dirty_and_barriers_order_it() {
    let mut worker = stand_in(60);
    let body = |barrier| format!("if (i == 0u) {{ shared = 7; }} {barrier} data[i] = shared;");
    let barrier = "metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);";
    assert_eq!(run(&mut worker, &body(barrier), 2, &[0; 2]), Ok(vec![7, 7]));
    assert_eq!(run(&mut worker, &body(""), 2, &[0; 2]), Ok(vec![7, 0xa5a5_a5a5_u32 as i32]));
}

#[test]
fn a_threadgroup_local_is_shared_and_starts_dirty() {
    let mut worker = stand_in(60);
    let body = |barrier| {
        format!("threadgroup int own; if (i == 0u) {{ own = 7; }} {barrier} data[i] = own;")
    };
    let barrier = "metal::threadgroup_barrier(metal::mem_flags::mem_threadgroup);";
    assert_eq!(run(&mut worker, &body(barrier), 2, &[0; 2]), Ok(vec![7, 7]));
    assert_eq!(run(&mut worker, &body(""), 2, &[0; 2]), Ok(vec![7, 0xa5a5_a5a5_u32 as i32]));
}

#[test]
fn a_threadgroup_local_binds_only_to_a_threadgroup_reference() {
    let mut worker = stand_in(60);
    let source = |space| {
        format!("void g({space} int& x) {{}} kernel void main_() {{ threadgroup int v; g(v); }}")
    };
    assert_eq!(compile(&mut worker, &source("threadgroup")), Ok(Answer::Accepted));
    let found = error(compile(&mut worker, &source("thread")));
    assert_eq!(found, "a thread reference cannot bind to an object in threadgroup memory");
}

#[test]
fn simdgroups_hold_32_threads_and_meet_again_after_a_branch() {
    let body = "
        int odd = 0;
        if (i % 2u == 1u) { odd = metal::simd_sum(1); }
        data[i] = odd * 100 + metal::simd_prefix_inclusive_sum(1);";
    let expected = (0..36).map(|i| i % 2 * if i < 32 { 1600 } else { 200 } + i % 32 + 1);
    assert_eq!(run(&mut stand_in(60), body, 36, &[0; 36]), Ok(expected.collect()));
}

#[test]
fn an_endless_shader_costs_one_case() {
    let mut worker = stand_in(4);
    assert_eq!(run(&mut worker, "while (true) {}", 1, &[0]), Err(Failure::Timeout { seconds: 4 }));
    assert_eq!(run(&mut worker, "data[0] = 5;", 1, &[0]), Ok(vec![5]));
}

#[test]
fn workers_that_start_together_share_one_build() {
    let cache = tempfile::tempdir().unwrap();
    let set_up = format!("export XDG_CACHE_HOME='{0}' HOME='{0}'", cache.path().display());
    let start_and_run = || {
        let folder = tempfile::tempdir().unwrap();
        let mut worker = doubles::worker(folder.path(), Route::MslOnCpu, 60, &set_up);
        assert_eq!(run(&mut worker, "data[0] = 5;", 1, &[0]), Ok(vec![5]));
    };
    std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(start_and_run)).map(drop));
    let files = walkdir::WalkDir::new(cache.path()).into_iter().map(Result::unwrap);
    assert_eq!(files.filter(|file| file.file_name() == "metal_stdlib.pch").count(), 1);
}

#[test]
fn a_missing_old_or_broken_clang_is_unavailable_with_the_remedy() {
    let broken = r#"[ "$1" = --version ] && echo clang version 19.0.0"#;
    for (clang, reason, remedy) in [
        ("exit 127", "is not clang 16 or later", "unset NAGA_PARITY_CLANG"),
        ("echo clang version 15.0.7", "is not clang 16 or later", "unset NAGA_PARITY_CLANG"),
        (broken, "cannot build the MSL stand-in", "libc6-dev"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        doubles::script(folder.path(), "double", clang);
        let set_up = r#"export NAGA_PARITY_CLANG=double XDG_CACHE_HOME="$HERE" HOME="$HERE""#;
        let mut worker = doubles::worker(folder.path(), Route::MslOnCpu, 60, set_up);
        let found = worker.tool().unwrap_err();
        assert!(found.reason.contains(reason) && found.remedy.contains(remedy), "{found}");
    }
}
