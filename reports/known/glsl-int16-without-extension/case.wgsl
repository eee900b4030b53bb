enable wgpu_int16;

@compute @workgroup_size(1)
fn main() {
    var x = u16(1);
}
