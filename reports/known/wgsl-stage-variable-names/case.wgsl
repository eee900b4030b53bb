// The writer adds an underscore to a name that ends in a digit.
enable wgpu_mesh_shader;
var<task_payload> payload1: u32;

@task @payload(payload1) @workgroup_size(1)
fn main() -> @builtin(mesh_task_size) vec3<u32> {
    payload1 = 1;
    return vec3(1u);
}
