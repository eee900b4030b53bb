// feature: struct-layout
// input: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
// input: 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
// expect: 3 6 7 8 13 16 26 28 39 57
// expect 0.2: 32 _ 34 35 36 37 38 39 40 _*4 45 _ _ 48 _*3 52 53 54 _ 56 57 58 _ 60
// Padding, a scalar after a vec3, `@size` and `@align` in a uniform buffer. Word n of the input
// holds n. The second record passes through every other address space on its way out.
struct Inner { direction: vec3<u32>, tail: u32 }
struct Record {
    first: u32,
    pair: vec2<u32>,
    inner: Inner,
    @size(20) roomy: u32,
    after: u32,
    @align(32) aligned: u32,
    triples: array<vec3<u32>, 2>,
    last: u32,
}
@group(0) @binding(0) var<uniform> src: array<Record, 2>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var<storage, read_write> copy: Record;
var<private> in_private: Record;
var<workgroup> in_workgroup: Record;

@compute @workgroup_size(1)
fn main() {
    let zero = src[0].first;
    out[0] = src[zero].pair.y;
    out[1] = src[zero].inner.direction.z;
    out[2] = src[zero].inner.tail;
    out[3] = src[zero].roomy;
    out[4] = src[zero].after;
    out[5] = src[zero].aligned;
    out[6] = src[zero].triples[zero + 1u].z;
    out[7] = src[zero].last;
    var in_function = src[zero + 1u];
    out[8] = in_function.inner.tail;
    in_private = in_function;
    in_workgroup = in_private;
    out[9] = in_workgroup.triples[zero + 1u][zero + 1u];
    copy = in_workgroup;
}
