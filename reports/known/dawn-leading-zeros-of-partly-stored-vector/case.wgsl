// input: 0 0
@group(0) @binding(0) var<storage, read_write> out: vec2<u32>;

@compute @workgroup_size(1)
fn main() {
    var pair: vec2<u32>;
    pair.x = 0u;
    out = countLeadingZeros(pair);
}
