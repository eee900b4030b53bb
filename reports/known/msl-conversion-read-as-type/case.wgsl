@group(0) @binding(1) var<storage, read_write> out: f32;
var<private> g: f32;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let _e1 = g;
    out = (-(quantizeToF16(_e1)) * 0f);
}
