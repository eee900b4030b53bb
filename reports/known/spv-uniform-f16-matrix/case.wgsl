// Reads a mat2x4<f16> from a uniform buffer.
enable f16;
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var<uniform> tint: mat2x4<f16>;

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(tint[1].x);
}
