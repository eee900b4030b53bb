// expect: 0 0 3 4
// Builds a constant vector from a shorter zero vector and two scalars.
@group(0) @binding(1) var<storage, read_write> out: vec4u;

@compute @workgroup_size(1)
fn main() {
    out = vec4u(vec2u(), 3, 4);
}
