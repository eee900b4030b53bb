// Reads a mat2x2 from a binding array of uniform buffers.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var<uniform> lenses: binding_array<Lens, 2>;

struct Lens { warp: mat2x2<f32> }

@compute @workgroup_size(1)
fn main() {
    out[0] = u32(lenses[0].warp[0].x);
}
