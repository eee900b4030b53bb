enable wgpu_mesh_shader;

struct S {
    m: mat2x4<f32>,
}

struct S_1 {
    @builtin(num_workgroups) m: vec3<u32>,
}

var<task_payload> g: S;

@task @payload(g) @workgroup_size(1, 1, 1)
fn main(p: S_1) -> @builtin(mesh_task_size) vec3<u32> {
    g.m[0] = vec4<f32>();
    return vec3<u32>();
}
