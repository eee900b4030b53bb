@group(0) @binding(0) var t: texture_1d<f32>;
@group(0) @binding(1) var<storage, read_write> out: u32;

fn width(line: texture_1d<f32>) -> u32 {
    return textureDimensions(line);
}

@compute @workgroup_size(1)
fn main() {
    out = width(t);
}
