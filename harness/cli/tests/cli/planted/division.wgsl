// input: 13 0 7 2 -2
// expect: 13 1 0x7fffffff
// Calls three helpers: signed division by zero, a remainder, and the unsigned overload of division.
@group(0) @binding(0) var<storage, read> src: array<i32>;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = src[0] / src[1];
    out[1] = src[2] % src[3];
    out[2] = i32(u32(src[4]) / u32(src[3]));
}
