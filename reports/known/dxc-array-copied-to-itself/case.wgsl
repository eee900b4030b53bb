var<private> table: array<vec3<u32>, 5>;

@compute @workgroup_size(1)
fn main() {
    table = table;
}
