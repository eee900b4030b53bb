// Texture types. Each has the methods that Metal gives it, with their parameters; the work is done
// by the few functions of the runner that are declared first.
#pragma once
#include "integers.h"
#include "samplers.h"

namespace metal {
enum class access { sample, read, write, read_write };
}

namespace __msl {
using metal::access;
using metal::sampler;

enum class Shape { line, plane, volume, cube };

struct Place {
    Shape shape;
    uint3 coordinates;
    uint layer, level;
};

struct Lookup {
    Shape shape;
    float3 coordinates;
    uint layer;
    int3 offset;
    Detail detail;
    bool compares;
    float reference;
};

// The channels of a texel, each in its low bits: an integer, or the bits of a `float`.
using Texel = ulong4;

uint texture_extent(const Resource*, int axis, uint level);
uint texture_levels(const Resource*);
uint texture_samples(const Resource*);
bool texture_holds(const Resource*, const Place&);
Texel texture_read(const Resource*, const Place&, uint sample);
void texture_write(Resource*, const Place&, const Texel&);
// A thread may read a texel that it has written only after a fence or a barrier for textures.
void note_write(const Resource*, const Place&);
void check_fenced(const Resource*, const Place&);
void texture_fence(const Resource*);
Texel texture_sample(const Resource*, sampler, const Lookup&);
Texel texture_gather(const Resource*, sampler, const Lookup&, int channel);

template <class T> vec4<T> from_texel(const Texel& texel) { return vec4<T>(texel); }
template <> inline float4 from_texel(const Texel& texel) { return as_type<float4>(uint4(texel)); }
template <class T> Texel to_texel(const vec4<T>& color) { return Texel(color); }
inline Texel to_texel(const float4& color) { return Texel(as_type<uint4>(color)); }

template <class T> vec3<T> widened(T x) { return {x, 0, 0}; }
template <class T> vec3<T> widened(const vec2<T>& v) { return {v, 0}; }
template <class T> vec3<T> widened(const vec3<T>& v) { return v; }

template <class T, access A, Shape S> struct Texture {
    static_assert(__is_same(T, float) || __is_same(T, int) || __is_same(T, uint) ||
                  __is_same(T, ulong), "not a type of texel");
    Resource* __resource;
    // Without an argument it is Metal's null texture.
    Texture(Resource* bound = nullptr) : __resource(bound) {}

  protected:
    static constexpr Shape shape = S;
    uint extent(int axis, uint level) const { return texture_extent(__resource, axis, level); }
    vec4<T> load(const Place& place, uint sample) const {
        static_assert(A != access::write, "read needs a readable texture");
        if (A == access::read_write) check_fenced(__resource, place);
        return from_texel<T>(texture_read(__resource, place, sample));
    }
    void store(const Place& place, const vec4<T>& color) const {
        static_assert(A == access::write || A == access::read_write, "write needs a writable texture");
        texture_write(__resource, place, to_texel(color));
        if (A == access::read_write) note_write(__resource, place);
    }
    // The specification does not say that atomics need fences, so none is asked for.
    template <class Combine> vec4<T> update(const Place& place, Combine combine) const {
        static_assert(A == access::read_write, "atomics need access::read_write");
        if (!texture_holds(__resource, place)) return {};
        vec4<T> old = from_texel<T>(texture_read(__resource, place, 0));
        texture_write(__resource, place, to_texel(vec4<T>(combine(old.x))));
        return old;
    }
    vec4<T> filtered(sampler s, const Lookup& lookup) const {
        static_assert(A == access::sample, "sample needs access::sample");
        return from_texel<T>(texture_sample(__resource, s, lookup));
    }
    vec4<T> gathered(sampler s, const Lookup& lookup, int channel) const {
        static_assert(A == access::sample, "gather needs access::sample");
        return from_texel<T>(texture_gather(__resource, s, lookup, channel));
    }
};
}

// Optional parameters. Each has a form for the parameter list and one for its value.
#define __MSL_LAYERED_PARAMETER , uint layer
#define __MSL_LAYERED_VALUE layer
#define __MSL_SINGLE_PARAMETER
#define __MSL_SINGLE_VALUE 0
#define __MSL_OFFSET2_PARAMETER , int2 offset = 0
#define __MSL_OFFSET2_VALUE int3(offset, 0)
#define __MSL_OFFSET3_PARAMETER , int3 offset = 0
#define __MSL_OFFSET3_VALUE offset
#define __MSL_NO_OFFSET_PARAMETER
#define __MSL_NO_OFFSET_VALUE 0

