// options: (msl: (version: (3, 0)))
enable wgpu_mesh_shader;
enable clip_distances;

struct Vertex {
    @builtin(position) position: vec4<f32>,
    @builtin(clip_distances) distances: array<f32, 2>,
}
struct Primitive { @builtin(triangle_indices) indices: vec3<u32> }
struct Mesh {
    @builtin(vertices) vertices: array<Vertex, 3>,
    @builtin(primitives) primitives: array<Primitive, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) primitive_count: u32,
}

var<workgroup> output: Mesh;

@mesh(output) @workgroup_size(1)
fn main() {
    output.vertices[0].distances[1] = 1.0;
}
