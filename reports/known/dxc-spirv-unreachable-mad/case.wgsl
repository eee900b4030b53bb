var<private> g: f32;

@compute @workgroup_size(1, 1, 1)
fn main() {
    loop {
        continue;
        let _e1 = g;
        let t = fma(0f, _e1, 0f);
        continuing {
            break if true;
        }
    }
}
