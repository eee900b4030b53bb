// Asks for std140 conversions that call each other, for column getters of two types, and for every
// accessor of a struct's two-row matrix.
struct Pair {
    narrow: mat2x2<f32>,
    wide: mat4x2<f32>,
}

struct Nest {
    pairs: array<Pair, 2>,
    index: u32,
}

@group(0) @binding(0) var<uniform> nest: Nest;
@group(0) @binding(1) var<storage, read_write> columns: array<vec2<f32>, 4>;

@compute @workgroup_size(1)
fn main() {
    let whole = nest;
    let index = whole.index & 1u;
    columns[0] = nest.pairs[0].narrow[index];
    columns[1] = nest.pairs[1].wide[index];

    var pair = whole.pairs[1];
    pair.narrow = whole.pairs[0].narrow;
    pair.wide[index] = columns[0];
    pair.wide[index + 2u][index] = 1.0;
    columns[2] = pair.narrow[0] + pair.wide[1];
    columns[3] = pair.wide[3];
}
