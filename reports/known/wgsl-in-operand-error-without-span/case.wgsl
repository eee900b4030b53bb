// verdict: refused, `<` must have an overload
fn f(a: mat2x2f) {
    let less = a < a;
}
