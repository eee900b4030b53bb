// The first member has the name of the second one's type.
struct light { power: u32 }
struct Scene { light: light, sun: light }

@group(0) @binding(0) var<storage, read> scene: Scene;
@group(0) @binding(1) var<storage, read_write> out: u32;

@compute @workgroup_size(1)
fn main() {
    let copy = scene;
    out = copy.sun.power;
}
