// options: (glsl: (version: Core(430)))
@fragment
fn main(@builtin(barycentric) weights: vec3<f32>) -> @location(0) f32 {
    return weights.x;
}
