// input: 0
@group(0) @binding(0) var<storage, read_write> out: u32;
var<private> basis: mat3x2<f32>;

fn ignore(axis: ptr<function, vec3<f32>>, matrix: ptr<private, mat3x2<f32>>) {}

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) index: u32, @builtin(workgroup_id) group: vec3<u32>) {
    var axis: vec3<f32>;
    storageBarrier();
    loop {
        if 0u >= group.x / index { break; }
        ignore(&axis, &basis);
        out = 0u;
    }
}
