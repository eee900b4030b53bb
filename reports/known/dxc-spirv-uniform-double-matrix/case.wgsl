// input: 0*24
// input 3.0: 0*13 0x3ff80000 0*10
enable wgpu_f64;

struct S {
    m: mat2x3<f64>,
    m_1: f64,
}

@group(3) @binding(0)
var<uniform> g: S;
@group(0) @binding(0)
var<storage, read_write> g_1: S;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let _e1 = g;
    g_1 = _e1;
}
