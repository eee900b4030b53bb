// Multiplies two transposed matrices of different shapes.
@compute @workgroup_size(1)
fn main() {
    let product = transpose(mat2x3<f32>()) * transpose(mat3x4<f32>());
}
