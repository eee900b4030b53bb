// Reads a matrix from an array of arrays.
@group(0) @binding(0) var<uniform> matrices: array<array<mat2x4<f32>, 1>, 1>;
@group(0) @binding(1) var<storage, read_write> out: vec4<f32>;

@compute @workgroup_size(1)
fn main() {
    out = matrices[0][0][0];
}
