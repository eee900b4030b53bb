// feature: subgroups
// input: 3
// expect: 360 1*16
// What holds for any size of subgroup, and whoever is in which.
struct Results { total: atomic<u32>, agree: array<u32, 16> }
@group(0) @binding(0) var<storage> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: Results;

@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(subgroup_invocation_id) seat: u32) {
    let own = lane * src[0];
    let sum = subgroupAdd(own);
    let ballot = countOneBits(subgroupBallot(true));
    var agree = subgroupAdd(1u) == ballot.x + ballot.y + ballot.z + ballot.w;
    agree &= subgroupInclusiveAdd(own) - subgroupExclusiveAdd(own) == own;
    agree &= subgroupShuffle(own, seat) == own;
    agree &= subgroupShuffleXor(seat, 1u) == (seat ^ 1u);
    agree &= subgroupBroadcastFirst(seat) == subgroupMin(seat);
    agree &= subgroupAll(own <= subgroupMax(own));
    out.agree[lane] = u32(agree);
    if seat == 0u {
        atomicAdd(&out.total, sum);
    }
}
