// verdict: refused, a case is constant (l)
override o = 1;
@compute @workgroup_size(1) fn main() { let l = 1; const k = 1; switch 1 { case l {} default {} } }
