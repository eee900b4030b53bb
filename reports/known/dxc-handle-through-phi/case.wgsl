// options: (hlsl: (shader_model: (6, 3)))
// Reads one buffer twice, on a path that a `continue` goes round.
@group(0) @binding(0) var<storage, read> src: vec4<u32>;
@group(0) @binding(1) var<storage, read_write> out: vec4<u32>;
@group(0) @binding(2) var<storage, read> skip: u32;

@compute @workgroup_size(1)
fn main() {
    let idle = skip != 0u;
    var turns = 0u;
    loop {
        turns += 1u;
        if idle { continue; }
        if src.x != 0u {
            out = src;
            return;
        }
        continuing { break if turns != 0u; }
    }
}
