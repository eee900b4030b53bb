// feature: zero-initialisation
// input: 1
// input 0.1: 9*8
// expect: 0 0 0 0 0 5 0 6
// Private and function variables without an initialiser, zero values, and constant composites.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

struct Inner { pair: array<vec2<u32>, 2>, grid: mat2x2<f32> }
struct Outer { flag: bool, inner: array<Inner, 2> }

const FILLED = Inner(array(vec2<u32>(), vec2(5u, 6u)), mat2x2<f32>());
var<private> kept: Outer;
var<private> given = Outer(true, array(Inner(), FILLED));

fn fresh(index: u32) -> u32 {
    var local: Outer;
    let old = local.inner[index].pair[index].y;
    local.inner[index].pair[index].y = 7u;
    return old;
}

@compute @workgroup_size(1)
fn main() {
    let one = src[0];
    out[0] = u32(kept.flag) + kept.inner[one].pair[one].x;
    out[1] = u32(kept.inner[one].grid[one].y);
    out[2] = fresh(one);
    out[3] = fresh(one);
    out[4] = Outer().inner[one].pair[one].y + array<u32, 3>()[one];
    out[5] = given.inner[one].pair[one].x;
    out[6] = given.inner[one - 1u].pair[one].x;
    out[7] = FILLED.pair[one].y;
}
