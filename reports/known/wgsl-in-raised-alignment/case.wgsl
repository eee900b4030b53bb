// expect: 0 0 0 0 7
struct Inner { @align(16) word: u32 }
struct Outer { first: u32, inner: Inner }
@group(0) @binding(1) var<storage, read_write> raised: Outer;

@compute @workgroup_size(1)
fn main() {
    raised.inner.word = 7;
}
