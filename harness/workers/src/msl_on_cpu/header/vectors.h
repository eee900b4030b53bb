// Vectors, with Metal's sizes and conversions.
//
// They are classes because clang's own vectors compare to integers, pack booleans into bits and
// escape UBSan. They stay out of `metal`, where argument-dependent lookup would find the library's
// functions beside a shader's own.
#pragma once
#include "base.h"

namespace __msl {
template <class T, int N> struct vec;
template <class T> using vec2 = vec<T, 2>;
template <class T> using vec3 = vec<T, 3>;
template <class T> using vec4 = vec<T, 4>;

// The base that holds the operators of `vec<T, N>`.
template <class T, int N> struct operators;

// The second argument lets argument-dependent lookup find the operators of the unpacked type.
template <class T, class Unpacked = vec3<T>> struct packed3;
template <class T> struct packed4;

inline long checked_lane(long index, int lanes) {
    if (index < 0 || index >= lanes) fault("index out of range of a vector or matrix");
    return index;
}

// `translate.rs` turns `.zx` into `.__swizzle(pattern<2, 0>())`. A member for each swizzle would
// double the time that clang takes for a shader.
template <int... I> struct pattern {};

#define __MSL_ACCESS(N)                                                                   \
    T& operator[](long i) __MSL_BODY(return ((T*)this)[checked_lane(i, N)];)              \
    const T& operator[](long i) const __MSL_BODY(return ((T*)this)[checked_lane(i, N)];)  \
    template <int... I> vec<T, sizeof...(I)> __swizzle(pattern<I...>) const {               \
        return {(*this)[I]...};                                                           \
    }

// A member that can only be read.
#define __MSL_PROPERTY(type, name, ...)                    \
    type __##name() const __MSL_BODY(return __VA_ARGS__;)  \
    __declspec(property(get = __##name)) type name;

// A scalar becomes a vector implicitly. A vector of another type does so only on request.
template <class T> struct alignas(2 * sizeof(T)) vec<T, 2> : operators<T, 2> {
    T x, y;
    vec() = default;
    vec(T a) __MSL_BODY(x = y = a;)
    vec(T a, T b) __MSL_BODY(x = a; y = b;)
    template <class U> explicit vec(const vec2<U>& v) : vec(T(v.x), T(v.y)) {}
    __MSL_ACCESS(2)
};

template <class T> struct alignas(4 * sizeof(T)) vec<T, 3> : operators<T, 3> {
    T x, y, z;
    vec() = default;
    vec(T a) __MSL_BODY(x = y = z = a;)
    vec(T a, T b, T c) __MSL_BODY(x = a; y = b; z = c;)
    vec(const vec2<T>& a, T b) __MSL_BODY(x = a.x; y = a.y; z = b;)
    vec(T a, const vec2<T>& b) __MSL_BODY(x = a; y = b.x; z = b.y;)
    template <class U> explicit vec(const vec3<U>& v) : vec(T(v.x), T(v.y), T(v.z)) {}
    template <class U> explicit vec(const packed3<U>& v) : vec(T(v.x), T(v.y), T(v.z)) {}
    __MSL_ACCESS(3)
};

template <class T> struct alignas(4 * sizeof(T)) vec<T, 4> : operators<T, 4> {
    T x, y, z, w;
    vec() = default;
    vec(T a) __MSL_BODY(x = y = z = w = a;)
    vec(T a, T b, T c, T d) __MSL_BODY(x = a; y = b; z = c; w = d;)
    vec(const vec2<T>& a, T b, T c) __MSL_BODY(*this = {a.x, a.y, b, c};)
    vec(T a, const vec2<T>& b, T c) __MSL_BODY(*this = {a, b.x, b.y, c};)
    vec(T a, T b, const vec2<T>& c) __MSL_BODY(*this = {a, b, c.x, c.y};)
    vec(const vec2<T>& a, const vec2<T>& b) __MSL_BODY(*this = {a.x, a.y, b.x, b.y};)
    vec(const vec3<T>& a, T b) __MSL_BODY(*this = {a.x, a.y, a.z, b};)
    vec(T a, const vec3<T>& b) __MSL_BODY(*this = {a, b.x, b.y, b.z};)
    // Three lanes: the scalar must not spread over two.
    vec(const vec2<T>&, T) = delete;
    vec(T, const vec2<T>&) = delete;
    template <class U> explicit vec(const vec4<U>& v) : vec(T(v.x), T(v.y), T(v.z), T(v.w)) {}
    template <class U>
    explicit vec(const packed4<U>& v) : vec(T(v[0]), T(v[1]), T(v[2]), T(v[3])) {}
    __MSL_ACCESS(4)
    __MSL_PROPERTY(T, r, x)
    __MSL_PROPERTY(vec3<T>, rgb, {x, y, z})
};

// Were packed and unpacked vectors to convert both ways, `c ? packed : unpacked` would be
// ambiguous, which in Metal it is not. So this is an aggregate, and a vector in the braces of a
// struct initialises `lanes`.
template <class T, class Unpacked> struct packed3 {
    struct storage {
        T lane[3];
        storage() = default;
        storage(const Unpacked& v) __MSL_BODY(lane[0] = v.x; lane[1] = v.y; lane[2] = v.z;)
    } lanes;
    // A template, so that `= {}` prefers the implicit assignment.
    template <class = void> void operator=(const Unpacked& v) { lanes = v; }
    operator Unpacked() const __MSL_BODY(return {x, y, z};)
    __MSL_ACCESS(3)
    __MSL_PROPERTY(T, x, lanes.lane[0])
    __MSL_PROPERTY(T, y, lanes.lane[1])
    __MSL_PROPERTY(T, z, lanes.lane[2])
};

template <class T> struct packed4 {
    T lane[4];
    packed4() = default;
    template <class U> explicit packed4(const vec4<U>& v) : lane{T(v.x), T(v.y), T(v.z), T(v.w)} {}
    __MSL_ACCESS(4)
};

template <class T> struct unpacked { using type = T; };
template <class T> struct unpacked<packed3<T>> { using type = vec3<T>; };
}

// The body of a function that returns `vec<R, N>`, whose lane `i` is the last argument.
#define __MSL_LANES(R, N, ...) \
    __MSL_BODY(__msl::vec<R, N> r; for (int i = 0; i < N; i++) r[i] = R(__VA_ARGS__); return r;)
