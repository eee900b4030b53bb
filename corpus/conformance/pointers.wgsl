// feature: functions
// input: 1
// expect: 2 1 12 4 8 1 5 21
// Pointer arguments write through; arrays and structs are passed, returned and kept by value.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

struct Pair { first: u32, rest: array<u32, 2> }
var<private> kept: Pair;

fn swap(a: ptr<function, u32>, b: ptr<function, u32>) {
    let old = *a;
    *a = *b;
    *b = old;
}

fn bump(pair: ptr<private, Pair>, index: u32) {
    (*pair).rest[index] += 6u;
}

fn doubled(items: array<u32, 2>) -> array<u32, 2> {
    return array(items[0] * 2u, items[1] * 2u);
}

@compute @workgroup_size(1)
fn main() {
    let one = src[0];
    var a = one;
    var b = 2u;
    swap(&a, &b);
    out[0] = a;
    out[1] = b;
    bump(&kept, one);
    bump(&kept, one);
    out[2] = kept.rest[1];
    var items = array(one, 2u);
    out[3] = doubled(items)[one];
    out[4] = doubled(doubled(items))[one];
    let snapshot = items;
    // A pointer keeps the index that it was made with.
    var index = one - 1u;
    let element = &items[index];
    index = one;
    *element = 5u;
    out[5] = snapshot[0];
    out[6] = items[0];
    out[7] = items[index] * 10u + index;
}
