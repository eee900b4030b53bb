// feature: switch
// input: 0 1 2 3 4 5 6 0x80000000
// expect: 19 29 29 3 49 59 7 89
// expect: 1 10
// `break` leaves the switch alone; `continue` and `return` leave what is around it too.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

fn walk(selector: u32) -> u32 {
    var trace = 0u;
    for (var lap = 0u; lap < 1u; lap++) {
        switch bitcast<i32>(selector) {
            case 0: { trace = 1u; }
            case 1, 2: { trace = 2u; }
            case 3: {
                trace = 3u;
                continue;
            }
            default: { trace = 5u; }
            case 4: {
                trace = 4u;
                if selector == 4u { break; }
                trace = 0u;
            }
            case 6: { return 7u; }
            case -2147483647 - 1: { trace = 8u; }
        }
        trace = trace * 10u + 9u;
    }
    return trace;
}

@compute @workgroup_size(1)
fn main() {
    for (var row = 0u; row < 8u; row++) {
        out[row] = walk(src[row]);
    }
    for (var lap = 0u; lap < src[4]; lap++) {
        // A switch with only a default, around one that continues the loop.
        switch lap {
            default: {
                switch lap {
                    case 0u, 2u: { continue; }
                    case 1u, default: {}
                }
                if lap == 1u { break; }
                out[8] += 1u;
            }
        }
        out[9] += 5u;
    }
}
