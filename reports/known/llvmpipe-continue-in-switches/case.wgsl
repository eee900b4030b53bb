// input: 0
// input 2.0: 0
@group(0) @binding(0)
var<storage> g: u32;
@group(2) @binding(0)
var<storage> g_1: u32;

@compute @workgroup_size(1, 1, 1)
fn main() {
    loop {
        let _e1 = g;
        switch (_e1 & 0u) {
            default: {
                switch 1u {
                    default: {
                        let _e6 = g_1;
                        if bool(_e6) {
                            continue;
                        }
                    }
                    case 0u: {
                    }
                }
            }
            case 0u: {
            }
        }
        break;
    }
}
