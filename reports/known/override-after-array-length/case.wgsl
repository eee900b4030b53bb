// Uses an override that is declared after an array whose length is computed.
override count = 2u;
var<workgroup> words: array<u32, count * 2>;
override first = 3u;

@compute @workgroup_size(1)
fn main() {
    words[0] = first;
}
