// input: 1.0 2.0 3.0 4.0 0
// expect: 3
// Reads a mat2x2 member of a struct that ends in a runtime array.
struct Scene { basis: mat2x2<f32>, rest: array<u32> }

@group(0) @binding(0) var<storage, read> scene: Scene;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(scene.basis[1].x);
}
