enable wgpu_cooperative_matrix;

@group(1) @binding(0)
@coherent var<storage, read_write> g: array<u32, 1>;

@compute @workgroup_size(1, 1, 1)
fn main() {
    var v: coop_mat8x8<f32,C>;

    let t = (&g[0]);
    v = coop_mat8x8<f32,C>();
}
