use naga::StorageFormat;
use naga::proc::BoundsCheckPolicy;
use naga_interp::{Compare, Hazard, Resource, Sampler, Texture};

use crate::{OPEN, Shader, binding};

fn texture(format: StorageFormat, size: [u32; 3], texels: &[u8]) -> Resource<'_> {
    Resource::Texture(Texture { format, size, levels: 1, samples: 1, texels })
}

#[test]
fn a_load_out_of_bounds_follows_the_policy() {
    let mut shader = Shader {
        declarations: "@group(0) @binding(2) var image: texture_2d<u32>;",
        resources: &[texture(StorageFormat::R8Uint, [2, 2, 1], &[1, 2, 3, 4])],
        ..Shader::new(
            "let texel = textureLoad(image, vec2(src[2], 1), 0); out[0] = texel.r; out[1] = texel.a;",
        )
    };
    shader.gives(&["3 to 4", "1"], &[]);
    shader.options.bounds_checks.image_load = BoundsCheckPolicy::ReadZeroSkipWrite;
    shader.gives(&["0", "0"], &[]);
    shader.options.bounds_checks.image_load = BoundsCheckPolicy::Unchecked;
    shader.gives(&[OPEN, OPEN], &[Hazard::OutOfBounds]);
}

#[test]
fn a_store_is_encoded_by_channel_and_dropped_out_of_bounds() {
    let shader = Shader {
        declarations: "@group(0) @binding(2) var image: texture_storage_2d<bgra8unorm, write>;",
        resources: &[texture(StorageFormat::Bgra8Unorm, [2, 1, 1], &[9; 8])],
        invocations: 2,
        ..Shader::new("textureStore(image, vec2(lane + 1, 0), vec4(2.0, 0.5, 0.2, -1.0));")
    };
    let outcome = shader.try_run().unwrap();
    let image = &outcome.outputs[&binding(2)];
    let shown: Vec<_> = image.fields().iter().map(|field| field.show_accepted()).collect();
    assert_eq!(shown, ["9", "9", "9", "9", "51", "127 to 128", "255", "0"]);
    assert_eq!(image.path(4), "image[1, 0, 0].b");
}

#[test]
fn a_direction_picks_a_face_of_a_cube_and_compares_its_depth() {
    let depths = [0, 0, 0, 0, 0, 0, 0, 0x80, 0, 0, 0, 0];
    let sampler = Sampler { compare: Some(Compare::Less), ..Sampler::default() };
    let body = "let down = vec3(0.1, -1.0, 0.2);
        out[0] = textureSampleCompareLevel(depth, less, down, 0.25);
        out[1] = textureSampleCompareLevel(depth, less, down, 0.75);
        out[2] = textureSampleCompareLevel(depth, less, -down, 0.25);
        out[3] = textureSampleCompareLevel(depth, less, vec3(1.0), 0.25);";
    let shader = Shader {
        declarations: "@group(0) @binding(2) var depth: texture_depth_cube;
            @group(0) @binding(3) var less: sampler_comparison;",
        element: "f32",
        resources: &[
            texture(StorageFormat::R16Unorm, [1, 1, 6], &depths),
            Resource::Sampler(sampler),
        ],
        ..Shader::new(body)
    };
    shader.gives(&["1.0", "0.0", "0.0", OPEN], &[]);
}
