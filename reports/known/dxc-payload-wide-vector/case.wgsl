enable wgpu_f64;
enable wgpu_mesh_shader;

struct Payload { wide: vec2<f64> }

var<task_payload> payload: Payload;

@task @payload(payload) @workgroup_size(1)
fn main() -> @builtin(mesh_task_size) vec3<u32> {
    payload = Payload();
    return vec3(1u);
}
