// input 0.1: 0*4
struct S {
    m: u32,
    m_1: vec2<u32>,
}

@group(0) @binding(1)
var<storage, read_write> g: S;

@compute @workgroup_size(1, 1, 1)
fn main(@builtin(local_invocation_index) p: u32) {
    loop {
        switch 0u {
            case 0u: {
                switch p {
                    case 3u: {
                        g.m = 0u;
                    }
                    default: {
                        continue;
                    }
                }
            }
            default: {
            }
        }
        continuing {
            g.m_1 = vec2(1u);
            break if true;
        }
    }
}
