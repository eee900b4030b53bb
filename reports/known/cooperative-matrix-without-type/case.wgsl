// Copies a cooperative matrix without naming its type in a declaration.
enable wgpu_cooperative_matrix;
@group(0) @binding(0) var<storage, read_write> floats: array<f32, 64>;
@compute @workgroup_size(32)
fn main() {
    coopStore(coopLoad<coop_mat8x8<f32, C>>(&floats[0]), &floats[0]);
}
