// entry: main
@fragment @early_depth_test(force)
fn main() {
    discard;
}
