// verdict: refused, a built-in value has its type
@fragment
fn main(@builtin(sample_index) index: i32) {}
