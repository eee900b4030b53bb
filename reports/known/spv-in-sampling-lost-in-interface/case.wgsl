// spelling: 1
// draw: triangles stage=corner vertices=0..3 instances=0..1 size=1x1 samples=1
// entry: pixel
struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(perspective, centroid) shade: f32,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    return Corner(vec4(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.5, 1.0), 1.0);
}

@fragment
fn pixel(in: Corner) -> @location(0) f32 {
    return in.shade;
}
