// input: 2
// input 0.1: 0
// expect: 1
@group(0) @binding(0) var<storage> src: u32;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    for (var lap = 0u; lap < src; lap++) {
        switch lap {
            default: {
                switch lap {
                    case 0u: { continue; }
                    default: {}
                }
                out += 1u;
            }
        }
    }
}
