enable f16;

struct S {
    m: bool,
    m_1: u32,
}

struct S_1 {
    m: u32,
    m_1: S,
}

@group(0) @binding(0)
var<storage> g: u32;
@group(0) @binding(1)
var<storage, read_write> g_1: f16;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let _e1 = g;
    g_1 = (f16(S_1(2147483647u, S(bool(), _e1)).m) + f16(_e1));
}
