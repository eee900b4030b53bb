// The operators of each vector type, and the vector types' names.
//
// As friends they are found only for their own type, which keeps overload resolution short and
// refuses operands of two types. A scalar on either side converts to the vector.
#pragma once
#include "vectors.h"

namespace __msl {
// Lanes are not promoted in Metal, so a product of two `ushort` lanes must not overflow an `int`.
template <class T> T unpromoted(T lane) { return lane; }
inline uint unpromoted(ushort lane) { return lane; }

#define __MSL_UNARY(T, N, op) \
    __MSL_FRIEND vec<T, N> operator op(const vec<T, N>& a) __MSL_LANES(T, N, op a[i])
#define __MSL_BINARY(R, T, N, op)                                                \
    __MSL_FRIEND vec<R, N> operator op(const vec<T, N>& a, const vec<T, N>& b) \
        __MSL_LANES(R, N, unpromoted(a[i]) op b[i])
// Only the low bits of a count are used. Shifting left through `ulong` cannot overflow.
#define __MSL_SHIFT(T, N, op, Wide)                                                 \
    __MSL_FRIEND vec<T, N> operator op(const vec<T, N>& a, const vec<uint, N>& b) \
        __MSL_LANES(T, N, Wide(a[i]) op(b[i] % (8 * sizeof(T))))

#define __MSL_EQUALITY(T, N) __MSL_BINARY(bool, T, N, ==) __MSL_BINARY(bool, T, N, !=)
#define __MSL_BITWISE(T, N) \
    __MSL_BINARY(T, T, N, &) __MSL_BINARY(T, T, N, |) __MSL_BINARY(T, T, N, ^)
#define __MSL_ARITHMETIC(T, N)                                  \
    __MSL_EQUALITY(T, N) __MSL_UNARY(T, N, -)                   \
    __MSL_BINARY(T, T, N, +) __MSL_BINARY(T, T, N, -)           \
    __MSL_BINARY(T, T, N, *) __MSL_BINARY(T, T, N, /)           \
    __MSL_BINARY(bool, T, N, <) __MSL_BINARY(bool, T, N, <=)    \
    __MSL_BINARY(bool, T, N, >) __MSL_BINARY(bool, T, N, >=)    \
    __MSL_FRIEND void operator-=(vec<T, N>& a, const vec<T, N>& b) __MSL_BODY(a = a - b;)
#define __MSL_INTEGRAL(T, N)                                                                \
    __MSL_ARITHMETIC(T, N) __MSL_BITWISE(T, N) __MSL_UNARY(T, N, ~) __MSL_BINARY(T, T, N, %) \
    __MSL_SHIFT(T, N, <<, ulong) __MSL_SHIFT(T, N, >>, T)
#define __MSL_LOGICAL(T, N)                                           \
    __MSL_EQUALITY(T, N) __MSL_BITWISE(T, N) __MSL_UNARY(T, N, !) \
    __MSL_BINARY(T, T, N, &&) __MSL_BINARY(T, T, N, ||)

#define __MSL_OPERATORS(T, set)                       \
    template <> struct operators<T, 2> { set(T, 2) }; \
    template <> struct operators<T, 3> { set(T, 3) }; \
    template <> struct operators<T, 4> { set(T, 4) };
#define __MSL_INTEGER_OPERATORS(T) __MSL_OPERATORS(T, __MSL_INTEGRAL)
#define __MSL_FLOAT_OPERATORS(T) __MSL_OPERATORS(T, __MSL_ARITHMETIC)

// Each set needs the ones before it: comparisons give booleans, and shifts take `uint`.
__MSL_OPERATORS(bool, __MSL_LOGICAL)
__MSL_INTEGER_OPERATORS(uint)
__MSL_INTEGER_OPERATORS(int)
__MSL_INTEGER_OPERATORS(ushort)
__MSL_INTEGER_OPERATORS(short)
__MSL_INTEGER_OPERATORS(ulong)
__MSL_INTEGER_OPERATORS(long)
__MSL_FLOATS(__MSL_FLOAT_OPERATORS)

#ifdef __MSL_RUNNER
#define __MSL_INSTANCE template struct
#else
#define __MSL_INSTANCE extern template struct
#endif
#define __MSL_INSTANCES(T) \
    __MSL_INSTANCE vec<T, 2>; __MSL_INSTANCE vec<T, 3>; __MSL_INSTANCE vec<T, 4>;
__MSL_SCALARS(__MSL_INSTANCES)
}

#define __MSL_NAME(name, ...) \
    typedef __msl::__VA_ARGS__ name; namespace metal { using ::name; }
#define __MSL_VECTOR_NAMES(T) \
    __MSL_NAME(T##2, vec2<T>) __MSL_NAME(T##3, vec3<T>) __MSL_NAME(T##4, vec4<T>)
__MSL_SCALARS(__MSL_VECTOR_NAMES)

#define __MSL_PACKED(T, N) \
    __MSL_INSTANCE __msl::packed##N<T>; __MSL_NAME(packed_##T##N, packed##N<T>)
__MSL_PACKED(short, 3) __MSL_PACKED(ushort, 3) __MSL_PACKED(half, 3)
__MSL_PACKED(int, 3) __MSL_PACKED(uint, 3) __MSL_PACKED(float, 3)
__MSL_PACKED(long, 3) __MSL_PACKED(ulong, 3)
__MSL_PACKED(char, 4) __MSL_PACKED(uchar, 4)
