enable wgpu_binding_array;

struct S {
    m: mat2x2<f32>,
}

@group(0) @binding(2)
var<uniform> g: binding_array<S>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let t = g[0].m;
}
