// input: 0x01020304
// expect: 30
// Takes the packed dot product of a word with itself.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    let word = src[0];
    out[0] = dot4U8Packed(word, word);
}
