// Floating-point functions. Each is computed in double precision and rounded once.
#pragma once
#include "lanewise.h"

namespace __msl {
double saturated(double x) __MSL_BODY(return __builtin_fmin(__builtin_fmax(x, 0), 1);)

double hermite(double from, double to, double x) __MSL_BODY(
    double t = saturated((x - from) / (to - from));
    return t * t * (3 - 2 * t);)

template <class T, int N> double inner_product(const vec<T, N>& a, const vec<T, N>& b) {
    double sum = double(a[0]) * b[0];
    for (int i = 1; i < N; i++) sum += double(a[i]) * b[i];
    return sum;
}

// The largest value below 1.
template <class T> constexpr double below_one = sizeof(T) == 2 ? 1 - 1.0 / 2048 : 1 - 1.0 / 16777216;

// Fixed-point fields of `bits` bits, as in packing functions and texel formats.
uint to_normalized(float x, int bits, bool is_signed) __MSL_BODY(
    double clamped = x != x ? 0 : __builtin_fmin(__builtin_fmax(x, is_signed ? -1 : 0), 1);
    return int(__builtin_rint(clamped * ((1 << (bits - is_signed)) - 1))) & ((1 << bits) - 1);)
float from_normalized(uint field, int bits, bool is_signed) __MSL_BODY(
    uint top = field << (32 - bits);
    double value = is_signed ? double(int(top) >> (32 - bits)) : top >> (32 - bits);
    return __builtin_fmax(value / ((1 << (bits - is_signed)) - 1), -1);)
}

