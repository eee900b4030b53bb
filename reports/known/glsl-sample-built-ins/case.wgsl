// options: (glsl: (version: Es(320)))
@fragment
fn main(@builtin(sample_index) i: u32) -> @location(0) u32 {
    return i;
}
