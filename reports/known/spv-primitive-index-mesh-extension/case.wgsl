// options: (spv: (capabilities: Some([1, 5283])))
// Only the capabilities Shader and MeshShadingEXT are allowed.
enable primitive_index;

@fragment
fn main(@builtin(primitive_index) index: u32) -> @location(0) u32 {
    return index;
}
