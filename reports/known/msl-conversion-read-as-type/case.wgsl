var<private> g: f32;

@compute @workgroup_size(1, 1, 1)
fn main() {
    let _e1 = g;
    let t = (-(quantizeToF16(_e1)) * 0f);
}
