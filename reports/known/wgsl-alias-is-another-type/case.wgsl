// Stores an array in a variable whose type is an alias of it.
alias Pair = array<u32, 2>;

@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    var pair: Pair = array<u32, 2>(src[0], src[1]);
    out[0] = pair[1];
}
