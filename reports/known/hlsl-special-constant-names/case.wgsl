// Has the name of the struct of special constants.
struct NagaConstants { scale: f32 }

@compute @workgroup_size(1)
fn main() {
    var constants: NagaConstants;
}
