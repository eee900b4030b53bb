// options: (msl: (version: (4, 0)))
// Reads a per-vertex input that is a member of the argument.
enable wgpu_per_vertex;

struct Corners { @location(0) @interpolate(per_vertex) heights: array<f32, 3> }

@fragment
fn shade(corners: Corners) -> @location(0) f32 {
    return corners.heights[0];
}
