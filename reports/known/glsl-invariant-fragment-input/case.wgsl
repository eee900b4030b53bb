// options: (glsl: (version: Core(450)))
@fragment
fn main(@builtin(position) @invariant at: vec4<f32>) -> @location(0) vec4<f32> {
    return at;
}
