enable wgpu_cooperative_matrix;

@group(0) @binding(0) var<storage, read_write> data: array<f32>;

@compute @workgroup_size(64)
fn main() {
    let a = coopLoad<coop_mat8x8<f32, A>>(&data[0]);
    let b = coopLoad<coop_mat8x8<f32, B>>(&data[64]);
    let c = coopLoad<coop_mat8x8<f32, C>>(&data[128]);
    coopStore(coopMultiplyAdd(a, b, c), &data[0]);
}
