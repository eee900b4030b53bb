// Names a local like the helper behind arrayLength.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    let NagaBufferLength = src[0];
    out[0] = NagaBufferLength + arrayLength(&src);
}
