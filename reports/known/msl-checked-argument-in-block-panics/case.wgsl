// input: 1
// expect: 6
// options: (bounds_checks: (index: ReadZeroSkipWrite))
// Passes a pointer to an element from inside an `if`.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

fn fetch(element: ptr<function, u32>) -> u32 {
    return *element;
}

@compute @workgroup_size(1)
fn main() {
    var values = array(5u, 6u);
    if src[0] != 0u {
        out[0] = fetch(&values[src[0]]);
    }
}
