// feature: evaluation-order
// input: 1
// expect: 12 22 345 67 8 9 0 21 33 10
// Operands are evaluated from left to right, and a load does not see a later call's store.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

var<private> counter: u32;

fn next() -> u32 {
    counter++;
    return counter;
}

fn digits(a: u32, b: u32, c: u32) -> u32 {
    return a * 100u + b * 10u + c;
}

fn replace(p: ptr<function, u32>, value: u32) -> u32 {
    let old = *p;
    *p = value;
    return old;
}

@compute @workgroup_size(1)
fn main() {
    counter = src[0];
    out[0] = counter * 10u + next();
    counter = src[0];
    out[1] = next() * 10u + counter;
    out[2] = digits(next(), next(), next());
    let pair = vec2(next(), next());
    out[3] = pair.x * 10u + pair.y;
    out[4] = next();
    // The left side of an assignment comes before the right.
    counter = 7u * src[0];
    out[next() - 3u] = next();
    var x = 20u * src[0];
    let before = x;
    out[7] = replace(&x, 1u) + x;
    out[8] = before + x + replace(&x, 10u) + 11u;
    out[9] = x;
}
