enable wgpu_mesh_shader;

struct Payload { items: array<vec2<u32>, 1> }

var<task_payload> payload: Payload;

@task @payload(payload) @workgroup_size(1)
fn main() -> @builtin(mesh_task_size) vec3<u32> {
    let items = payload.items;
    return vec3(1u);
}
