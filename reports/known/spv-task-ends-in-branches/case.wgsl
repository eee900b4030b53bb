// Returns from both arms of a branch.
enable wgpu_mesh_shader;
var<task_payload> payload: u32;

@task @payload(payload) @workgroup_size(1)
fn main() -> @builtin(mesh_task_size) vec3<u32> {
    if payload == 0u {
        return vec3(1u);
    } else {
        return vec3(2u);
    }
}
