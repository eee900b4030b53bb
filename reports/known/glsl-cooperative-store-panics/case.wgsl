enable wgpu_cooperative_matrix;

var<private> g: f32;

@compute @workgroup_size(1, 1, 1)
fn main() {
    coopStore(coopLoadT<coop_mat8x8<f32,C>>((&g), 0u), (&g), 0u);
}

@compute @workgroup_size(1, 1, 1)
fn entry1_() {
}
