// Indexes the value, and not the variable.
struct Poses { bases: array<mat2x2<f32>, 2> }

@compute @workgroup_size(1)
fn main() {
    var poses: Poses;
    let copy = poses;
    let first = copy.bases[0];
}
