// draw: triangles size=4x4
// The value is 0 at every corner, and the second plane cuts the triangle.
enable clip_distances;

struct Corner {
    @location(4) @interpolate(linear) value: f32,
    @builtin(clip_distances) distances: array<f32, 2>,
    @builtin(position) position: vec4<f32>,
}

@group(0) @binding(1) var<storage, read_write> seen: f32;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    var distances = array(1.0, -7.5, 0.0);
    var positions = array(vec4(0.0, 0.0, 0.0, 2.0), vec4(1.0), vec4(3.375, 1.0, 0.0, 1.0));
    return Corner(0.0, array(0.0, distances[index]), positions[index]);
}

@fragment
fn pixel(@location(4) @interpolate(linear) value: f32) {
    seen = value;
}
