// Constructs a struct that has the name of the constructor's local.
struct ret { word: u32 }

@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = ret(src[0]).word;
}
