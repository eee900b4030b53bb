// Asks for overloads of the arithmetic helpers that differ in one respect at a time.
enable f16;

struct Operands {
    i: vec2<i32>,
    u: vec2<u32>,
    f: vec2<f32>,
    wide: vec2<i64>,
    h: vec2<f16>,
}

@group(0) @binding(0) var<storage> operands: Operands;
@group(0) @binding(1) var<storage, read_write> results: Operands;

@compute @workgroup_size(1)
fn main() {
    let i = operands.i;
    let u = operands.u;
    let f = operands.f;
    let wide = operands.wide;
    let h = operands.h;

    results.i = (i / i.yx) ^ (i % i.yx) ^ -i ^ abs(i) ^ vec2<i32>(f);
    results.i.x ^= (i.x / i.y) ^ (i.x % i.y) ^ -i.x ^ abs(i.x) ^ dot(i, i.yx);
    results.i.y ^= i32(f.x) ^ i32(h.x) ^ bitcast<i32>(h);
    results.u = (u / u.yx) ^ extractBits(u, u.x, u.y) ^ insertBits(u, u.yx, u.x, u.y);
    results.u.x ^= (u.x % u.y) ^ extractBits(u.x, u.y, 3u) ^ u32(f.y) ^ bitcast<u32>(h);
    results.f = f % f.yx;
    results.wide = (wide / wide.yx) ^ -wide;
    results.h = bitcast<vec2<f16>>(u.x);
}
