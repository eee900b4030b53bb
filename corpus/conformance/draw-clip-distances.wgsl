// feature: clip-distances
// draw: triangles size=2x2
// pixels: 1 77*3  77*4  1 77*3  77*4
// The second plane cuts off the right half of the target.
enable clip_distances;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @builtin(clip_distances) distances: array<f32, 2>,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    var corners = array(vec2(-1.0, 1.0), vec2(1.0, 0.75), vec2(-0.625, -1.0));
    let at = corners[index];
    return Corner(vec4(at, 0.5, 1.0), array(1.0, -at.x));
}

@fragment
fn pixel() -> @location(0) i32 {
    return 1;
}
