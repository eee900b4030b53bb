// Writes the index of a primitive.
enable wgpu_mesh_shader;
enable primitive_index;

struct Vertex { @builtin(position) position: vec4<f32> }
struct Primitive { @builtin(triangle_indices) corners: vec3<u32>, @builtin(primitive_index) index: u32 }
struct Mesh {
    @builtin(vertices) vertices: array<Vertex, 3>,
    @builtin(primitives) primitives: array<Primitive, 1>,
    @builtin(vertex_count) vertex_count: u32,
    @builtin(primitive_count) primitive_count: u32,
}
var<workgroup> mesh: Mesh;

@mesh(mesh) @workgroup_size(1)
fn shape() {
    mesh.vertex_count = 3u;
}
