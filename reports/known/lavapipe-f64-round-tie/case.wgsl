// input: 0 0xc01e0000
// expect: 0 0xc0200000
// Rounds -7.5, which must give -8.
enable wgpu_f64;
@group(0) @binding(0) var<storage, read> src: f64;
@group(0) @binding(1) var<storage, read_write> out: f64;

@compute @workgroup_size(1)
fn main() {
    out = round(src);
}
