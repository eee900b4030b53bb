// Declares a function for a scalar type and its three vectors, as Metal does: plain overloads and
// no templates, so that arguments of mixed types are ambiguous here when they are there.
#pragma once
#include "operators.h"

#define __MSL_SIZES(each, ...) each(2, __VA_ARGS__) each(3, __VA_ARGS__) each(4, __VA_ARGS__)
#define __MSL_IN(T, N) const __msl::vec<T, N>&

#define __MSL_VECTOR1(N, name, R, A) \
    __msl::vec<R, N> name(__MSL_IN(A, N) x) __MSL_LANES(R, N, name(x[i]))
#define __MSL_VECTOR2(N, name, R, A, B) \
    __msl::vec<R, N> name(__MSL_IN(A, N) x, __MSL_IN(B, N) y) __MSL_LANES(R, N, name(x[i], y[i]))
#define __MSL_VECTOR3(N, name, R, A, B, C)                                     \
    __msl::vec<R, N> name(__MSL_IN(A, N) x, __MSL_IN(B, N) y, __MSL_IN(C, N) z) \
        __MSL_LANES(R, N, name(x[i], y[i], z[i]))

// The last argument is the result for one lane, in terms of `x`, `y` and `z`.
#define __MSL_LANEWISE1(name, R, A, ...) \
    R name(A x) __MSL_BODY(return R(__VA_ARGS__);) __MSL_SIZES(__MSL_VECTOR1, name, R, A)
#define __MSL_LANEWISE2(name, R, A, B, ...) \
    R name(A x, B y) __MSL_BODY(return R(__VA_ARGS__);) __MSL_SIZES(__MSL_VECTOR2, name, R, A, B)
#define __MSL_LANEWISE3(name, R, A, B, C, ...)               \
    R name(A x, B y, C z) __MSL_BODY(return R(__VA_ARGS__);) \
    __MSL_SIZES(__MSL_VECTOR3, name, R, A, B, C)
