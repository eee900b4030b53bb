// input: 0 0
@group(0) @binding(0)
var<storage, read_write> g: vec2<f32>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    g = unpack2x16float(1437436463u);
}
