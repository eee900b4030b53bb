// Integer and relational functions.
#pragma once
#include "lanewise.h"

namespace __msl {
template <class T> constexpr uint width = 8 * sizeof(T);

// The mask of `count` bits from `offset`, which must lie within `width` bits.
ulong field_mask(uint offset, uint count, uint width) __MSL_BODY(
    if (ulong(offset) + count > width) fault("bit field out of range");
    return count == 0 ? 0 : ~0uL >> (64 - count) << offset;)

template <class T> ulong bits_of(T x) { return ulong(x) & field_mask(0, width<T>, 64); }

template <class T> T extracted(T x, uint offset, uint count) {
    ulong field = ulong(x) & field_mask(offset, count, width<T>);
    return count == 0 ? 0 : T(T(field << (width<T> - offset - count)) >> (width<T> - count));
}

template <class T> T inserted(T base, T x, uint offset, uint count) {
    ulong mask = field_mask(offset, count, width<T>);
    return count == 0 ? base : T((ulong(base) & ~mask) | (ulong(x) << offset & mask));
}
}

namespace metal {
#define __MSL_BIT_FIELDS(N, T)                                                          \
    T##N extract_bits(const T##N& x, uint offset, uint count)                           \
        __MSL_LANES(T, N, extract_bits(x[i], offset, count))                            \
    T##N insert_bits(const T##N& base, const T##N& x, uint offset, uint count)          \
        __MSL_LANES(T, N, insert_bits(base[i], x[i], offset, count))

#define __MSL_INTEGER_FUNCTIONS(T)                                                          \
    __MSL_LANEWISE1(abs, T, T, x < 0 ? -ulong(x) : x)                                       \
    __MSL_LANEWISE2(min, T, T, T, y < x ? y : x)                                            \
    __MSL_LANEWISE2(max, T, T, T, x < y ? y : x)                                            \
    __MSL_LANEWISE3(clamp, T, T, T, T, min(max(x, y), z))                                   \
    __MSL_LANEWISE1(popcount, T, T, __builtin_popcountl(__msl::bits_of(x)))                 \
    __MSL_LANEWISE1(ctz, T, T, x == 0 ? __msl::width<T> : __builtin_ctzl(x))                \
    __MSL_LANEWISE1(clz, T, T,                                                              \
        (x == 0 ? 64 : __builtin_clzl(__msl::bits_of(x))) - (64 - __msl::width<T>))         \
    __MSL_LANEWISE1(reverse_bits, T, T, __builtin_bitreverse64(x) >> (64 - __msl::width<T>)) \
    T extract_bits(T x, uint offset, uint count)                                            \
        __MSL_BODY(return __msl::extracted(x, offset, count);)                              \
    T insert_bits(T base, T x, uint offset, uint count)                                     \
        __MSL_BODY(return __msl::inserted(base, x, offset, count);)                         \
    __MSL_SIZES(__MSL_BIT_FIELDS, T)
__MSL_INTEGERS(__MSL_INTEGER_FUNCTIONS)

#define __MSL_SELECT(T) __MSL_LANEWISE3(select, T, T, T, bool, z ? y : x)
__MSL_SCALARS(__MSL_SELECT)

#define __MSL_REDUCTION(name, op)                                               \
    bool name(bool x) __MSL_BODY(return x;)                                     \
    bool name(const bool2& v) __MSL_BODY(return v.x op v.y;)                    \
    bool name(const bool3& v) __MSL_BODY(return v.x op v.y op v.z;)             \
    bool name(const bool4& v) __MSL_BODY(return v.x op v.y op v.z op v.w;)
__MSL_REDUCTION(all, &&)
__MSL_REDUCTION(any, ||)
}
