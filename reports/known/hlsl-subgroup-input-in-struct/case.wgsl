// The built-in is a member, and not an argument.
struct Input { @builtin(subgroup_size) size: u32 }

@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main(input: Input) {
    out[0] = min(input.size, 1u);
}
