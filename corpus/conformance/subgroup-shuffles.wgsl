// feature: subgroups
// input: 3
// expect: 1*128
// Each invocation brings a value that follows from its seat, so it knows what any seat that is taken must give it.
@group(0) @binding(0) var<storage> step: u32;
@group(0) @binding(1) var<storage, read_write> agree: array<array<u32, 8>, 16>;

var<private> taken: vec4<u32>;

fn is_from(value: u32, seat: u32) -> u32 {
    if seat < 128 && extractBits(taken[seat / 32], seat % 32, 1) == 1 {
        return u32(value == seat * step + 1);
    }
    return 1;
}

@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(subgroup_invocation_id) seat: u32) {
    taken = subgroupBallot(true);
    let own = seat * step + 1;
    agree[lane] = array(
        is_from(subgroupBroadcast(own, 2u), 2),
        is_from(subgroupShuffle(own, seat ^ 3), seat ^ 3),
        is_from(subgroupShuffleUp(own, 1u), seat - 1),
        is_from(subgroupShuffleDown(own, 2u), seat + 2),
        is_from(quadBroadcast(own, 1u), (seat & ~3u) + 1),
        is_from(quadSwapX(own), seat ^ 1),
        is_from(quadSwapY(own), seat ^ 2),
        is_from(quadSwapDiagonal(own), seat ^ 3),
    );
}
