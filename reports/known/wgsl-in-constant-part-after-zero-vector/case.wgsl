// expect: 0
@group(0) @binding(1) var<storage, read_write> second: u32;

@compute @workgroup_size(1)
fn main() {
    second = vec3u(vec2u(), 7).y;
}
