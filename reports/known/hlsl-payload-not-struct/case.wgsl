// The payload is one word.
enable wgpu_mesh_shader;
var<task_payload> count: u32;

@task @payload(count) @workgroup_size(1)
fn main() -> @builtin(mesh_task_size) vec3<u32> {
    count = 1u;
    return vec3(1u);
}
