// `break if` tests the result of a call in the loop's body.
fn is_done() -> bool {
    return true;
}

@compute @workgroup_size(1)
fn main() {
    loop {
        let done = is_done();
        continuing {
            break if done;
        }
    }
}
