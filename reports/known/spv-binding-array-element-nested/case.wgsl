// Uses one struct in a binding array and inside another buffer.
enable wgpu_binding_array;
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
@group(0) @binding(2) var<storage> many: binding_array<Cell, 2>;
@group(0) @binding(3) var<storage> one: Holder;

struct Cell { word: u32 }
struct Holder { cell: Cell }

@compute @workgroup_size(1)
fn main() {
    out[0] = many[0].word + one.cell.word;
}
