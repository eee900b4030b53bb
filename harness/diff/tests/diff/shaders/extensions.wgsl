enable wgpu_ray_query;

@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@group(0) @binding(1) var scene: acceleration_structure;
@group(0) @binding(2) var video: texture_external;

@compute @workgroup_size(64)
fn main() {
    var query: ray_query;
    rayQueryInitialize(&query, scene, RayDesc(0u, 255u, 0.1, 9.0, vec3(0.0), vec3(1.0)));
    rayQueryProceed(&query);
    data[0] = rayQueryGetCommittedIntersection(&query).t;
    data[1] = textureLoad(video, textureDimensions(video) - 1u).x;
}
