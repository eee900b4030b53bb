// options: (hlsl: (dynamic_storage_offsets: true))
// input: 0
// input 0.2: 0*40
// input 3.0: 0*40
// input 3.4: 0
struct S {
    @size(32) m: mat3x2<f32>,
}

@group(3) @binding(0)
var<uniform> g: array<S, 5>;
@group(3) @binding(4)
var<storage, read_write> g_1: atomic<u32>;
@group(0) @binding(0)
var<storage, read_write> g_2: f32;
@group(0) @binding(2)
var<storage, read_write> g_3: array<S, 5>;

@compute @workgroup_size(1, 1, 1)
fn main(@builtin(workgroup_id) p: vec3<u32>) {
    let _e1 = g;
    g_3 = _e1;
    let _e5 = atomicMax((&g_1), 0u);
    switch p.x {
        case 1251087230u: {
            let _e13 = g[2].m[0][0];
            if bool(_e13) {
                break;
            }
            g_2 = 0f;
        }
        default: {
        }
    }
}
