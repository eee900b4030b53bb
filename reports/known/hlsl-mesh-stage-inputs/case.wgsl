enable wgpu_mesh_shader;

var<task_payload> payload: u32;

@task @payload(payload) @workgroup_size(1)
fn main(@builtin(local_invocation_index) index: u32) -> @builtin(mesh_task_size) vec3<u32> {
    return vec3(1u);
}
