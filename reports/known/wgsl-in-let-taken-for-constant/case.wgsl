// verdict: accepted
fn f(a: u32) -> u32 {
    let zero = 0u;
    return a / zero;
}
