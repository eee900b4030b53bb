enable wgpu_mesh_shader;

struct Payload { m: mat4x3<f32> }

var<task_payload> g: Payload;

@task @payload(g) @workgroup_size(1, 1, 1)
fn main() -> @builtin(mesh_task_size) vec3<u32> {
    g.m[0][0] = 0f;
    return vec3<u32>();
}
