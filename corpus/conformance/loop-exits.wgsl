// feature: loops
// input: 0 1 3 6
// expect: 9 6 1 0 6 4 12
// Each way to leave a loop or its body, and what `continuing` sees afterwards.
@group(0) @binding(0) var<storage, read> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

fn first_product_above(limit: u32) -> u32 {
    for (var a = 1u; a < 9u; a++) {
        for (var b = 1u; b <= a; b++) {
            if a * b > limit { return a * b; }
        }
    }
    return 0u;
}

@compute @workgroup_size(1)
fn main() {
    var n = 0u;
    loop {
        let step = src[1];
        if n % 2u == 0u { continue; }
        out[0] += n;
        continuing {
            n += step;
            break if n >= src[3];
        }
    }
    out[1] = n;

    // The body runs once before `break if`, and not at all before a `while`.
    loop {
        out[2]++;
        continuing { break if src[0] == 0u; }
    }
    while src[0] != 0u { out[3]++; }

    // `break` leaves the inner loop only, and skips its update.
    for (var outer = 0u; outer < src[2]; outer++) {
        for (var inner = 0u; ; inner++) {
            if inner > outer { break; }
            out[4]++;
        }
    }
    out[5] = first_product_above(src[2]);

    // A loop inside `continuing` may be left with `break`.
    var lap = 0u;
    loop {
        if lap == src[2] { break; }
        continuing {
            lap++;
            for (var extra = 0u; ; extra++) {
                if extra == lap { break; }
                out[6] += 2u;
            }
        }
    }
}
