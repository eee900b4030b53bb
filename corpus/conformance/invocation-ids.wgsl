// feature: invocation-ids
// workgroups: 1 3 2
// expect: 0 132 100000 1132 10 132 100010 1132 20 132 100020 1132
// expect: 1000 2132 101000 3132 1010 2132 101010 3132 1020 2132 101020 3132
// expect: 1 132 100001 1132 11 132 100011 1132 21 132 100021 1132
// expect: 1001 2132 101001 3132 1011 2132 101011 3132 1021 2132 101021 3132
// Each invocation writes its other ids as decimal digits, at the place that its global id gives.
@group(0) @binding(1) var<storage, read_write> out: array<vec2<u32>, 24>;

fn digits(id: vec3<u32>) -> u32 {
    return id.x * 100u + id.y * 10u + id.z;
}

@compute @workgroup_size(2, 1, 2)
fn main(
    @builtin(global_invocation_id) global: vec3<u32>,
    @builtin(local_invocation_id) local: vec3<u32>,
    @builtin(local_invocation_index) index: u32,
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
) {
    let place = global.x + 2u * global.y + 6u * global.z;
    out[place] = vec2(digits(local) * 1000u + digits(group), index * 1000u + digits(groups));
}
