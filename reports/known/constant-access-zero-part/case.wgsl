// expect: 0
// Indexes a constant vector whose first two components come from a zero vector.
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = vec4u(vec2u(), 3, 4)[1];
}
