// feature: points
// draw: points size=2x2
// vertices: -0.5 0.5 5  0.5 -0.5 6
// pixels: 5 77*11 6 77*3
// The back ends give a point its size of one pixel.
struct Point {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) number: u32,
}

@vertex
fn corner(@location(0) at: vec2<f32>, @location(1) number: u32) -> Point {
    return Point(vec4(at, 0.5, 1.0), number);
}

@fragment
fn pixel(in: Point) -> @location(0) u32 {
    return in.number;
}
