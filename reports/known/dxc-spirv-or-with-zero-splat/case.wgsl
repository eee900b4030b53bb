// input: 0 0
struct S {
    m: u32,
}

var<private> g: S;
var<private> g_1: u32;
@group(0) @binding(0)
var<storage, read_write> g_2: vec2<u32>;

fn f(p: ptr<private, u32>) {
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    let _e2 = g.m;
    g_2 = (vec2(_e2) | vec2(1u));
    f((&g_1));
}
