// options: (glsl: (version: Core(420)))
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    var x: array<array<u32, 2>, 2>;
    out = x[1][1] + 1u;
}
