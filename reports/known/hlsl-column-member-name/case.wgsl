// The namer drops the final underscore, and so calls the second member `m_1`.
struct Pose { m: mat2x2<f32>, m_: f32 }

@compute @workgroup_size(1)
fn main() {
    var pose: Pose;
}
