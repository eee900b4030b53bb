// draw: triangles size=2x2
// pixels: 1 77*3  77*4  3 77*3  77*4
// depths: 0.25 0.375 0.75 0.375
// expect 0.0: 11 10 11 0
// A fragment that a callee discards leaves no colour, no depth and no later store.
@group(0) @binding(0) var<storage, read_write> marks: array<u32, 4>;

struct Fragment {
    @builtin(frag_depth) depth: f32,
    @location(0) number: u32,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    var corners = array(vec2(-1.0, 1.0), vec2(1.0, 0.5), vec2(-0.5, -1.0));
    return vec4(corners[index], 0.5, 1.0);
}

fn discard_if(unwanted: bool) {
    if unwanted {
        discard;
    }
}

@fragment
fn pixel(@builtin(position) position: vec4<f32>) -> Fragment {
    let index = u32(position.x) + 2u * u32(position.y);
    marks[index] = 10u;
    discard_if(index == 1u);
    marks[index] = 11u;
    return Fragment(f32(index + 1u) / 4.0, index + 1u);
}
