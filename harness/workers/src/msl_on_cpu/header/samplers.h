// Samplers, and the options of a sampling call.
#pragma once
#include "operators.h"

namespace __msl {
struct Resource;

// How a call picks its level of detail. `dx` and `dy` count only for gradients, and `level` is then a
// bias. In a fragment function, an implicit level takes its gradients from the quad.
struct Detail {
    bool by_gradient;
    float level;
    float3 dx, dy;
    bool is_implicit;
};
inline Detail implicit_level(float bias = 0) { return {false, bias, 0, 0, true}; }
}

namespace metal {
enum class coord { normalized, pixel };
enum class mag_filter { nearest, linear };
enum class min_filter { nearest, linear };
enum class mip_filter { none, nearest, linear };
enum class border_color { transparent_black, opaque_black, opaque_white };
enum class compare_func { never, less, less_equal, greater, greater_equal, equal, not_equal, always };
#define __MSL_ADDRESS_MODES(name) \
    enum class name { repeat, mirrored_repeat, clamp_to_edge, clamp_to_zero, clamp_to_border };
__MSL_ADDRESS_MODES(s_address)
__MSL_ADDRESS_MODES(t_address)
__MSL_ADDRESS_MODES(r_address)
struct lod_clamp { constexpr lod_clamp(float, float) {} };
struct max_anisotropy { constexpr max_anisotropy(int) {} };

struct sampler {
    const __msl::Resource* __resource;
    sampler(__msl::Resource* bound = nullptr) : __resource(bound) {}
    // Declared in the source: compiled, but never run.
    template <class... State>
    constexpr explicit sampler(s_address, State...) : __resource(nullptr) {}
};

enum class component { x, y, z, w };

struct level : __msl::Detail { level(float lod) : Detail{false, lod} {} };
struct bias : __msl::Detail { bias(float value) : Detail(__msl::implicit_level(value)) {} };
struct gradient2d : __msl::Detail {
    gradient2d(float2 dx, float2 dy) : Detail{true, 0, {dx, 0}, {dy, 0}} {}
};
struct gradient3d : __msl::Detail { gradient3d(float3 dx, float3 dy) : Detail{true, 0, dx, dy} {} };
struct gradientcube : __msl::Detail {
    gradientcube(float3 dx, float3 dy) : Detail{true, 0, dx, dy} {}
};
}
