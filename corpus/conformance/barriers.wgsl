// feature: barriers
// input: 1 2 3 4 5 6 7 8
// expect: 1 3 6 10 15 21 28 36 0 3 8 15 24 35 48 63 36 28 21 15 10 6 3 1
// A prefix sum in workgroup memory, a uniform load, and an exchange through a storage buffer.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
var<workgroup> sums: array<u32, 8>;

@compute @workgroup_size(2, 2, 2)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(local_invocation_id) id: vec3<u32>) {
    sums[lane] = src[id.x + 2u * id.y + 4u * id.z];
    for (var distance = 1u; distance < 8u; distance *= 2u) {
        workgroupBarrier();
        var earlier = 0u;
        if lane >= distance { earlier = sums[lane - distance]; }
        workgroupBarrier();
        sums[lane] += earlier;
    }
    let total = workgroupUniformLoad(&sums[7]);
    out[lane] = sums[lane];
    out[8u + lane] = (lane + 1u) * (lane + 1u) + 35u - total;
    storageBarrier();
    out[16u + lane] = out[7u - lane];
}
