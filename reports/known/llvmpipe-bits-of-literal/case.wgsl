// input: 0x7fffffff
// input 0.2: 0
@group(0) @binding(0)
var<storage> g: u32;
@group(0) @binding(2)
var<storage, read_write> g_1: u32;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let _e1 = g;
    g_1 = extractBits(2625425858u, (_e1 & 31u), 1u);
}
