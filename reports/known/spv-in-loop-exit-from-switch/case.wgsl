// input: 1
// expect: 0
// Returns from a switch in a loop, which must skip the store that follows the switch.
@group(0) @binding(0) var<storage, read> src: array<i32>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
    for (var i = 0; i < 2; i++) {
        switch src[0] {
            case 1: { return; }
            default: {}
        }
        out[0] = 77;
    }
}
