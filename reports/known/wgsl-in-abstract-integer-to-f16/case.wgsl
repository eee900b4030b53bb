// verdict: refused, a half must fit its type (66000)
enable f16;

@compute @workgroup_size(1) fn main() { const a: f16 = 66000; }
