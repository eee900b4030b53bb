@fragment
fn main(@location(0) @interpolate(flat) x: u32) -> @location(0) u32 {
    return countOneBits(x);
}
