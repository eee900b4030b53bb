// Passes a storage texture to a function.
alias Canvas = texture_storage_2d<r32float, read_write>;
@group(0) @binding(0) var canvas: Canvas;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;

fn width(image: Canvas) -> u32 {
    return textureDimensions(image).x;
}

@compute @workgroup_size(1)
fn main() {
    out[0] = f32(width(canvas));
}
