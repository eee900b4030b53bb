// verdict: refused, a constant divisor is not zero (v = a / vec2<$I>();)
override o = 0; const k = 0;
@compute @workgroup_size(1) fn main() { var a: i32; var v: vec2<i32>; v = a / vec2<i32>(); }
