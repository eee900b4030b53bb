// verdict: refused, pointers that are written do not alias (two(&a, &a);)
var<private> g: i32;
fn two(p: ptr<function, i32>, q: ptr<function, i32>) { *p = *q; }
fn one(p: ptr<private, i32>) { *p = g; }
@compute @workgroup_size(1) fn main() { var a: i32; var b: i32; two(&a, &a); }
