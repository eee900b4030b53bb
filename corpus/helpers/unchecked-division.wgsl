// options: (int_div_checks: false)
// input: 7 2
// expect: 3 1
// Without division checks SPIR-V still asks for the helper of signed `%`, and MSL for none.
@group(0) @binding(0) var<storage> operands: array<i32, 2>;
@group(0) @binding(1) var<storage, read_write> results: array<i32, 2>;

@compute @workgroup_size(1)
fn main() {
    results[0] = operands[0] / operands[1];
    results[1] = operands[0] % operands[1];
}
