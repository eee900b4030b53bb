// Splits an f16 and an f32.
enable f16;
@group(0) @binding(0) var<storage, read_write> value: f32;

@compute @workgroup_size(1)
fn main() {
    value = modf(value).whole + f32(modf(f16(value)).fract);
}
