// feature: textures
// input: 0.25 0.75
// texture 0.2: Rg16Float 2x2x1 levels=2 samples=1
// input 0.2: 0x3c00 0x4000 0x4200 0x4400 0x4500
// sampler 0.3: repeat
// sampler 0.4: linear repeat
// expect: 2.0 3.0 4.0 5.0 3.0 4.0 2.0 1.0 2.5 1.0
// A texture of 1, 2, 3 and 4 above a level of 5: address modes, offsets, gathers and filtering.
@group(0) @binding(0) var<storage> src: array<f32>;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var nearest: sampler;
@group(0) @binding(4) var filtering: sampler;

@compute @workgroup_size(1)
fn main() {
    let low = src[0];
    let high = src[1];
    out[0] = textureSampleLevel(image, nearest, vec2(high, low), 0.0).r;
    out[1] = textureSampleLevel(image, nearest, vec2(low + 1.0, -low), 0.0).r;
    out[2] = textureSampleLevel(image, nearest, vec2(low), 0.0, vec2(1, -1)).r;
    out[3] = textureSampleLevel(image, nearest, vec2(low), low + high).r;
    let gathered = textureGather(0, image, nearest, vec2(2.0 * low));
    for (var corner = 0; corner < 4; corner++) {
        out[4 + corner] = gathered[corner];
    }
    out[8] = textureSampleLevel(image, filtering, vec2(2.0 * low), 0.0).r;
    out[9] = textureSampleBaseClampToEdge(image, filtering, vec2(-low)).r;
}
