// verdict: refused, a shift takes unary operands (a + a << a)
@compute @workgroup_size(1) fn main() { var a: u32; _ = a + a << a; }
