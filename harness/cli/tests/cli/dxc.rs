//! The routes that use DXC. They need the real one: run scripts/install-dxc.

use naga::ShaderStage;
use naga_parity_protocol::{
    Answer, Code, EntryPoint, Failure, Layout, Program, Request, Route, Worker,
};

use crate::program::{PROGRAM, worker};

const ENTRY_POINTS: &str = "
    RWByteAddressBuffer data : register(u0);
    [numthreads(1, 1, 1)] void sound() { data.Store(0, data.Load(4) * 77u); }
    [numthreads(1, 1, 1)] void halves() { data.Store<half>(0, data.Load<half>(2)); }
    [numthreads(1, 1, 1)] void undefined() { uint x; data.Store(0, x); }
    [numthreads(1, 1, 1)] void endless() { while (true) { data.Store(0, data.Load(4) + 1u); } }";

fn dxc() -> Worker {
    let mut worker = worker(PROGRAM, Route::Dxc, 60);
    assert!(worker.tool().unwrap().version.starts_with("DXC "));
    worker
}

fn program(source: &str, names: &[&str], shader_model: (u8, u8)) -> Program {
    let entry = |&name: &&str| EntryPoint {
        name: name.into(),
        stage: ShaderStage::Compute,
        workgroup_size: [1; 3],
    };
    let code = Code::Hlsl { source: source.into(), shader_model };
    Program { code, entry_points: names.iter().map(entry).collect(), layout: Layout::default() }
}

fn compile(worker: &mut Worker, source: &str, names: &[&str]) -> Result<Answer, Failure> {
    worker.call(&Request::Compile(program(source, names, (6, 2))))
}

