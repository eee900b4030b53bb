// input: 7
// expect: 7
// Prints a format that holds a line break.
enable wgpu_debug_printf;

@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    debugPrintf("one
    two");
    out[0] = src[0];
}
