// options: (bounds_checks: (binding_array: ReadZeroSkipWrite))
// Every other policy is `Restrict`.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read> page: u32;
@group(0) @binding(1) var<storage, read_write> out: vec2<u32>;
@group(0) @binding(2) var pages: binding_array<texture_2d<f32>, 2>;

@compute @workgroup_size(1)
fn main() {
    let texture = pages[page];
    out = textureDimensions(texture);
}
