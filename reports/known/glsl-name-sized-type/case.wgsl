struct float16_t { bits: u32 }
@group(0) @binding(1) var<storage, read_write> out: float16_t;

@compute @workgroup_size(1)
fn main() {
    let copy = out;
    out.bits = copy.bits + 1u;
}
