// expect: 1 2 0
@group(0) @binding(1) var<storage, read_write> selected: vec3u;

@compute @workgroup_size(1)
fn main() {
    selected = select(vec3u(), vec3u(vec2u(1, 2), 3), vec3(true, true, false));
}
