// input 0.1: 0
// input 0.3: 0 0xffffffff
@group(0) @binding(3)
var<storage> g: vec2<u32>;
@group(0) @binding(1)
var<storage, read_write> g_1: u32;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let _e2 = g.y;
    let _e5 = g.x;
    g_1 = vec2(_e2)[_e5];
}
