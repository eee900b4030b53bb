// input: 0.3828125
@group(0) @binding(0) var<storage> src: f32;
@group(0) @binding(1) var<storage, read_write> out: f32;

@compute @workgroup_size(1)
fn main() {
    out = asin(src);
}
