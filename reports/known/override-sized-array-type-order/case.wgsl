// override count: 6
// Initialises a vector after an array that an override sizes.
override count: u32 = 2;
var<workgroup> words: array<u32, count>;
var<private> pair = vec2(1, 2);

@compute @workgroup_size(1)
fn main() {
    words[0] = u32(pair.y);
}
