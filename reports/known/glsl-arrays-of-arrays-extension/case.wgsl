// options: (glsl: (version: Core(420)))

@compute @workgroup_size(1)
fn main() {
    var x: array<array<u32, 2>, 2>;
}
