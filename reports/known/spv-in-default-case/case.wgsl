// input: 1
// expect: 10
// Case 1 shares its body with the default, and another case follows.
@group(0) @binding(0) var<storage, read> src: array<i32>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
    switch src[0] {
        case 1, default: { out[0] = 10; }
        case 2: { out[0] = 20; }
    }
}
