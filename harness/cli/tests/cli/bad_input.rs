//! Bad input gets a clear error with the file's name and status 2, and the rest still runs.

use crate::program::{DIVISION, Scratch};

/// Checks one bad file beside a good one, and gives the error about it.
#[track_caller]
fn error_for(name: &str, contents: impl AsRef<[u8]>) -> String {
    let scratch = Scratch::new();
    scratch.write("good.wgsl", DIVISION);
    scratch.write(name, contents);
    let ended = scratch.run(&format!("check {name} good.wgsl --checks emit --format json"));
    let summary = ended.json(2);
    assert_eq!(
        (&summary["cases"], &summary["errors"][0]["path"]),
        (&1.into(), &name.into()),
        "{summary}"
    );
    assert!(ended.stderr.contains(name) && !ended.stderr.contains("panicked"), "{}", ended.stderr);
    summary["errors"][0]["message"].as_str().unwrap().to_owned()
}

#[test]
fn each_kind_of_bad_file_names_its_cause() {
    let after_header =
        DIVISION.split_once("@group").map(|(_, code)| format!("@group{code}")).unwrap();
    let with_header = |header: &str| format!("{header}\n{after_header}");
    let fixed_size = "// expect: 1 2\n@group(0) @binding(1) var<storage, read_write> out: u32;
        @compute @workgroup_size(1) fn main() { out = 1; }";
    let table = [
        ("syntax.wgsl", "fn main( {".to_owned(), "syntax.wgsl:1:10"),
        ("invalid.wgsl", "fn f() -> u32 { }".to_owned(), "invalid.wgsl:1"),
        ("syntax.frag", "#version 450\nvoid main() { x = ; }".to_owned(), "syntax.frag:2"),
        ("syntax.spvasm", "OpNoSuchThing".to_owned(), "OpNoSuchThing"),
        ("word.wgsl", with_header("// input: 1 seven"), "line 1 of the header: `seven`"),
        ("binding.wgsl", with_header("// input 3.4: 1"), "group 3, binding 4"),
        ("read-only.wgsl", with_header("// expect 0.0: 1"), "no writable buffer"),
        ("option.wgsl", with_header("// options: (int_div_check: false)"), "int_div_check"),
        ("entry.wgsl", with_header("// entry: other"), "no such compute entry point"),
        ("late.wgsl", format!("{after_header}\n// expect: 1 2"), "before the first line of code"),
        (
            "long.wgsl",
            fixed_size.to_owned(),
            "expects 2 words in group 0, binding 1, which holds 1",
        ),
        ("notes.txt", String::new(), "does not end in"),
        ("damaged.case", "(format: 1".to_owned(), "not a stored case"),
        ("future.case", "(format: 99, something: [])".to_owned(), "update naga-parity"),
    ];
    for (name, contents, cause) in table {
        let error = error_for(name, contents);
        assert!(error.contains(cause), "{name}: {error}");
    }
    assert!(error_for("latin1.wgsl", b"// caf\xe9").contains("not UTF-8"));
}

#[test]
fn spirv_that_is_cut_short_anywhere_is_refused() {
    let scratch = Scratch::new();
    scratch.write("whole.wgsl", DIVISION);
    assert_eq!(scratch.run("emit whole.wgsl --target spv -o whole.spv").status, Some(0));
    let bytes = std::fs::read(scratch.path("whole.spv")).unwrap();
    let lengths = (0..bytes.len()).step_by(4).chain([7]);
    let cuts =
        lengths.map(|length| scratch.write(&format!("cut/{length}.spv"), &bytes[..length])).count();
    let summary = scratch.run("check whole.spv cut --checks emit --format json").json(2);
    assert_eq!((summary["errors"].as_array().unwrap().len(), &summary["cases"]), (cuts, &1.into()));
}

#[test]
fn input_past_a_limit_is_refused() {
    assert!(error_for("large.wgsl", " ".repeat(3 << 20)).contains("limit of 2 MiB"));
    let chain = |term: &str, terms| {
        error_for(
            "chain.wgsl",
            format!("fn f(a: u32) -> u32 {{ return a{}; }}", term.repeat(terms)),
        )
    };
    assert!(chain("+a", 2_000).contains("deeper than the limit"));
    for term in ["+a", "+min(a,a)", "[a]"] {
        assert!(chain(term, 200_000).contains("limit of 10000 operators"), "{term}");
    }
}

