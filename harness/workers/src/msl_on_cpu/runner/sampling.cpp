// Filters and gathers texels. Between levels, the nearest is always taken.
#include "runner.h"

namespace __msl {
// A lookup within one level and one layer or face.
struct Footprint {
    const Resource* image;
    const SamplerState& state;
    const Lookup& lookup;
    int axes;
    uint layer, level;
    // In texels, with the offset added.
    double at[3];
};

struct OnFace {
    uint face;
    float3 coordinates;
};

static OnFace projected(float3 d) {
    float3 size = metal::abs(d);
    uint axis = size.z >= size.x && size.z >= size.y ? 2 : size.y >= size.x ? 1 : 0;
    uint face = 2 * axis + (d[axis] < 0);
    float2 across[] = {{-d.z, -d.y}, {d.z, -d.y}, {d.x, d.z}, {d.x, -d.z}, {d.x, -d.y}, {-d.x, -d.y}};
    return {face, float3(across[face] / size[axis] * 0.5f + 0.5f, 0)};
}

// The inverse of `projected`, for `s` and `t` that run from -1 to 1 across the face.
static float3 direction(uint face, float s, float t) {
    float3 directions[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    return directions[face];
}

static uint nearest_level(const Resource* image, const Lookup& lookup) {
    double level = lookup.detail.level;
    if (lookup.detail.by_gradient) {
        const uint* size = image->texture.size;
        float3 scale(size[0], size[1], size[2]), dx = lookup.detail.dx, dy = lookup.detail.dy;
        if (lookup.shape == Shape::cube) {
            float3 reach = metal::abs(lookup.coordinates);
            scale = size[0] / (2 * metal::max(reach.x, metal::max(reach.y, reach.z)));
        }
        level += metal::log2(metal::max(metal::length(dx * scale), metal::length(dy * scale)));
    }
    return __builtin_fmin(__builtin_fmax(__builtin_ceil(level - 0.5), 0), image->texture.levels - 1);
}

static Footprint footprint(const Resource* image, sampler s, const Lookup& lookup) {
    bool is_cube = lookup.shape == Shape::cube;
    uint faces = is_cube ? 6 : 1;
    OnFace on = is_cube ? projected(lookup.coordinates) : OnFace{0, lookup.coordinates};
    uint layer = metal::min(lookup.layer, image->texture.size[2] / faces - 1) * faces + on.face;
    int axes = lookup.shape == Shape::line ? 1 : lookup.shape == Shape::volume ? 3 : 2;
    Footprint print = {image, s.__resource->sampler, lookup, axes, layer, nearest_level(image, lookup)};
    for (int axis = 0; axis < axes; axis++) {
        double texels = double(on.coordinates[axis]) * texture_extent(image, axis, print.level);
        print.at[axis] = __builtin_fmin(__builtin_fmax(texels, -1e15), 1e15) + lookup.offset[axis];
    }
    return print;
}

static uint wrapped(long index, long size, Address address) {
    if (address == Address::clamp_to_edge) return metal::clamp(index, 0L, size - 1);
    long period = address == Address::repeat ? size : 2 * size;
    long within = (index % period + period) % period;
    return within < size ? within : period - 1 - within;
}

// A linear filter at the edge of a cube's face reads from the next face.
static Place on_cube(const Footprint& print, long3 index, bool crosses_edges) {
    long size = texture_extent(print.image, 0, print.level);
    uint layer = print.layer;
    if (crosses_edges) {
        float2 centre = (float2(index.x, index.y) + 0.5f) / size * 2 - 1;
        OnFace on = projected(direction(layer % 6, centre.x, centre.y));
        index = long3(on.coordinates * size);
        layer = layer / 6 * 6 + on.face;
    }
    return {Shape::cube, uint3(metal::clamp(index, 0, size - 1)), layer, print.level};
}

static Texel fetched(const Footprint& print, long3 index, bool is_one_of_several) {
    Place place = {print.lookup.shape, 0, print.layer, print.level};
    for (int axis = 0; axis < print.axes; axis++) {
        long size = texture_extent(print.image, axis, print.level);
        place.coordinates[axis] = wrapped(index[axis], size, print.state.address);
    }
    if (place.shape == Shape::cube) place = on_cube(print, index, is_one_of_several);
    Texel texel = texture_read(print.image, place, 0);
    if (!print.lookup.compares) return texel;
    bool is_less = print.lookup.reference < from_texel<float>(texel).x;
    return to_texel(float4(is_less == (print.state.compare == Compare::less)));
}

// The texel that holds the point `shift` texels before the footprint's, on each axis.
static long3 texel_before(const Footprint& print, double shift) {
    long3 index = 0;
    for (int axis = 0; axis < print.axes; axis++) index[axis] = __builtin_floor(print.at[axis] - shift);
    return index;
}

Texel texture_sample(const Resource* image, sampler s, const Lookup& given) {
    Lookup lookup = given;
    if (lookup.detail.is_implicit && duty() != Duty::not_a_fragment) {
        float3 at = lookup.coordinates;
        lookup.detail = {true, lookup.detail.level, metal::dfdx(at), metal::dfdy(at)};
    }
    Footprint print = footprint(image, s, lookup);
    if (!print.state.is_linear) return fetched(print, texel_before(print, 0), false);
    long3 first = texel_before(print, 0.5);
    double sum[4] = {};
    for (int corner = 0; corner < 1 << print.axes; corner++) {
        long3 step(corner & 1, corner >> 1 & 1, corner >> 2);
        double weight = 1;
        for (int axis = 0; axis < print.axes; axis++) {
            double past = print.at[axis] - 0.5 - first[axis];
            weight *= step[axis] ? past : 1 - past;
        }
        if (weight == 0) continue;
        float4 color = from_texel<float>(fetched(print, first + step, true));
        for (int i = 0; i < 4; i++) sum[i] += weight * color[i];
    }
    return to_texel(float4(sum[0], sum[1], sum[2], sum[3]));
}

Texel texture_gather(const Resource* image, sampler s, const Lookup& lookup, int channel) {
    Footprint print = footprint(image, s, lookup);
    long3 first = texel_before(print, 0.5), steps[] = {{0, 1, 0}, {1, 1, 0}, {1, 0, 0}, {0, 0, 0}};
    Texel corners;
    for (int i = 0; i < 4; i++) corners[i] = fetched(print, first + steps[i], true)[channel];
    return corners;
}
}
