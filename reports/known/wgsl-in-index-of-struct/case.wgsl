// verdict: refused, a member must exist (s[0])
struct S { m: i32 }
@compute @workgroup_size(1) fn main() { var s: S; _ = s[0]; }
