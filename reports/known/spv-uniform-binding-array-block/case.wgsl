// Reads one uniform buffer of a binding array.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var<uniform> many: binding_array<Cell, 4>;

struct Cell { word: u32 }

@compute @workgroup_size(1)
fn main() {
    out[0] = many[0].word;
}