#[test]
fn code_is_compiled_for_the_nearest_model_and_disassembled() {
    let mut worker = dxc();
    let mut text = |source, name, model| match worker.call(&Request::Disassemble(program(
        source,
        &[name],
        model,
    ))) {
        Ok(Answer::Text(text)) => text,
        other => panic!("{other:?}"),
    };
    let empty = "[numthreads(1, 1, 1)] void main() {}";
    assert!(text(empty, "main", (5, 1)).contains(r#"!{!"cs", i32 6, i32 0}"#));
    assert!(text(empty, "main", (6, 5)).contains(r#"!{!"cs", i32 6, i32 5}"#));
    assert!(text(ENTRY_POINTS, "sound", (6, 9)).contains(", 77"));
    assert!(text(ENTRY_POINTS, "halves", (6, 0)).contains("rawBufferStore.f16"));
}

#[test]
fn an_error_is_given_once_and_without_its_position() {
    let source = "[numthreads(1, 1, 1)] void a() { dropped(); other(); }
        [numthreads(1, 1, 1)] void b() {}";
    let failure = compile(&mut dxc(), source, &["a", "b"]).unwrap_err();
    let Failure::Invalid { errors, log } = failure else { panic!("{failure:?}") };
    assert_eq!(errors, ["use of undeclared identifier 'dropped'"]);
    assert!(log.contains(":1:"), "{log}");
}

#[test]
fn dxil_of_every_entry_point_is_validated_and_a_limit_hides_no_error() {
    let mut worker = dxc();
    assert_eq!(compile(&mut worker, ENTRY_POINTS, &["sound", "halves"]), Ok(Answer::Accepted));
    let limit = compile(&mut worker, ENTRY_POINTS, &["sound", "endless"]);
    assert!(matches!(limit, Err(Failure::ToolLimit { .. })), "{limit:?}");
    let failure = compile(&mut worker, ENTRY_POINTS, &["endless", "undefined"]).unwrap_err();
    let Failure::Invalid { errors, .. } = failure else { panic!("{failure:?}") };
    assert_eq!(errors, ["Assignment of undefined values to UAV."]);
}

/// Runs `statement` through HLSL on Vulkan, and says whether it gave the `expected` words.
#[cfg(target_os = "linux")]
fn gives(statement: &str, expected: &str) -> bool {
    let scratch = crate::program::Scratch::new();
    let source = format!(
        "// input: 0xfffffff9 -7.0 0 0 0*8 5
        // expect: {expected}
        struct Rows {{ rows: mat2x3<f32> }}
        struct Nest {{ inner: Rows }}
        struct Input {{ word: u32, number: f32, nest: Nest, last: u32 }}
        @group(0) @binding(0) var<uniform> src: Input;
        @group(0) @binding(1) var<storage, read_write> out: vec4<u32>;
        @compute @workgroup_size(1)
        fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(num_workgroups) count: vec3<u32>) {{
            {statement}
        }}"
    );
    scratch.write("shader.wgsl", source);
    let ended = scratch.run(
        "check shader.wgsl --checks exec-hlsl-on-vulkan,reference --require exec-hlsl-on-vulkan \
         --reduce-time 0s --format json",
    );
    let summary: serde_json::Value = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!(summary["checks"]["exec-hlsl-on-vulkan"]["passed"], 1, "{summary}");
    ended.status == Some(0)
}

#[test]
#[cfg(target_os = "linux")]
fn on_vulkan_hlsl_keeps_its_direct3d_meaning() {
    let statement = "out = vec4(abs(src.word), bitcast<u32>(frexp(src.number).fract),
        u32(abs(bitcast<i32>(src.word))), src.last + count.x + id.x);";
    assert!(gives(statement, "0xfffffff9 -0.875 7 6"));
    assert!(!gives(statement, "7 0.875 7 6"));
    let crossed = "out = vec4(u32(clamp(0, 0, i32(src.word))), clamp(0, 8, src.last), 0, 0);";
    assert!(gives(crossed, "0xfffffff9 5 0 0"));
}

#[cfg(target_os = "linux")]
mod under_wine {
    use tempfile::TempDir;

    use super::*;
    use crate::doubles;

    /// Answers as the driver would, unless a word in the source asks for something else.
    const WINE: &str = r#"
    while sizes=$(head -c 12 | od -An -tu4) && [ -n "$sizes" ]; do
        set -- $sizes
        case $(head -c $(($2 + $3)) | tr -d '\0') in
            *hang) exec sleep 100 ;;
            *flood) exec yes ;;
            *die) exit 3 ;;
        esac
        printf '\0\0\0\0\4\0\0\0DXBC\0\0\0\0'
    done"#;

    fn scripted(set_up: &str) -> (TempDir, Worker) {
        let folder = tempfile::tempdir().unwrap();
        doubles::script(folder.path(), "wine", WINE);
        let set_up = format!(
            r#"export XDG_CACHE_HOME="$HERE"; home="$HERE/naga-parity/dxc"; mkdir -p "$home"
            export NAGA_PARITY_DXC="$home"; {set_up}"#
        );
        let worker = doubles::worker(folder.path(), Route::Dxc, 4, &set_up);
        (folder, worker)
    }

    #[test]
    fn a_hang_a_flood_or_a_crash_costs_one_case() {
        let (_folder, mut worker) = scripted(r#"touch "$home/dxcompiler.dll" "$home/driver.exe""#);
        for (source, expected) in [
            ("hang", "no answer within 4 s"),
            ("flood", "DXC flooded its output under wine"),
            ("die", "DXC died under wine"),
        ] {
            assert_eq!(compile(&mut worker, source, &["main"]).unwrap_err().to_string(), expected);
            assert_eq!(compile(&mut worker, "fine", &["main"]), Ok(Answer::Accepted));
        }
    }

    #[test]
    fn a_broken_installation_is_unavailable_and_says_what_to_do() {
        for (set_up, reason, remedy) in [
            ("", "holds no DXC library", "or unset it"),
            (r#"touch "$home/dxcompiler.dll""#, "driver.exe, which is missing", "install-dxc"),
            (r#"touch "$home/libdxcompiler.so""#, "libdxcompiler.so does not work", "install-dxc"),
        ] {
            let (_folder, mut worker) = scripted(set_up);
            let found = worker.tool().unwrap_err();
            assert!(found.reason.contains(reason) && found.remedy.contains(remedy), "{found}");
        }
    }
}
