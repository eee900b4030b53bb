// Asks for both RayQueryGetIntersection helpers, from a function and from an entry point.
enable wgpu_ray_query;

@group(0) @binding(0) var scene: acceleration_structure;
@group(0) @binding(1) var<storage, read_write> distances: array<f32, 2>;

const ray = RayDesc(0u, 0xffu, 0.5, 8.0, vec3(0.0), vec3(0.0, 0.0, 1.0));

fn first_candidate() -> f32 {
    var query: ray_query;
    rayQueryInitialize(&query, scene, ray);
    if rayQueryProceed(&query) {
        return rayQueryGetCandidateIntersection(&query).t;
    }
    return 0.0;
}

@compute @workgroup_size(1)
fn main() {
    var query: ray_query;
    rayQueryInitialize(&query, scene, ray);
    while rayQueryProceed(&query) {}
    distances[0] = rayQueryGetCommittedIntersection(&query).t;
    distances[1] = first_candidate();
}
