// feature: zero-initialisation
// input: 7
// workgroups: 3 1 1
// expect: 1*12
// Workgroup memory of every kind starts as zero, in each workgroup, whatever the last one left.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

struct Mixed { flag: bool, count: atomic<u32>, cells: array<vec3<i32>, 3>, grid: mat3x2<f32> }

var<workgroup> scalar: u32;
var<workgroup> mixed: Mixed;
var<workgroup> counters: array<array<atomic<i32>, 2>, 4>;
var<workgroup> long: array<f32, 300>;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    var zero = scalar == 0u && !mixed.flag && atomicLoad(&mixed.count) == 0u;
    zero &= all(mixed.cells[2] == vec3(0)) && all(mixed.grid[2] == vec2(0.0));
    zero &= atomicLoad(&counters[lane][1]) == 0 && long[299u - lane] == 0.0;
    out[id.x] = u32(zero);
    workgroupBarrier();
    atomicAdd(&mixed.count, src[0]);
    atomicStore(&counters[lane][1], 5);
    long[299u - lane] = f32(src[0]);
    if lane == 0u {
        scalar = src[0];
        mixed.flag = true;
        mixed.cells[2] = vec3(1);
        mixed.grid[2] = vec2(1.0);
    }
}
