// Vertex and fragment functions: how their inputs and outputs cross, and what a quad shares.
#pragma once
#include "kernels.h"
#include "simdgroups.h"

namespace __msl {
// Slots that no shader names. `job.rs` fills them.
constexpr uint input_records = 1000, output_records = 1001, helpers_copy = 2000;

enum class Duty : uint { not_a_fragment, live, helper };
void assume(Duty);

// The words of the running invocation, one for each component. A float of any width is an `f32`.
struct Record {
    uint* next;
    Record(uint slot, uint words)
        : next((uint*)buffer_bytes(slot) + position().thread_position_in_grid.x * words) {}

    template <class T> void take(T& value) { value = T(*next++); }
    void take(float& value) { value = as_type<float>(*next++); }
    void take(half& value) { value = as_type<float>(*next++); }
    template <class T, int N> void take(vec<T, N>& value) { for (int i = 0; i < N; i++) take(value[i]); }

    template <class T> void give(const T& value) { *next++ = uint(value); }
    void give(const float& value) { *next++ = as_type<uint>(value); }
    void give(const half& value) { give(float(value)); }
    template <class T, int N> void give(const vec<T, N>& value) { for (int i = 0; i < N; i++) give(value[i]); }
    template <class T, int N> void give(const T (&value)[N]) { for (int i = 0; i < N; i++) give(value[i]); }
};

// The change of `value` in this fragment's row, for a `step` of 1, or in its column, for 2.
template <class T> T change(T value, uint step) {
    const Meeting& quad = meet(value);
    uint first = quad.own_lane & ~step, second = first | step;
    return quad.has(first) && quad.has(second) ? quad.value<T>(second) - quad.value<T>(first) : 0;
}
}

namespace metal {
void discard_fragment();

#define __MSL_DERIVATIVES(T)                         \
    __MSL_LANEWISE1(dfdx, T, T, __msl::change(x, 1)) \
    __MSL_LANEWISE1(dfdy, T, T, __msl::change(x, 2)) \
    __MSL_LANEWISE1(fwidth, T, T, abs(dfdx(x)) + abs(dfdy(x)))
__MSL_FLOATS(__MSL_DERIVATIVES)
}
