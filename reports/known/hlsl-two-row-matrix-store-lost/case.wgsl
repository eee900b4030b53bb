// input: 6
// expect: 6
struct Pose { basis: mat2x2<f32> }

@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    var pose: Pose;
    pose.basis = mat2x2(f32(src[0]), 0.0, 0.0, 0.0);
    out[0] = u32(pose.basis[0].x);
}
