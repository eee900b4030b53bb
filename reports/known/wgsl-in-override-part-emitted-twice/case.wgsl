// verdict: accepted
override scale = 1f;
var<private> column: vec2f;

@compute @workgroup_size(1)
fn main() {
    column = mat2x2(vec2(scale), vec2(1f))[0];
}
