// options: (bounds_checks: (index:ReadZeroSkipWrite,buffer:Restrict,image_load:Restrict,binding_array:Unchecked))
// input: 0
@group(0) @binding(0) var<storage, read_write> out: f32;

@compute @workgroup_size(1)
fn main() {
    var index: u32;
    index = 1u;
    out = array<f32, 1>()[index];
}
