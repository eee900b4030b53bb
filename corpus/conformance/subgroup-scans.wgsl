// feature: subgroups
// input: 3
// expect: 1*144
// Each invocation brings a value that follows from its seat, and works out every reduction and scan in a loop.
@group(0) @binding(0) var<storage> step: u32;
@group(0) @binding(1) var<storage, read_write> agree: array<array<u32, 9>, 16>;

fn value_at(seat: u32) -> u32 {
    return (seat * step + 2) % 7 + 9;
}

@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(subgroup_invocation_id) seat: u32, @builtin(subgroup_size) size: u32) {
    let taken = subgroupBallot(true);
    let own = value_at(seat);
    // The sum and the product of the seats before this one, and of all.
    var before = vec2(0u, 1u);
    var total = before;
    var bits = vec3(0xffffffffu, 0u, 0u);
    for (var other = 0u; other < size; other++) {
        if extractBits(taken[other / 32], other % 32, 1) == 1 {
            let value = value_at(other);
            total = vec2(total.x + value, total.y * value);
            before = select(before, total, other < seat);
            bits = vec3(bits.x & value, bits.y | value, bits.z ^ value);
        }
    }
    agree[lane] = array(
        u32(subgroupAdd(own) == total.x),
        u32(subgroupMul(own) == total.y),
        u32(subgroupExclusiveAdd(own) == before.x),
        u32(subgroupExclusiveMul(own) == before.y),
        u32(subgroupInclusiveAdd(own) == before.x + own),
        u32(subgroupInclusiveMul(own) == before.y * own),
        u32(subgroupAnd(own) == bits.x),
        u32(subgroupOr(own) == bits.y),
        u32(subgroupXor(own) == bits.z),
    );
}
