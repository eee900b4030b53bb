// Has a cooperative matrix and an atomic.
enable wgpu_cooperative_matrix;

@group(0) @binding(0) var<storage, read_write> count: atomic<u32>;

@compute @workgroup_size(1)
fn main() {
    var tile: coop_mat8x8<f32, A>;
    tile = coop_mat8x8<f32, A>();
    let old = atomicExchange(&count, 0u);
}
