// Reads barycentric coordinates that are a member of the argument.
struct Inputs { @builtin(barycentric) weights: vec3<f32> }

@fragment
fn shade(inputs: Inputs) -> @location(0) f32 {
    return inputs.weights.x;
}
