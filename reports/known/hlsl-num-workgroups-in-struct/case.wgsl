// expect: 1
// Passes on the struct that holds the built-in.
struct Input { @builtin(num_workgroups) count: vec3<u32> }

@group(0) @binding(1) var<storage, read_write> out: u32;

fn columns(input: Input) -> u32 {
    return input.count.x;
}

@compute @workgroup_size(1)
fn main(input: Input) {
    out = columns(input);
}
