// texture 0.3: R32Uint 4x4x1 levels=1 samples=1
// input 0.3: 0*16
@group(0) @binding(3)
var g: texture_storage_2d<r32uint,atomic>;

fn f(p: texture_storage_2d<r32uint,atomic>) {
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    f(g);
}
