// feature: short-circuit
// input: 0 1
// expect: 1 24 1 135 0 12 0 12 3 121212
// Each call appends its digit to a trace, which shows what was evaluated, and in which order.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

var<private> trace: u32;

fn note(digit: u32, result: bool) -> bool {
    trace = trace * 10u + digit;
    return result;
}

fn report(at: u32, value: u32) {
    out[at] = value;
    out[at + 1u] = trace;
    trace = 0u;
}

@compute @workgroup_size(1)
fn main() {
    let no = src[0] != 0u;
    let yes = src[1] != 0u;
    report(0u, u32((note(2u, no) && note(3u, yes)) || note(4u, yes) || note(5u, no)));
    report(2u, u32((note(1u, yes) || note(2u, no)) && (note(3u, no) || note(5u, yes))));
    // The bitwise operators and `select` evaluate everything.
    report(4u, u32(note(1u, no) & note(2u, yes)));
    report(6u, u32(select(note(1u, no), note(2u, yes), no)));
    var laps = 0u;
    while laps < 3u && note(1u, yes) && note(2u, yes) {
        laps++;
    }
    report(8u, laps);
}
