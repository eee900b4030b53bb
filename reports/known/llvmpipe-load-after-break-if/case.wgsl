// input: 0 1
// input 0.1: 0 0
// input 0.3: 0
struct S {
    @builtin(local_invocation_index) m: u32,
}

@group(0) @binding(0)
var<storage> g: vec2<u32>;
@group(0) @binding(1)
var<storage, read_write> g_1: vec2<u32>;
@group(0) @binding(3)
var<storage, read_write> g_2: u32;

@compute @workgroup_size(1, 1, 1)
fn main(p: S) {
    loop {
        continuing {
            let _e4 = g.x;
            g_2 = _e4;
            break if (0u >= p.m);
        }
    }
    let _e9 = g;
    g_1 = _e9;
}