#define __MSL_PLACE(Layer, level) {this->shape, __msl::widened(at), __MSL_##Layer##_VALUE, level}
#define __MSL_LOOKUP(Layer, Offset, ...) \
    {this->shape, __msl::widened(at), __MSL_##Layer##_VALUE, __MSL_##Offset##_VALUE, __VA_ARGS__}

#define __MSL_WIDTH                                                     \
    uint get_width(uint lod = 0) const { return this->extent(0, lod); } \
    uint get_num_mip_levels() const { return __msl::texture_levels(this->__resource); }
#define __MSL_AREA __MSL_WIDTH uint get_height(uint lod = 0) const { return this->extent(1, lod); }
#define __MSL_VOLUME __MSL_AREA uint get_depth(uint lod = 0) const { return this->extent(2, lod); }
#define __MSL_LAYERS(faces) uint get_array_size() const { return this->extent(2, 0) / faces; }

// `pick` is empty for colour, and `.x` for depth.
#define __MSL_READ(At, Layer, pick)                                       \
    auto read(At at __MSL_##Layer##_PARAMETER, uint lod = 0) const {      \
        return this->load(__MSL_PLACE(Layer, lod), 0) pick;               \
    }
#define __MSL_MULTISAMPLED(Layer, pick)                                                 \
    uint get_width() const { return this->extent(0, 0); }                               \
    uint get_height() const { return this->extent(1, 0); }                              \
    uint get_num_samples() const { return __msl::texture_samples(this->__resource); }   \
    auto read(uint2 at __MSL_##Layer##_PARAMETER, uint sample) const {                  \
        return this->load(__MSL_PLACE(Layer, 0), sample) pick;                          \
    }

#define __MSL_TEXEL_ATOMIC(At, Layer, name, is_wide, combined)                              \
    auto atomic_##name(At at __MSL_##Layer##_PARAMETER, __msl::vec4<T> operand) const {     \
        static_assert((sizeof(T) == 8) == is_wide, "no such atomic for this type of texel"); \
        return this->update(__MSL_PLACE(Layer, 0), [b = operand.x](T a) { return T(combined); }); \
    }
#define __MSL_STORAGE(At, Layer)                                                            \
    __MSL_READ(At, Layer, )                                                                 \
    void write(__msl::vec4<T> color, At at __MSL_##Layer##_PARAMETER, uint lod = 0) const { \
        this->store(__MSL_PLACE(Layer, lod), color);                                        \
    }                                                                                       \
    void fence() {                                                                          \
        static_assert(A == access::read_write, "fence needs access::read_write");           \
        __msl::texture_fence(this->__resource);                                             \
    }                                                                                       \
    __MSL_TEXEL_ATOMIC(At, Layer, fetch_add, false, uint(a) + uint(b))                      \
    __MSL_TEXEL_ATOMIC(At, Layer, fetch_sub, false, uint(a) - uint(b))                      \
    __MSL_TEXEL_ATOMIC(At, Layer, fetch_and, false, a & b)                                  \
    __MSL_TEXEL_ATOMIC(At, Layer, fetch_or, false, a | b)                                   \
    __MSL_TEXEL_ATOMIC(At, Layer, fetch_xor, false, a ^ b)                                  \
    __MSL_TEXEL_ATOMIC(At, Layer, fetch_min, false, min(a, b))                              \
    __MSL_TEXEL_ATOMIC(At, Layer, fetch_max, false, max(a, b))                              \
    __MSL_TEXEL_ATOMIC(At, Layer, min, true, min(a, b))                                     \
    __MSL_TEXEL_ATOMIC(At, Layer, max, true, max(a, b))

#define __MSL_SAMPLE_BASE(At, Layer, Offset, pick)                                          \
    auto sample(sampler s, At at __MSL_##Layer##_PARAMETER __MSL_##Offset##_PARAMETER) const { \
        return this->filtered(s, __MSL_LOOKUP(Layer, Offset, __msl::implicit_level())) pick; \
    }
#define __MSL_SAMPLE_WITH(Option, At, Layer, Offset, pick)                                  \
    auto sample(sampler s, At at __MSL_##Layer##_PARAMETER,                                 \
                Option detail __MSL_##Offset##_PARAMETER) const {                           \
        return this->filtered(s, __MSL_LOOKUP(Layer, Offset, detail)) pick;                 \
    }
#define __MSL_SAMPLE(Gradient, ...)                                   \
    __MSL_SAMPLE_BASE(__VA_ARGS__) __MSL_SAMPLE_WITH(level, __VA_ARGS__) \
    __MSL_SAMPLE_WITH(bias, __VA_ARGS__) __MSL_SAMPLE_WITH(Gradient, __VA_ARGS__)

#define __MSL_COLOR(Gradient, At, Layer, Offset)                                            \
    __MSL_SAMPLE(Gradient, At, Layer, Offset, )                                             \
    auto gather(sampler s, At at __MSL_##Layer##_PARAMETER __MSL_##Offset##_PARAMETER,      \
                component c = component::x) const {                                         \
        return this->gathered(s, __MSL_LOOKUP(Layer, Offset, {}), int(c));                  \
    }

