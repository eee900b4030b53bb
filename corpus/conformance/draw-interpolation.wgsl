// feature: varyings
// draw: triangles size=2x2
// vertices: -1.0 1.0 0.25 1.0  1.0
// vertices: 2.0 1.0 1.0 2.0  5.0
// vertices: -2.0 -4.0 3.0 4.0  9.0
// pixels: 2.066667 3.4 1.0 0.75
// pixels: 3.742857 4.466667 1.0 0.583333
// pixels: 4.84 7.133333 1.0 0.416667
// pixels: 0.375*4
// depths: 0.4 0.466667 0.633333 0.375
// One value in three interpolations, where `w` differs at each corner. The stages order their
// values differently, and the fragment stage leaves one unread.
struct Varyings {
    @location(5) @interpolate(flat) first: f32,
    @location(0) unread: vec3<f32>,
    @builtin(position) position: vec4<f32>,
    @location(3) @interpolate(linear) on_screen: f32,
    @location(2) in_depth: f32,
}

@vertex
fn corner(@location(0) position: vec4<f32>, @location(1) value: f32) -> Varyings {
    return Varyings(value, vec3(-value), position, value, value);
}

@fragment
fn pixel(
    @location(2) in_depth: f32,
    @location(5) @interpolate(flat) first: f32,
    @builtin(position) position: vec4<f32>,
    @location(3) @interpolate(linear) on_screen: f32,
) -> @location(0) vec4<f32> {
    return vec4(in_depth, on_screen, first, position.w);
}
