// Declares an unsized binding array of buffers.
// options: (fake_missing_bindings: true)
enable f16;
enable wgpu_binding_array;

struct S {
    m: f16,
}

struct S_1 {
    m: array<array<S, 1>, 1>,
}

@group(0) @binding(2)
var<storage, read_write> g: binding_array<S_1>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let t = (&g[0]);
}
