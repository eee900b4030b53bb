// Builds an array of the outer struct.
struct Inner { basis: mat4x4<f32>, a: i32 }
struct Outer { inner: Inner, b: i32 }

@compute @workgroup_size(1)
fn main() {
    let items = array(Outer());
}
