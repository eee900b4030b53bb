// verdict: refused, a constant is finite
enable f16;
const WORD = i32(f16(70000u));
