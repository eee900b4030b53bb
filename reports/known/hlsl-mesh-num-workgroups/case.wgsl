// Takes both built-ins.
enable wgpu_mesh_shader;
struct Payload { left: vec3<u32> }
var<task_payload> work: Payload;

@task @payload(work) @workgroup_size(1)
fn main(
    @builtin(num_workgroups) count: vec3<u32>,
    @builtin(workgroup_id) id: vec3<u32>,
) -> @builtin(mesh_task_size) vec3<u32> {
    work.left = count - id;
    return vec3(1u);
}
