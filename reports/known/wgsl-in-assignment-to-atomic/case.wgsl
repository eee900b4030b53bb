// verdict: refused, an atomic is used through its functions (a.m = 1u;)
struct S { m: atomic<u32> }
var<workgroup> a: S;
var<workgroup> b: array<atomic<u32>, 2>;
var<workgroup> w: u32;
fn f() { a.m = 1u; }
