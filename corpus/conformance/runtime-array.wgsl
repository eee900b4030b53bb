// feature: struct-layout
// input: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
// expect: 3 4 14 _ 8 9 10 2 4 5 6 77
// The length of a runtime array follows from its offset and stride. A store to a vec3 leaves the
// scalar after it alone.
struct Source { count: u32, triples: array<vec3<u32>> }
struct Packed { direction: vec3<u32>, tail: u32 }
struct Sink { length: u32, first: u32, last: u32, items: array<Packed> }
@group(0) @binding(0) var<storage> src: Source;
@group(0) @binding(1) var<storage, read_write> out: Sink;

@compute @workgroup_size(1)
fn main() {
    out.length = arrayLength(&src.triples);
    out.first = src.triples[src.count].x;
    out.last = src.triples[out.length - 1u].z;
    out.items[0] = Packed(src.triples[1], arrayLength(&out.items));
    out.items[1].tail = 77u;
    out.items[1].direction = src.triples[0];
}
