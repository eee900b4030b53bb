// feature: bounds-checks
// input: 3 0xffffffff 5
// expect: 5 5 5 5 1 2
// Out of bounds, an index picks some element, and touches nothing around the array.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

struct Guarded { before: u32, items: array<u32, 3>, after: u32 }
var<workgroup> guarded: Guarded;

@compute @workgroup_size(1)
fn main() {
    let past = src[0];
    let negative = bitcast<i32>(src[1]);
    let five = src[2];
    guarded = Guarded(1u, array(five, five, five), 2u);
    out[0] = guarded.items[past];
    out[1] = guarded.items[negative];
    out[2] = vec3(five)[past];
    out[3] = array(five, five)[negative];
    guarded.items[past] = 8u;
    guarded.items[negative] = 9u;
    out[4] = guarded.before;
    out[5] = guarded.after;
}
