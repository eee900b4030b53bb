// spelling: 889226960
// input: 0
// input 0.1: 0 0
// input 1.2: 0 0 0 0xc0600000
@group(0) @binding(0)
var<storage> g: u32;
@group(1) @binding(2)
var<storage, read_write> g_1: array<mat2x2<f32>, 1>;
@group(0) @binding(1)
var<storage, read_write> g_2: vec2<f32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let _e1 = g;
    let _e3 = g_1;
    g_2 = _e3[_e1][1];
}
