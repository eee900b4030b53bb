// Stores a whole buffer of an array of buffers.
enable wgpu_binding_array;

struct Cell { value: u32 }

@group(0) @binding(0) var<storage, read_write> cells: binding_array<Cell, 2>;

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) index: u32) {
    cells[index] = Cell(1u);
}
