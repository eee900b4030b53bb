// Asks for overloads of CooperativeLoad that differ in address space or scalar, and of
// CooperativeMultiplyAdd that differ in scalar.
enable f16;
enable wgpu_cooperative_matrix;

@group(0) @binding(0) var<storage, read_write> halves: array<f16, 192>;
@group(0) @binding(1) var<storage, read_write> floats: array<f32, 128>;
var<workgroup> tile: array<f32, 64>;

@compute @workgroup_size(32)
fn main() {
    let a = coopLoad<coop_mat8x8<f32, A>>(&floats[0]);
    let b = coopLoadT<coop_mat8x8<f32, B>>(&tile[0]);
    var c = coopLoad<coop_mat8x8<f32, C>>(&floats[64]);
    coopStore(coopMultiplyAdd(a, b, c), &floats[64]);

    let half_a = coopLoad<coop_mat8x8<f16, A>>(&halves[0]);
    let half_b = coopLoad<coop_mat8x8<f16, B>>(&halves[64]);
    let half_c = coopLoad<coop_mat8x8<f16, C>>(&halves[128]);
    coopStore(coopMultiplyAdd(half_a, half_b, half_c), &halves[128]);
}
