// Tests in `break if` the result of a call that the loop body made.
fn finished() -> bool {
    return true;
}

@compute @workgroup_size(1)
fn main() {
    loop {
        let done = finished();
        continuing {
            break if done;
        }
    }
}
