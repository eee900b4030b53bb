// expect: 0xffffffff
var<private> word: u32;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = firstLeadingBit(word);
}
