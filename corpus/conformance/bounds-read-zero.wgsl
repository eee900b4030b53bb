// feature: bounds-checks
// options: (bounds_checks: (index: ReadZeroSkipWrite, buffer: ReadZeroSkipWrite))
// input: 2 3 0xffffffff 7
// expect: 0 0 30 0 0 0 60 0 0 0
// Out of bounds, a read gives zero and a write does nothing.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
var<workgroup> pairs: array<vec2<u32>, 3>;

@compute @workgroup_size(1)
fn main() {
    let last = src[0];
    let past = src[1];
    let negative = bitcast<i32>(src[2]);
    var local = array(10u, 20u, 30u);
    out[0] = src[past + 1u];
    out[1] = src[negative];
    out[2] = local[last];
    out[3] = local[past] + local[negative];
    out[4] = vec3(last, past, 5u)[past] + array(last, past, 5u)[negative];
    out[5] = u32(mat3x3(vec3(1.0), vec3(2.0), vec3(f32(last)))[past].x);
    local[past] = 1u;
    local[negative] = 2u;
    out[6] = local[0] + local[1] + local[2];
    pairs[last] = vec2(4u);
    pairs[last][last] = 1u;
    out[7] = pairs[past].y + pairs[last][last];
    out[8] = pairs[last].x + pairs[last].y - 8u;
    out[src[3] + past] = 9u;
}
