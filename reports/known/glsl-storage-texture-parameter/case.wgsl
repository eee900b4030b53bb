@group(0) @binding(0) var t: texture_storage_2d<r32uint, read>;

fn put(into: texture_storage_2d<r32uint, read>) {
    let size = textureDimensions(into);
}

@compute @workgroup_size(1)
fn main() {
    put(t);
}
