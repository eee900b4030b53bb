// input 0.1: 0*4
// texture 0.5: Rg16Float 4x2x2 levels=2 samples=1
// input 0.5: 0*20
@group(0) @binding(1)
var<storage, read_write> g: array<vec2<u32>, 2>;
@group(0) @binding(5)
var g_1: texture_2d_array<f32>;

@compute @workgroup_size(2, 1, 1)
fn main(@builtin(local_invocation_index) p: u32) {
    let _e2 = textureDimensions(g_1, p);
    g[p] = _e2;
}
