// options: (bounds_checks: (binding_array: ReadZeroSkipWrite, buffer: ReadZeroSkipWrite))
// Writes to one of an array of buffers of fixed size.
enable wgpu_binding_array;

struct Cell { value: u32 }

@group(0) @binding(0) var<storage, read_write> cells: binding_array<Cell>;

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) index: u32) {
    cells[index].value = 1u;
}
