// options: (glsl: (version: Core(430)))
enable draw_index;

@vertex
fn main(@builtin(draw_index) draw: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(draw));
}
