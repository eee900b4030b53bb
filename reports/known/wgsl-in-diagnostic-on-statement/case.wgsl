// verdict: accepted
fn f() {
    @diagnostic(off, derivative_uniformity) {}
}
