// verdict: refused, constant limits are in order (clamp(a, 2, 1))
@compute @workgroup_size(1) fn main() { var a: i32; var f: f32; _ = clamp(a, 2, 1); }
