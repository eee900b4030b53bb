// Takes the logarithm of 1 / 0, where the 0 is a variable's.
@group(0) @binding(0) var<storage, read_write> out: f32;

@compute @workgroup_size(1)
fn main() {
    var zero = 0.0;
    out = log(1.0 / zero);
}
