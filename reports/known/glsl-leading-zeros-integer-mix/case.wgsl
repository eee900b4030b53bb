// options: (glsl: (version: Core(440)))
@group(0) @binding(0) var<storage> src: vec2<i32>;
@group(0) @binding(1) var<storage, read_write> out: vec2<i32>;

@compute @workgroup_size(1)
fn main() {
    out = countLeadingZeros(src);
}
