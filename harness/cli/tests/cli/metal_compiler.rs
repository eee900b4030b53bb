//! The `metal` route, against a scripted `xcrun`.

use naga_parity_protocol::{Answer, Code, Failure, Layout, Program, Request, Route, Worker};
use tempfile::TempDir;

use crate::doubles;
use crate::program::{Ended, Scratch, checkout};

/// Knows the language up to 3.1, and does what a word in the source asks for.
const XCRUN: &str = r#"
echo "$*" >>"$HERE/calls"
case "$*" in
    *--version) echo "Apple metal version 32023.404"; echo "Target: air64"; exit ;;
    *metal3.2*) echo "error: invalid value 'metal3.2' in '-std=metal3.2'" >&2; exit 1 ;;
esac
exec >&2
case $(cat) in
    reject) echo "<stdin>:3:9: error: no matching function"; echo "<stdin>:4:1: error: next"; exit 1 ;;
    nest) echo "<stdin>:1:300: fatal error: bracket nesting level exceeded maximum of 256"; exit 1 ;;
    hang) exec sleep 100 ;;
    flood) exec yes ;;
    die) kill -KILL $$ ;;
    assert) echo "metal: error: clang frontend command failed due to signal"; exit 1 ;;
esac"#;

fn metal(xcrun: &str) -> (TempDir, Worker) {
    let folder = tempfile::tempdir().unwrap();
    doubles::script(folder.path(), "xcrun", xcrun);
    let worker = doubles::worker(folder.path(), Route::MetalCompiler, 4, "");
    (folder, worker)
}

fn compile(worker: &mut Worker, source: &str, version: (u8, u8)) -> Result<Answer, Failure> {
    let code = Code::Msl { source: source.into(), version };
    worker.call(&Request::Compile(Program {
        code,
        entry_points: vec![],
        layout: Layout::default(),
    }))
}

#[test]
fn each_language_version_is_tried_once_and_asked_for_by_its_own_name() {
    let (folder, mut worker) = metal(XCRUN);
    assert_eq!(worker.tool().unwrap().version, "Apple metal version 32023.404");
    for version in [(2, 4), (3, 1), (2, 4)] {
        assert_eq!(compile(&mut worker, "fine", version), Ok(Answer::Accepted));
    }
    let calls = std::fs::read_to_string(folder.path().join("calls")).unwrap();
    let arguments = calls.lines().map(|call| call.strip_prefix("-sdk macosx metal ").unwrap());
    let first: Vec<_> = arguments.map(|it| it.split(' ').next().unwrap()).collect();
    let (old, new) = ("-std=macos-metal2.4", "-std=metal3.1");
    assert_eq!(first, ["--version", old, old, new, new, old]);
}

#[test]
fn a_version_that_the_compiler_lacks_is_skipped() {
    let (_folder, mut worker) = metal(XCRUN);
    let skip = Failure::Skipped("this Metal compiler lacks MSL 3.2".into());
    assert_eq!(compile(&mut worker, "reject", (3, 2)), Err(skip));
}

#[test]
fn a_feature_that_wgpu_gates_raises_the_version() {
    let (folder, mut worker) = metal(XCRUN);
    assert_eq!(compile(&mut worker, "metal::atomic_float x;", (1, 2)), Ok(Answer::Accepted));
    let calls = std::fs::read_to_string(folder.path().join("calls")).unwrap();
    assert!(calls.contains("-std=metal3.0") && !calls.contains("metal1.2"), "{calls}");
}

/// Where the stand-in's error comes from its own header, Apple's compiler has other words. These
/// follow logs of it on other shaders, as in wgpu's issues 7435 and 9091.
#[test]
fn known_findings_match_the_words_of_apples_compiler() {
    for (name, error) in [
        ("msl-16-bit-scalar-gives-int", "as_type cast from 'int' to 'short' is not allowed"),
        ("msl-64-bit-atomic-load-store", "no matching function for call to 'atomic_load_explicit'"),
        ("msl-64-bit-subgroup-operation", "no matching function for call to 'simd_sum'"),
        ("msl-f16-angle-gives-float", "as_type cast from 'float' to 'short' is not allowed"),
        (
            "msl-f16-modf-frexp",
            "non-constant-expression cannot be narrowed from type 'float' to 'half' in initializer list",
        ),
        (
            "msl-select-of-packed-vectors",
            "as_type cast from vector 'metal::packed_int3' (aka 'packed_int3') to vector \
             'metal::uint3' (aka 'uint3') of different size",
        ),
        ("msl-texture-atomic-layer", "no matching member function for call to 'atomic_fetch_add'"),
    ] {
        let scratch = Scratch::new();
        // The self-test's valid program is the one with `settings`.
        let xcrun = r#"case "$* $(cat)" in
            *never_defined*) ;;
            *--version*|*probe*|*settings*) exit ;;
        esac
        echo "<stdin>:9:5: error: $ERROR" >&2; exit 1"#;
        let case = checkout(&format!("reports/known/{name}/case.wgsl"));
        let mut check = scratch.command("check --checks metal --format json", &[&case]);
        check.env("NAGA_PARITY_METAL", doubles::script(&scratch.path(""), "xcrun", xcrun));
        let summary = Ended::of(check.env("ERROR", error)).json(0);
        assert_eq!(summary["findings"][0]["signature"], name, "{summary}");
    }
}

#[test]
fn an_error_is_the_codes_unless_it_is_a_listed_limit() {
    let (_folder, mut worker) = metal(XCRUN);
    let Err(Failure::Invalid { errors, log }) = compile(&mut worker, "reject", (3, 0)) else {
        panic!("the error was missed")
    };
    assert_eq!(errors, ["no matching function"]);
    assert!(log.contains("<stdin>:4:1: error: next"), "{log}");
    assert!(matches!(compile(&mut worker, "nest", (3, 0)), Err(Failure::ToolLimit { .. })));
}

#[test]
fn a_hang_a_flood_or_a_crash_costs_one_case() {
    let (_folder, mut worker) = metal(XCRUN);
    for (source, expected) in [
        ("hang", "no answer within 4 s"),
        ("flood", "xcrun printed more than"),
        ("die", "metal failed (signal: 9"),
        ("assert", "metal failed (exit status: 1"),
    ] {
        let failure = compile(&mut worker, source, (3, 0)).unwrap_err();
        assert!(failure.to_string().starts_with(expected), "{source}: {failure:?}");
        assert_eq!(compile(&mut worker, "fine", (3, 0)), Ok(Answer::Accepted));
    }
}

#[test]
fn xcrun_without_a_compiler_is_unavailable() {
    let (_folder, mut worker) = metal("echo 'xcrun: error: unable to find utility' >&2; exit 72");
    let reason = &worker.tool().unwrap_err().reason;
    assert!(reason.ends_with("does not work: xcrun: error: unable to find utility"), "{reason}");
}
