// feature: derivatives
// draw: triangles size=2x2
// pixels 0: 3.0 10.0 13.0 0.375  3.0 12.0 15.0 0.375  5.0 10.0 15.0 0.375
// pixels 1: 3.0 -10.0 13.0 0.375  3.0 -10.0 13.0 0.375  3.0 -10.0 13.0 0.375
// pixels 2: 3.0 -10.0 13.0 0.375  3.0 -10.0 13.0 0.375  3.0 -10.0 13.0 0.375
// Fine derivatives of 3x + 10y + 2xy differ by row and column. The fourth pixel is only a helper.
struct Slopes {
    @location(0) fine: vec3<f32>,
    @location(1) coarse: vec3<f32>,
    @location(2) either: vec3<f32>,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    var corners = array(vec2(-1.0, 1.0), vec2(1.0, 0.5), vec2(-0.5, -1.0));
    return vec4(corners[index], 0.5, 1.0);
}

@fragment
fn pixel(@builtin(position) position: vec4<f32>) -> Slopes {
    let at = floor(position.xy);
    let curved = 3.0 * at.x + 10.0 * at.y + 2.0 * at.x * at.y;
    let plane = 3.0 * at.x - 10.0 * at.y;
    return Slopes(
        vec3(dpdxFine(curved), dpdyFine(curved), fwidthFine(curved)),
        vec3(dpdxCoarse(plane), dpdyCoarse(plane), fwidthCoarse(plane)),
        vec3(dpdx(plane), dpdy(plane), fwidth(plane)),
    );
}
