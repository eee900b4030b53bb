// input: 0
enable wgpu_f64;

@group(0) @binding(0) var<storage, read> exponent: i32;
@group(0) @binding(1) var<storage, read_write> out: f64;

@compute @workgroup_size(1)
fn main() {
    out = ldexp(0.0lf, exponent);
}
