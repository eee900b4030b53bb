// options: (force_loop_bounding: false)
// input: 3
// expect: 3
// Stores in the continuing block of a loop that ends after one turn.
@group(0) @binding(0) var<storage, read> src: u32;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    var last = 0u;
    loop {
        continuing {
            last = src;
            break if src != 0u;
        }
    }
    out = last;
}
