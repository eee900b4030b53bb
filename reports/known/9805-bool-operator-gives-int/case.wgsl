// input: 1 0
// expect: 1
// Builds a struct from the `|` of two bools.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

struct Flag { on: bool }

@compute @workgroup_size(1)
fn main() {
    let flag = Flag((src[0] == 1u) | (src[1] == 1u));
    out[0] = u32(flag.on);
}
