// feature: overrides
// override width: 3
// override 7: -2
// override chosen: 1
// input: 10
// expect: 5 6 7 -4 1 0x40200000
// Overrides by name and by id, defaults that depend on them, and sizes that do.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

override width: u32;
@id(7) override shift: i32 = 100;
override chosen = false;
override doubled = shift * 2;
override scale = 1.25;
var<workgroup> cells: array<u32, width>;

@compute @workgroup_size(width)
fn main(@builtin(local_invocation_index) lane: u32) {
    cells[lane] = src[0] - lane - width;
    workgroupBarrier();
    out[lane] = cells[width - 1u - lane];
    if lane == 0u {
        out[3] = bitcast<u32>(doubled);
        out[4] = u32(chosen);
        out[5] = bitcast<u32>(scale * 2.0);
    }
}
