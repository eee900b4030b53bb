// Barriers, and the functions that work across a SIMD-group.
#pragma once
#include "floats.h"
#include "integers.h"

namespace __msl {
constexpr uint simd_width = 32;

// What the threads of a SIMD-group that reached the same call gave to it.
struct Meeting {
    alignas(16) char values[simd_width][16];
    uint active;
    uint own_lane;

    bool has(uint lane) const { return lane < simd_width && (active >> lane & 1); }
    template <class T> T value(uint lane) const { return *(const T*)values[lane]; }
};

// Waits for the other threads of the SIMD-group. The result is good until the next wait.
const Meeting& meet(const void* value, uint size);

template <class T> constexpr bool crosses_lanes = sizeof(T) <= 4 && !__is_same(T, bool);
template <class T, int N> constexpr bool crosses_lanes<vec<T, N>> = crosses_lanes<T>;
template <class T> using plain = typename unpacked<T>::type;

template <class T> const Meeting& meet(const T& value) {
    static_assert(crosses_lanes<T>, "SIMD-group functions take no bool and no 64-bit integer");
    return meet(&value, sizeof(T));
}

// Sums and products across lanes wrap, so signed ones are computed as unsigned.
template <class T> struct wrapping { using type = T; };
template <> struct wrapping<int> { using type = uint; };
template <> struct wrapping<short> { using type = uint; };
template <> struct wrapping<ushort> { using type = uint; };
template <int N> struct wrapping<vec<int, N>> { using type = vec<uint, N>; };
template <class T> T sum(T a, T b) { using W = typename wrapping<T>::type; return T(W(a) + W(b)); }
template <class T> T product(T a, T b) {
    using W = typename wrapping<T>::type;
    return T(W(a) * W(b));
}

// Combines the active lanes below `end`, or gives `none`.
template <class T, class Combine> T fold(const Meeting& meeting, uint end, T none, Combine combine) {
    T result = none;
    bool first = true;
    for (uint lane = 0; lane < end; lane++) {
        if (!meeting.has(lane)) continue;
        result = first ? meeting.value<T>(lane) : T(combine(result, meeting.value<T>(lane)));
        first = false;
    }
    return result;
}
}

namespace metal {
enum class mem_flags { mem_none, mem_device, mem_threadgroup, mem_texture, mem_object_data };
void threadgroup_barrier(mem_flags);
void simdgroup_barrier(mem_flags) __MSL_BODY(__msl::meet(0);)

struct simd_vote {
    ulong __lanes;
    explicit operator ulong() const { return __lanes; }
};
simd_vote simd_ballot(bool vote) __MSL_BODY(
    const __msl::Meeting& meeting = __msl::meet(uint(vote));
    ulong lanes = 0;
    for (uint lane = 0; lane < __msl::simd_width; lane++)
        if (meeting.has(lane) && meeting.value<uint>(lane)) lanes |= 1uL << lane;
    return {lanes};)
bool simd_any(bool vote) __MSL_BODY(return ulong(simd_ballot(vote)) != 0;)
bool simd_all(bool vote) __MSL_BODY(return !simd_any(!vote);)

#define __MSL_FOLD(name, end, none, combined)                                        \
    template <class Given, class T = __msl::plain<Given>> T simd_##name(Given data) { \
        const __msl::Meeting& meeting = __msl::meet<T>(data);                        \
        return __msl::fold(meeting, end, T(none), [](T a, T b) { return combined; }); \
    }
__MSL_FOLD(sum, __msl::simd_width, 0, __msl::sum(a, b))
__MSL_FOLD(product, __msl::simd_width, 1, __msl::product(a, b))
__MSL_FOLD(min, __msl::simd_width, 0, min(a, b))
__MSL_FOLD(max, __msl::simd_width, 0, max(a, b))
__MSL_FOLD(and, __msl::simd_width, 0, a & b)
__MSL_FOLD(or, __msl::simd_width, 0, a | b)
__MSL_FOLD(xor, __msl::simd_width, 0, a ^ b)
__MSL_FOLD(broadcast_first, __msl::simd_width, 0, a)
__MSL_FOLD(prefix_exclusive_sum, meeting.own_lane, 0, __msl::sum(a, b))
__MSL_FOLD(prefix_exclusive_product, meeting.own_lane, 1, __msl::product(a, b))
__MSL_FOLD(prefix_inclusive_sum, meeting.own_lane + 1, 0, __msl::sum(a, b))
__MSL_FOLD(prefix_inclusive_product, meeting.own_lane + 1, 1, __msl::product(a, b))

// A thread whose source is not active keeps its own value.
#define __MSL_SHUFFLE(name, source)                                                     \
    template <class Given, class T = __msl::plain<Given>> T name(Given data, ushort by) { \
        const __msl::Meeting& meeting = __msl::meet<T>(data);                           \
        uint own = meeting.own_lane, lane = source;                                     \
        return meeting.value<T>(meeting.has(lane) ? lane : own);                        \
    }
__MSL_SHUFFLE(simd_broadcast, by)
__MSL_SHUFFLE(simd_shuffle, by)
__MSL_SHUFFLE(simd_shuffle_down, own + by)
__MSL_SHUFFLE(simd_shuffle_up, own - by)
__MSL_SHUFFLE(simd_shuffle_xor, own ^ by)
__MSL_SHUFFLE(quad_broadcast, own / 4 * 4 + by % 4)
__MSL_SHUFFLE(quad_shuffle_xor, own ^ by % 4)
}
