// input 2.0: 0x3c00bc00
enable f16;

struct S {
    @builtin(local_invocation_index) m: u32,
}

@group(2) @binding(0)
var<storage, read_write> g: array<f16, 2>;

@compute @workgroup_size(2, 1, 1)
fn main(p: S) {
    g[p.m] = 0h;
}
