// input: 0*4
enable wgpu_f64;

@group(0) @binding(0) var<storage, read> src: vec2<f64>;
@group(0) @binding(1) var<storage, read_write> out: vec2<f64>;

@compute @workgroup_size(1)
fn main() {
    out = faceForward(src + 1.0, src, src);
}
