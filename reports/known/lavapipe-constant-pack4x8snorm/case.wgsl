// input 0.2: 0
@group(0) @binding(2)
var<storage, read_write> g: u32;

@compute @workgroup_size(1, 1, 1)
fn main() {
    g = pack4x8snorm(vec4(-7.5f));
}
