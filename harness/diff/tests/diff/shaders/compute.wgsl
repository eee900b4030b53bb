enable f16;

struct Pair { a: i32, b: vec2<u32> }
struct Columns { m: mat3x2<f32>, scale: f32 }

@group(0) @binding(0) var<storage, read_write> words: array<i32>;
@group(0) @binding(1) var<uniform> columns: Columns;
@group(0) @binding(2) var colour: texture_2d<f32>;
@group(0) @binding(3) var single: texture_storage_2d<r32float, read>;
@group(0) @binding(4) var plain: sampler;

fn halve(a: i32, b: i32) -> i32 {
    return a / b + abs(-a);
}

fn spread(a: u32, b: u32) -> array<u32, 2> {
    return array(a / b, extractBits(a, b, 3u));
}

@compute @workgroup_size(1)
fn main() {
    var pair = Pair(halve(words[0], words[1]), vec2(arrayLength(&words)));
    var zeros = array<Pair, 2>();
    let whole = columns;
    var sum = whole.scale + columns.m[pair.a].x + columns.m[0].y;
    for (var i = 0u; i < textureDimensions(colour).x; i++) {
        switch i {
            case 1u: { sum *= textureLoad(single, vec2(i)).x; }
            default: { sum -= textureSampleBaseClampToEdge(colour, plain, vec2(sum)).y; }
        }
    }
    sum += f32(bitcast<vec2<f16>>(words[3]).x);
    words[2] = i32(sum) % dot(vec2(pair.a), vec2(zeros[1].a, 5)) + i32(spread(pair.b.x, 7u)[1]);
}
