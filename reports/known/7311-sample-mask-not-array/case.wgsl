// Passes the sample mask on.
@fragment
fn main(@builtin(sample_mask) mask: u32) -> @builtin(sample_mask) u32 {
    return mask;
}
