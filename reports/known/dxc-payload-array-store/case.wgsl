enable wgpu_mesh_shader;

struct S {
    m: u32,
    m_1: array<vec4<u32>, 1>,
}

@group(3) @binding(0)
var<uniform> g: array<vec4<u32>, 1>;
var<task_payload> payload: S;

@task @payload(payload) @workgroup_size(1, 1, 1)
fn main() -> @builtin(mesh_task_size) vec3<u32> {
    let _e3 = g;
    payload.m_1 = _e3;
    return vec3<u32>();
}
