// Has a subgroup barrier.
@compute @workgroup_size(1)
fn main() {
    subgroupBarrier();
}
