// Copies the whole array out of a uniform buffer.
@group(0) @binding(0) var<uniform> matrices: array<mat2x2<f32>, 1>;
@group(0) @binding(1) var<storage, read_write> out: vec2<f32>;

@compute @workgroup_size(1)
fn main() {
    let copy = matrices;
    out = copy[0][0];
}
