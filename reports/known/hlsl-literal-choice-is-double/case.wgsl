// Takes the fraction of one of two literals.
@group(0) @binding(0) var<storage, read_write> value: f32;

@compute @workgroup_size(1)
fn main() {
    value = fract(select(0.25, 1.5, value > 0.0));
}
