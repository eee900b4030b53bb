struct Light { colour: vec3<f32>, power: f32, mask: vec4<u32> }
struct Scene { lights: array<Light, 4>, view: mat4x4<f32>, count: u32 }
struct Varyings { @builtin(position) position: vec4<f32>, @location(0) uv: vec2<f32> }

override exposure: f32 = 1.5;
const STEPS = vec2(3u, 5u);

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var filtering: sampler;
var<private> seen: u32 = 1u;

fn weigh(light: Light, total: ptr<function, vec3<f32>>) -> f32 {
    if light.power < 0.0 {
        return 0.0;
    }
    seen += countOneBits(light.mask + STEPS.xyxy).y;
    *total += light.colour * light.power;
    return light.power;
}

@vertex
fn place(@location(0) at: vec3<f32>) -> Varyings {
    return Varyings(scene.view * vec4(at, 1.0), at.xy);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4<f32> {
    var total = textureSample(albedo, filtering, in.uv).rgb;
    for (var i = 0u; i < scene.count; i++) {
        switch i % 3u {
            case 0u: { continue; }
            default: { total.x += weigh(scene.lights[i], &total); }
        }
    }
    return vec4(total * exposure, f32(seen));
}
