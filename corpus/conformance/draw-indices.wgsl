// feature: vertex-inputs
// options: (msl: (vertex_pulling: []))
// draw: triangles vertices=2..5 instances=3..5 size=2x1
// attributes 0: stride=4 step=instance 4=uint8x2+2
// vertices 0: 0 0 0 0x06050000 0x08070000
// pixels: 23 0 5 6  24 1 7 8
// Each instance covers one pixel, and the second is mirrored. The indices count from their first values.
struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) seen: vec3<u32>,
}

@vertex
fn corner(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) instance: u32,
    @location(4) pair: vec2<u32>,
) -> Varyings {
    var corners = array(vec2(-1.0, 1.0), vec2(0.0, 0.0), vec2(-1.0, -1.0));
    let side = vec2(select(1.0, -1.0, instance == 4u), 1.0);
    let position = vec4(corners[(vertex - 2u) % 3u] * side, 0.5, 1.0);
    return Varyings(position, vec3(10u * vertex + instance, pair));
}

@fragment
fn pixel(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4<u32> {
    return vec4(in.seen.x, u32(front), in.seen.yz);
}