namespace metal {
#define __MSL_FROM_C1(name, T) __MSL_LANEWISE1(name, T, T, __builtin_##name(x))
#define __MSL_FROM_C2(name, T) __MSL_LANEWISE2(name, T, T, T, __builtin_##name(x, y))
#define __MSL_SPLITS(N, T)                                                                  \
    T##N modf(const T##N& x, T##N& whole) __MSL_LANES(T, N, modf(x[i], whole[i]))           \
    T##N frexp(const T##N& x, int##N& exponent) __MSL_LANES(T, N, frexp(x[i], exponent[i]))

// These have no scalar form.
#define __MSL_GEOMETRY(N, T)                                                                  \
    T dot(const T##N& a, const T##N& b) __MSL_BODY(return __msl::inner_product(a, b);)        \
    T length(const T##N& a) __MSL_BODY(return __builtin_sqrt(__msl::inner_product(a, a));)    \
    T distance(const T##N& a, const T##N& b) __MSL_BODY(return length(a - b);)                \
    T##N normalize(const T##N& a)                                                             \
        __MSL_LANES(T, N, a[i] / __builtin_sqrt(__msl::inner_product(a, a)))                  \
    T##N faceforward(const T##N& n, const T##N& incident, const T##N& reference)              \
        __MSL_BODY(return dot(reference, incident) < 0 ? n : -n;)                             \
    T##N reflect(const T##N& incident, const T##N& n)                                         \
        __MSL_LANES(T, N, incident[i] - 2 * __msl::inner_product(n, incident) * n[i])         \
    T##N refract(const T##N& incident, const T##N& n, T eta) __MSL_BODY(                      \
        double cosine = __msl::inner_product(n, incident), ratio = eta;                       \
        double k = 1 - ratio * ratio * (1 - cosine * cosine);                                 \
        T##N r = 0;                                                                           \
        for (int i = 0; i < N && !(k < 0); i++)                                               \
            r[i] = ratio * incident[i] - (ratio * cosine + __builtin_sqrt(k)) * n[i];         \
        return r;)

#define __MSL_FLOAT_FUNCTIONS(T)                                                              \
    __MSL_FROM_C1(sin, T) __MSL_FROM_C1(cos, T) __MSL_FROM_C1(tan, T)                         \
    __MSL_FROM_C1(sinh, T) __MSL_FROM_C1(cosh, T) __MSL_FROM_C1(tanh, T)                      \
    __MSL_FROM_C1(asin, T) __MSL_FROM_C1(acos, T) __MSL_FROM_C1(atan, T)                      \
    __MSL_FROM_C1(asinh, T) __MSL_FROM_C1(acosh, T) __MSL_FROM_C1(atanh, T)                   \
    __MSL_FROM_C1(exp, T) __MSL_FROM_C1(exp2, T) __MSL_FROM_C1(log, T) __MSL_FROM_C1(log2, T) \
    __MSL_FROM_C1(ceil, T) __MSL_FROM_C1(floor, T) __MSL_FROM_C1(trunc, T)                    \
    __MSL_FROM_C1(rint, T) __MSL_FROM_C1(round, T) __MSL_FROM_C1(sqrt, T)                     \
    __MSL_FROM_C2(atan2, T) __MSL_FROM_C2(pow, T) __MSL_FROM_C2(fmod, T)                      \
    __MSL_LANEWISE1(abs, T, T, __builtin_fabs(x))                                             \
    __MSL_LANEWISE1(rsqrt, T, T, 1 / __builtin_sqrt(x))                                       \
    __MSL_LANEWISE1(sign, T, T, x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0))             \
    __MSL_LANEWISE1(saturate, T, T, __msl::saturated(x))                                      \
    __MSL_LANEWISE1(fract, T, T,                                                              \
        x != x ? x : __builtin_fmin(x - __builtin_floor(x), __msl::below_one<T>))             \
    __MSL_LANEWISE1(isnan, bool, T, x != x)                                                   \
    __MSL_LANEWISE1(isinf, bool, T, __builtin_isinf(double(x)))                               \
    __MSL_LANEWISE2(min, T, T, T, __builtin_fmin(x, y))                                       \
    __MSL_LANEWISE2(max, T, T, T, __builtin_fmax(x, y))                                       \
    __MSL_LANEWISE2(step, T, T, T, y < x ? 0 : 1)                                             \
    __MSL_LANEWISE2(ldexp, T, T, int, __builtin_ldexp(x, y))                                  \
    __MSL_LANEWISE3(clamp, T, T, T, T, min(max(x, y), z))                                     \
    __MSL_LANEWISE3(fma, T, T, T, T, double(x) * y + z)                                       \
    __MSL_LANEWISE3(mix, T, T, T, T, x + (double(y) - x) * z)                                 \
    __MSL_LANEWISE3(smoothstep, T, T, T, T, __msl::hermite(x, y, z))                          \
    T modf(T x, T& whole) __MSL_BODY(                                                         \
        double integer, fraction = __builtin_modf(x, &integer);                               \
        whole = integer;                                                                      \
        return fraction;)                                                                     \
    T frexp(T x, int& exponent) __MSL_BODY(return __builtin_frexp(x, &exponent);)             \
    T##3 cross(const T##3& a, const T##3& b) __MSL_LANES(T, 3,                                \
        double(a[(i + 1) % 3]) * b[(i + 2) % 3] - double(a[(i + 2) % 3]) * b[(i + 1) % 3])    \
    __MSL_SIZES(__MSL_SPLITS, T)                                                              \
    __MSL_SIZES(__MSL_GEOMETRY, T)
__MSL_FLOATS(__MSL_FLOAT_FUNCTIONS)

#define __MSL_PACKING(kind, N, bits, is_signed)                                             \
    uint pack_float_to_##kind##N##x##bits(const float##N& v) __MSL_BODY(                    \
        uint word = 0;                                                                      \
        for (int i = 0; i < N; i++) word |= __msl::to_normalized(v[i], bits, is_signed) << i * bits; \
        return word;)                                                                       \
    float##N unpack_##kind##N##x##bits##_to_float(uint word)                                \
        __MSL_LANES(float, N, __msl::from_normalized(word >> i * bits, bits, is_signed))
__MSL_PACKING(unorm, 4, 8, false)
__MSL_PACKING(snorm, 4, 8, true)
__MSL_PACKING(unorm, 2, 16, false)
__MSL_PACKING(snorm, 2, 16, true)
float4 unpack_unorm10a2_to_float(uint word)
    __MSL_LANES(float, 4, __msl::from_normalized(word >> i * 10, i < 3 ? 10 : 2, false))
}
