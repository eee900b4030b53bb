//! Inputs for a shader that somebody wrote.

use naga::ImageDimension;
use naga_smith::{Dispatch, Resource, seeded_inputs, seeded_overrides};

use crate::validate;

fn inputs(source: &str, bytes: &[u8]) -> Option<Dispatch> {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    seeded_inputs(&module, &validate(&module), 0, bytes)
}

const KERNEL: &str = "
    struct List { scale: f32, items: array<vec3<u32>> }
    @group(0) @binding(0) var<storage, read_write> list: List;
    @group(0) @binding(1) var unused: sampler;
    @group(1) @binding(4) var atlas: texture_3d<u32>;
    var<immediate> shift: vec2<u32>;
    @compute @workgroup_size(1)
    fn main() { list.items[shift.x] = textureDimensions(atlas); }";

#[test]
fn each_binding_in_use_is_filled() {
    let dispatch = inputs(KERNEL, b"a").unwrap();
    let resources: Vec<_> = dispatch.resources.values().collect();
    let [Resource::Buffer(list), Resource::Texture(atlas)] = resources[..] else {
        panic!("{resources:?}")
    };
    assert_eq!(list.len(), 16 + 16 * 16);
    let scale = f32::from_le_bytes(list[..4].try_into().unwrap());
    assert!(scale.abs() <= 8.0 && (scale * 2.0).fract() == 0.0);
    assert_eq!(Some(atlas.texels.len()), atlas.byte_size(ImageDimension::D3));
    assert_eq!(dispatch.immediates.len(), 8);
}

#[test]
fn the_bytes_decide_the_contents() {
    assert_eq!(inputs(KERNEL, b"a"), inputs(KERNEL, b"a"));
    assert_ne!(inputs(KERNEL, b"a"), inputs(KERNEL, b"b"));
}

#[test]
fn what_cannot_be_dispatched_gets_no_inputs() {
    assert_eq!(inputs("@fragment fn main() {}", b""), None);
    let huge = "@group(0) @binding(0) var<storage, read_write> words: array<u32, 100000000>;
        @compute @workgroup_size(1) fn main() { words[0] = 1u; }";
    assert_eq!(inputs(huge, b""), None);
}

#[test]
fn only_overrides_without_a_default_get_a_value() {
    let source = "@id(7) override a: u32; override b: f32; override c = 1;";
    let values = seeded_overrides(&naga::front::wgsl::parse_str(source).unwrap());
    assert_eq!(values.keys().collect::<Vec<_>>(), ["7", "b"]);
}
