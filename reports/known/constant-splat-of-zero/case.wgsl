// Builds a vector from an override and a splat of a zero value.
@group(0) @binding(1) var<storage, read_write> out: vec3u;

override first = 7u;

@compute @workgroup_size(1)
fn main() {
    out = vec3(first, vec2(u32()));
}
