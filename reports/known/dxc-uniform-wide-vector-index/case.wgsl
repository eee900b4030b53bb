// Indexes the last component of a uniform vector of 64-bit integers, by a value that DXC can fold.
@group(0) @binding(0) var<uniform> src: vec4<u64>;
@group(0) @binding(1) var<storage, read_write> out: u64;

@compute @workgroup_size(1)
fn main() {
    var last = 3u;
    out = src[last];
}
