// options: (bounds_checks: (index:Restrict,buffer:ReadZeroSkipWrite,image_load:Restrict,binding_array:Unchecked))
// input: 7
// input 0.2: 0x3f800000 0x40000000 0x40400000 0x40800000
// Reads a column that a matrix in a uniform buffer does not have.
@group(0) @binding(0) var<storage, read> column: u32;
@group(0) @binding(1) var<storage, read_write> out: vec2<u32>;
@group(0) @binding(2) var<uniform> basis: mat2x2<f32>;

@compute @workgroup_size(1)
fn main() {
    out = bitcast<vec2<u32>>(basis[column]);
}
