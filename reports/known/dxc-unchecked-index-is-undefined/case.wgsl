// options: (bounds_checks: (index: Unchecked))
// Reads before the start of a vector.
@group(0) @binding(0) var<storage, read_write> out: u32;
var<private> pair: vec2<u32>;

@compute @workgroup_size(1)
fn main() {
    var index = -1;
    out = pair[index];
}
