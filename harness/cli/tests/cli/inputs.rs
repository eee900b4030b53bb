//! A shader without a header gets inputs that reach its code, or a note on what is in the way.

use serde_json::Value;

use crate::program::Scratch;

/// How far the inputs of a kernel go whose `body` starts at line 7.
fn reach(header: &str, body: &str) -> Value {
    let scratch = Scratch::new();
    let kernel = format!(
        "{header}
         struct Sizes {{ rows: u32, columns: u32, mode: u32 }}
         @group(0) @binding(0) var<storage, read> src: array<f32>;
         @group(0) @binding(1) var<storage, read_write> out: array<f32>;
         @group(0) @binding(2) var<uniform> sizes: Sizes;
         @compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {{
         {body}
         }}"
    );
    scratch.write("kernel.wgsl", kernel);
    let summary = scratch.run("check kernel.wgsl --checks emit,reference --format json").json(0);
    summary["reach"][0].clone()
}

#[test]
fn the_search_gets_past_guards_and_round_loops() {
    let body = "if id.x >= sizes.rows || sizes.mode != 77u { return; }
        var sum = 0.0;
        for (var k = 0u; k < sizes.columns; k++) { sum += src[id.x * sizes.columns + k]; }
        out[id.x] = sum;";
    let found = reach("", body);
    assert_eq!((&found["reached"], &found["runs"]), (&found["statements"], &true.into()));
    assert_eq!(found["searched"], true);

    let given = reach("// input 0.2: 4 4 0", body);
    assert!(given["reached"].as_u64() < given["statements"].as_u64());
    let advice = "is not reached; a header line `input 0.2: WORDS` would set `sizes`";
    assert!(given["obstacle"].as_str().unwrap().ends_with(advice), "{given}");
}

#[test]
fn what_no_input_gets_past_is_named_with_its_line() {
    let unchecked = "// options: (int_div_checks: false)";
    let table = [
        (
            "",
            "if id.x >= sizes.rows { return; }\nloop { out[id.x] += 1.0; }",
            "the loop at line 8 does not end",
        ),
        (
            unchecked,
            "\nout[id.x] = f32(sizes.rows / id.x);",
            "division by zero or of MIN by -1 at line 8",
        ),
    ];
    for (header, body, cause) in table {
        let found = reach(header, body);
        assert!(
            found["runs"] == false && found["obstacle"].as_str().unwrap().contains(cause),
            "{found}"
        );
    }
}
