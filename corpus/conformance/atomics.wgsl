// feature: atomics
// input: 5
// workgroups: 2 1 1
// expect: 120 -120 -8 15 0xffff 0xffff0000 16 28 28 5 7 1 0 9
// Atomics whose result does not depend on the order, and the values that one invocation gets back.
struct Totals {
    sum: atomic<u32>,
    difference: atomic<i32>,
    least: atomic<i32>,
    most: atomic<u32>,
    any_bits: atomic<u32>,
    flipped: atomic<u32>,
    count: atomic<u32>,
    per_group: array<u32, 2>,
    returned: array<u32, 5>,
}
@group(0) @binding(0) var<storage> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: Totals;
var<workgroup> in_group: atomic<u32>;
var<workgroup> alone: atomic<u32>;

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    atomicAdd(&out.sum, id.x);
    atomicSub(&out.difference, i32(id.x));
    atomicMin(&out.least, i32(id.x) - 8);
    atomicMax(&out.most, id.x);
    atomicOr(&out.any_bits, 1u << id.x);
    atomicXor(&out.flipped, 0x10000u << id.x);
    atomicAdd(&out.count, 1u);
    atomicAdd(&in_group, lane);
    workgroupBarrier();
    if lane == 0u {
        out.per_group[id.x / 8u] = atomicLoad(&in_group);
    }
    if id.x == 0u {
        atomicStore(&alone, src[0]);
        out.returned[0] = atomicExchange(&alone, 15u);
        atomicAnd(&alone, 0x17u);
        let refused = atomicCompareExchangeWeak(&alone, 6u, 1u);
        out.returned[1] = refused.old_value;
        out.returned[3] = u32(refused.exchanged);
        // A weak exchange may fail for no reason.
        while !atomicCompareExchangeWeak(&alone, 7u, 9u).exchanged {}
        out.returned[2] = 1u;
        out.returned[4] = atomicLoad(&alone);
    }
}
