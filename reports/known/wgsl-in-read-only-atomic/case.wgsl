// verdict: refused, an atomic is in shared and writable memory (@group(0) @binding(0) var<storage> a: S;)
struct S { m: atomic<i32> }
@group(0) @binding(0) var<storage> a: S;
