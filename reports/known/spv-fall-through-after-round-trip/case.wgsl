// A shared case ends in a switch that only continues the loop.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
    for (var turn = 0u; turn < 2u; turn++) {
        switch src[0] {
            case 3u, default: {
                switch src[1] {
                    default: { continue; }
                }
            }
        }
        break;
    }
    out[0] = 1u;
}
