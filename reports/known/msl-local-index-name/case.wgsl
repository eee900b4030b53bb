// input: 5
// expect: 5
// Gives the local index, a member of the argument, the name of a global.
@group(0) @binding(0) var<storage, read> index: u32;
@group(0) @binding(1) var<storage, read_write> out: u32;

struct Ids { @builtin(local_invocation_index) index: u32 }

var<workgroup> total: u32;

@compute @workgroup_size(1)
fn main(ids: Ids) {
    out = total + index + ids.index;
}
