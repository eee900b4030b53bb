struct S {
    m: u32,
}

fn f() -> S {
    return S();
}

@compute @workgroup_size(1, 1, 1)
fn main() {
    loop {
        let _e0 = f();
        continuing {
            let t = _e0.m;
            break if false;
        }
    }
}
