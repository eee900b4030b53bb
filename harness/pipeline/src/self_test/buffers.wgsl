// input 0.3: 10 20 30 40
// input 0.7: 1 2 3 4 5
// input 2.1: 100 200 300
// workgroups: 3 2 1
// expect 2.1: 101 200 300
// expect 2.5: 25 5 3 7 3 2 1
// Each kind of buffer, in sparse groups and bindings, declared out of order.
@group(2) @binding(5) var<storage, read_write> out: array<u32>;
@group(0) @binding(7) var<storage, read> input: array<u32>;
@group(2) @binding(1) var<storage, read_write> both: array<u32>;
@group(0) @binding(3) var<uniform> settings: vec4<u32>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(num_workgroups) count: vec3<u32>) {
    if all(id == vec3(2u, 1u, 0u)) {
        both[0] += input[0];
        out[0] = settings.y + input[4];
        out[1] = arrayLength(&input);
        out[2] = arrayLength(&both);
        out[3] = arrayLength(&out);
        out[4] = count.x;
        out[5] = count.y;
        out[6] = count.z;
    }
}