#define __MSL_COMPARE_WITH(Option, At, Layer, Offset)                                       \
    T sample_compare(sampler s, At at __MSL_##Layer##_PARAMETER, float reference,           \
                     Option detail __MSL_##Offset##_PARAMETER) const {                      \
        return this->filtered(s, __MSL_LOOKUP(Layer, Offset, detail, true, reference)).x;   \
    }
#define __MSL_DEPTH(Gradient, At, Layer, Offset)                                            \
    __MSL_SAMPLE(Gradient, At, Layer, Offset, .x)                                           \
    __MSL_COMPARE_WITH(level, At, Layer, Offset)                                            \
    __MSL_COMPARE_WITH(bias, At, Layer, Offset)                                             \
    __MSL_COMPARE_WITH(Gradient, At, Layer, Offset)                                         \
    T sample_compare(sampler s, At at __MSL_##Layer##_PARAMETER,                            \
                     float reference __MSL_##Offset##_PARAMETER) const {                    \
        auto detail = __msl::implicit_level();                                              \
        return this->filtered(s, __MSL_LOOKUP(Layer, Offset, detail, true, reference)).x;   \
    }                                                                                       \
    auto gather(sampler s, At at __MSL_##Layer##_PARAMETER __MSL_##Offset##_PARAMETER) const { \
        return this->gathered(s, __MSL_LOOKUP(Layer, Offset, {}), 0);                       \
    }                                                                                       \
    auto gather_compare(sampler s, At at __MSL_##Layer##_PARAMETER,                         \
                        float reference __MSL_##Offset##_PARAMETER) const {                 \
        return this->gathered(s, __MSL_LOOKUP(Layer, Offset, {}, true, reference), 0);      \
    }

#define __MSL_TEXTURE(name, form, ...)                                                \
    template <class T, access A> struct name : __msl::Texture<T, A, __msl::Shape::form> { \
        using __msl::Texture<T, A, __msl::Shape::form>::Texture;                      \
        __VA_ARGS__                                                                   \
    };

namespace metal {
__MSL_TEXTURE(texture1d, line, __MSL_WIDTH
    __MSL_STORAGE(uint, SINGLE) __MSL_SAMPLE_BASE(float, SINGLE, NO_OFFSET, ))
__MSL_TEXTURE(texture1d_array, line, __MSL_WIDTH __MSL_LAYERS(1)
    __MSL_STORAGE(uint, LAYERED) __MSL_SAMPLE_BASE(float, LAYERED, NO_OFFSET, ))
__MSL_TEXTURE(texture2d, plane, __MSL_AREA
    __MSL_STORAGE(uint2, SINGLE) __MSL_COLOR(gradient2d, float2, SINGLE, OFFSET2))
__MSL_TEXTURE(texture2d_array, plane, __MSL_AREA __MSL_LAYERS(1)
    __MSL_STORAGE(uint2, LAYERED) __MSL_COLOR(gradient2d, float2, LAYERED, OFFSET2))
__MSL_TEXTURE(texture3d, volume, __MSL_VOLUME
    __MSL_STORAGE(uint3, SINGLE) __MSL_SAMPLE(gradient3d, float3, SINGLE, OFFSET3, ))
__MSL_TEXTURE(texturecube, cube, __MSL_AREA __MSL_COLOR(gradientcube, float3, SINGLE, NO_OFFSET))
__MSL_TEXTURE(texturecube_array, cube, __MSL_AREA __MSL_LAYERS(6)
    __MSL_COLOR(gradientcube, float3, LAYERED, NO_OFFSET))
__MSL_TEXTURE(texture2d_ms, plane, __MSL_MULTISAMPLED(SINGLE, ))
__MSL_TEXTURE(texture2d_ms_array, plane, __MSL_LAYERS(1) __MSL_MULTISAMPLED(LAYERED, ))

__MSL_TEXTURE(depth2d, plane, __MSL_AREA
    __MSL_READ(uint2, SINGLE, .x) __MSL_DEPTH(gradient2d, float2, SINGLE, OFFSET2))
__MSL_TEXTURE(depth2d_array, plane, __MSL_AREA __MSL_LAYERS(1)
    __MSL_READ(uint2, LAYERED, .x) __MSL_DEPTH(gradient2d, float2, LAYERED, OFFSET2))
__MSL_TEXTURE(depthcube, cube, __MSL_AREA __MSL_DEPTH(gradientcube, float3, SINGLE, NO_OFFSET))
__MSL_TEXTURE(depthcube_array, cube, __MSL_AREA __MSL_LAYERS(6)
    __MSL_DEPTH(gradientcube, float3, LAYERED, NO_OFFSET))
__MSL_TEXTURE(depth2d_ms, plane, __MSL_MULTISAMPLED(SINGLE, .x))
__MSL_TEXTURE(depth2d_ms_array, plane, __MSL_LAYERS(1) __MSL_MULTISAMPLED(LAYERED, .x))
}
