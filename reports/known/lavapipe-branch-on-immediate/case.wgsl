// options: (hlsl: (dynamic_storage_offsets: true))
// immediates: 0*8
// input: 0*36
// input 0.1: 0
// input 0.2: 0
// input 2.0: 0
struct S {
    m: f32,
    m_1: vec3<u32>,
    @size(20) m_2: u32,
}

struct S_1 {
    @size(64) m: vec4<u32>,
    @size(48) m_1: vec4<i32>,
    @size(32) m_2: vec4<f32>,
}

struct S_2 {
    m: u32,
    m_1: vec3<f32>,
}

@group(0) @binding(0)
var<storage> g: S_1;
@group(0) @binding(2)
var<uniform> g_1: f32;
@group(2) @binding(0)
var<storage> g_2: f32;
var<immediate> g_3: S_2;
var<private> g_4: array<S, 4>;
@group(0) @binding(1)
var<storage, read_write> g_5: f32;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let t = g_4[0].m_1.x;
    let _e6 = g_1;
    let _e12 = g_3.m_1.z;
    let _e17 = g.m_1.x;
    if bool(select(unpack4xI8(u32(_e6)).y, _e17, bool(_e12))) {
        g_5 = 0f;
    }
    let t_1 = g_2;
    let _e26 = g_3.m;
    let _e30 = g.m_2;
    g_4[_e26].m_2 = pack2x16unorm(_e30.zw);
}
