// verdict: accepted
fn f(done: bool) -> i32 {
    loop {
        if done { return 1; }
    }
}
