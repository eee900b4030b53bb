// options: (hlsl: (dynamic_storage_offsets: true))
// immediates: 100 7
// input 0.0: 1000 0 0 0
// input 0.1: 1 2 3 4
// workgroups: 1 2 1
// expect 1.0: 1128 1121 1114 1107 1228 1221 1214 1207 2
// Workgroup memory across a barrier, and what moves other bindings: immediates and dynamic offsets.
struct Line { offset: u32, slope: u32 }

var<immediate> line: Line;
@group(0) @binding(0) var<uniform> base: vec4<u32>;
@group(0) @binding(1) var<storage, read> input: array<u32, 4>;
@group(1) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> tile: array<u32, 4>;

@compute @workgroup_size(2, 2)
fn main(
    @builtin(local_invocation_index) index: u32,
    @builtin(workgroup_id) id: vec3<u32>,
    @builtin(num_workgroups) count: vec3<u32>,
) {
    tile[index] += line.slope * input[index];
    workgroupBarrier();
    out[4u * id.y + index] = base.x + line.offset * (id.y + 1u) + tile[3u - index];
    if index + id.y == 0u {
        out[8] = count.y;
    }
}