#[test]
fn a_shape_that_costs_naga_too_much_is_refused_as_naga_s() {
    let long = format!("fn f() {{ var x = 0u; {} }}", "x = x + 1u;".repeat(50_000));
    let wide: String =
        (0..6000).map(|n| format!("var<private> g{n}: u32; fn f{n}() {{}}")).collect();
    let with_array = |words: u32, body: &str| {
        format!(
            "// input: 1\n@group(0) @binding(0) var<storage, read_write> a: array<u32, {words}>;
             @compute @workgroup_size(1) fn main() {{ {body} }}"
        )
    };
    let table = [
        (long, "naga's front ends"),
        (wide, "naga's validator"),
        (with_array(4_000_000, "a = a;"), "naga's HLSL back end"),
        (with_array(5_000_000, "a[0] = 1;"), "limit of 16 MiB"),
    ];
    for (text, cause) in table {
        let error = error_for("costly.wgsl", text);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn of_very_many_entry_points_some_are_left_out_and_that_is_said() {
    let scratch = Scratch::new();
    let entry_point = |n| format!("@compute @workgroup_size(1) fn e{n}() {{}}\n");
    scratch.write("many.wgsl", (0..6000).map(entry_point).collect::<String>());
    let checks = &scratch.run("check many.wgsl --checks emit,diff --format json").json(0)["checks"];
    assert_eq!((&checks["diff"]["passed"], &checks["emit"]["skipped"]), (&3.into(), &4.into()));
}

#[test]
fn operators_in_comments_are_no_chain() {
    let (scratch, floats) = (Scratch::new(), " -1.5".repeat(11_000));
    scratch.write("line.wgsl", format!("{DIVISION}\n//{floats}\n"));
    scratch.write("block.wgsl", format!("{DIVISION}\n/*\n{floats}\n*/"));
    let summary = scratch.run("check line.wgsl block.wgsl --checks emit --format json").json(0);
    assert_eq!(summary["cases"], 2);
}

#[test]
fn a_missing_path_and_a_folder_without_shaders_are_errors() {
    let scratch = Scratch::new();
    scratch.write("empty/notes.txt", "");
    let summary = scratch.run("check absent.wgsl empty --checks emit --format json").json(2);
    let paths: Vec<_> = summary["errors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|error| error["path"].as_str().unwrap())
        .collect();
    assert_eq!(paths, ["absent.wgsl", "empty"]);
}

#[test]
fn findings_outrank_unreadable_files() {
    let scratch = Scratch::new();
    scratch.write("wrong.wgsl", DIVISION.replace("expect: 13", "expect: 14"));
    let summary =
        scratch.run("check absent.wgsl wrong.wgsl --checks reference --format json").json(1);
    assert_eq!(summary["findings"][0]["message"], "out[0]: expected 14, the interpreter gave 13");
}

#[test]
fn a_file_as_users_save_it_gives_the_same_result() {
    let scratch = Scratch::new();
    scratch.write("all/clean.wgsl", DIVISION);
    scratch
        .write("all/WINDOWS.WGSL", format!("\u{feff}\r\n{}", DIVISION.replace('\n', "\r\n\r\n")));
    scratch.write(
        "all/typed.wgsl",
        DIVISION.replace("// input: 13 0", "  //Input:\t13  0").replace("// expect", "// EXPECT"),
    );
    scratch.write("all/mac.wgsl", DIVISION.replace('\n', "\r"));
    let summary = scratch.run("check all --checks reference --format json").json(0);
    assert_eq!(summary["checks"]["reference"]["passed"], 4);
}

#[test]
fn bad_arguments_give_status_2() {
    let scratch = Scratch::new();
    scratch.write("good.wgsl", DIVISION);
    let table = [
        ("check good.wgsl --checks speed", "exec-vulkan"),
        ("check good.wgsl --candidate triple-pass", "single-pass"),
        ("check good.wgsl --reports good.wgsl", "not a folder"),
        ("check good.wgsl --checks exec-vulkan --adapter abacus", "abacus"),
        ("fuzz --shard 3/2", "I/N"),
        ("fuzz --time soon", "--time"),
        ("emit good.wgsl --target hlsl --entry-point other", "no entry point `other`"),
    ];
    for (line, cause) in table {
        let ended = scratch.run(line);
        assert!(ended.status == Some(2) && ended.stderr.contains(cause), "{line}: {ended:?}");
    }
}
