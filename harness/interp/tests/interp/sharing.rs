use naga_interp::Hazard;

use crate::{OPEN, Shader};

const SHARED: &str = "var<workgroup> word: u32; var<workgroup> pair: vec2u;
    var<workgroup> counter: atomic<u32>;";

fn shared(body: &str) -> Shader<'_> {
    Shader { declarations: SHARED, invocations: 2, ..Shader::new(body) }
}

fn race(name: &str) -> [Hazard; 1] {
    [Hazard::Race(name.into())]
}

#[test]
fn a_race_blurs_only_what_it_affects() {
    shared("word = lane; workgroupBarrier(); out[lane] = word; out[2 + lane] = 5;")
        .gives(&[OPEN, OPEN, "5", "5"], &race("word"));
}

#[test]
fn a_read_races_with_a_write_that_the_interpreter_runs_later() {
    shared("if lane == 0 { out[0] = word; } if lane == 1 { word = 7; }")
        .gives(&[OPEN], &race("word"));
}

#[test]
fn a_barrier_orders_only_its_own_address_space() {
    let body = |barrier| format!("if lane == 1 {{ word = 7; }} {barrier}(); out[lane] = word;");
    shared(&body("workgroupBarrier")).gives(&["7", "7"], &[]);
    shared(&body("storageBarrier")).gives(&[OPEN, OPEN], &race("word"));
}

#[test]
fn no_barrier_orders_workgroups() {
    let body = "out[group.x] = 1; storageBarrier(); out[2 + group.x] = out[0];";
    Shader { workgroups: 2, ..Shader::new(body) }.gives(&["1", "1", OPEN, OPEN], &race("out"));
}

#[test]
fn the_components_of_a_vector_race() {
    shared("pair[lane] = 1; workgroupBarrier(); out[lane] = pair[lane];")
        .gives(&[OPEN, OPEN], &race("pair"));
}

#[test]
fn contended_atomics_have_a_total_but_no_order() {
    let total = "workgroupBarrier(); out[2 + lane] = atomicLoad(&counter);";
    shared(&format!("out[lane] = atomicAdd(&counter, 3); {total}"))
        .gives(&[OPEN, OPEN, "6", "6"], &[]);
    shared(&format!("out[lane] = atomicExchange(&counter, 3); {total}"))
        .gives(&[OPEN, OPEN, "3"], &[]);
    shared(&format!("atomicStore(&counter, lane + 4); {total}")).gives(&["0", "0", "4 to 5"], &[]);
    shared(&format!("atomicAdd(&counter, 3); atomicMax(&counter, 4); {total}"))
        .gives(&["0", "0", OPEN], &[]);
}

#[test]
fn a_divergent_barrier_leaves_nothing_specified() {
    let outcome = shared("out[lane] = 1; if lane == 0 { workgroupBarrier(); }")
        .gives(&[OPEN, OPEN, OPEN], &[Hazard::DivergentBarrier]);
    assert!(!outcome.is_safe());
}

#[test]
fn workgroup_memory_is_open_until_written_if_it_is_not_zeroed() {
    let mut shader = shared(
        "if lane == 0 { word = 3; } workgroupBarrier(); out[lane] = word; out[2 + lane] = pair.x;",
    );
    shader.gives(&["3", "3", "0"], &[]);
    shader.options.zero_initialize_workgroup_memory = false;
    shader.gives(&["3", "3", OPEN], &[Hazard::Uninitialized("pair".into())]);
}

#[test]
fn only_what_no_division_into_subgroups_changes_is_specified() {
    let body = "let count = subgroupAdd(1u); let first = subgroupBroadcastFirst(lane);
        let same = subgroupMax(src[3]); let own = subgroupInclusiveAdd(lane) - subgroupExclusiveAdd(lane);
        if lane == 1 { out[0] = count; out[1] = first; out[2] = same; out[3] = own; }";
    Shader { invocations: 8, ..Shader::new(body) }.gives(&[OPEN, OPEN, "3", "1"], &[]);
}
