// input: 1.0
// expect: 0
// Selects the integer 0 over one that has the bits of -1.0.
@group(0) @binding(0) var<storage, read> src: f32;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    out = select(0u, 0xbf800000u, src == 0.0);
}
