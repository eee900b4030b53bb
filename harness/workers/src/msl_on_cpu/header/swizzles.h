// Swizzles, as read-only properties: naga never assigns to one.
#pragma once

#define __MSL_PROPERTY(type, name, ...)                                      \
    __attribute__((exclude_from_explicit_instantiation)) type __##name() const { \
        return __VA_ARGS__;                                                  \
    }                                                                        \
    __declspec(property(get = __##name)) type name;

// A macro cannot call itself, so each depth has its own copy of the loop over the letters.
#define __MSL_FIRST2(each) each(2, x) each(2, y)
#define __MSL_FIRST3(each) each(3, x) each(3, y) each(3, z)
#define __MSL_FIRST4(each) each(4, x) each(4, y) each(4, z) each(4, w)
#define __MSL_SECOND2(a) __MSL_PAIR(2, a, x) __MSL_PAIR(2, a, y)
#define __MSL_SECOND3(a) __MSL_PAIR(3, a, x) __MSL_PAIR(3, a, y) __MSL_PAIR(3, a, z)
#define __MSL_SECOND4(a) \
    __MSL_PAIR(4, a, x) __MSL_PAIR(4, a, y) __MSL_PAIR(4, a, z) __MSL_PAIR(4, a, w)
#define __MSL_THIRD2(a, b) __MSL_TRIPLE(2, a, b, x) __MSL_TRIPLE(2, a, b, y)
#define __MSL_THIRD3(a, b) \
    __MSL_TRIPLE(3, a, b, x) __MSL_TRIPLE(3, a, b, y) __MSL_TRIPLE(3, a, b, z)
#define __MSL_THIRD4(a, b)                            \
    __MSL_TRIPLE(4, a, b, x) __MSL_TRIPLE(4, a, b, y) \
    __MSL_TRIPLE(4, a, b, z) __MSL_TRIPLE(4, a, b, w)
#define __MSL_FOURTH2(a, b, c) __MSL_QUAD(a, b, c, x) __MSL_QUAD(a, b, c, y)
#define __MSL_FOURTH3(a, b, c) __MSL_FOURTH2(a, b, c) __MSL_QUAD(a, b, c, z)
#define __MSL_FOURTH4(a, b, c) __MSL_FOURTH3(a, b, c) __MSL_QUAD(a, b, c, w)

#define __MSL_SINGLE(n, a) __MSL_SECOND##n(a)
#define __MSL_PAIR(n, a, b) __MSL_PROPERTY(vec2<T>, a##b, {a, b}) __MSL_THIRD##n(a, b)
#define __MSL_TRIPLE(n, a, b, c) \
    __MSL_PROPERTY(vec3<T>, a##b##c, {a, b, c}) __MSL_FOURTH##n(a, b, c)
#define __MSL_QUAD(a, b, c, d) __MSL_PROPERTY(vec4<T>, a##b##c##d, {a, b, c, d})

// Every swizzle of a class with `n` lanes of type `T`.
#define __MSL_SWIZZLES(n) __MSL_FIRST##n(__MSL_SINGLE)
