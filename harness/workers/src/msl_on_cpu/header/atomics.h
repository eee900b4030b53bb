// Atomics. Threads take turns only at barriers and SIMD-group functions, so plain code serves.
#pragma once
#include "integers.h"

namespace metal {
enum memory_order { memory_order_relaxed };

template <class T> struct atomic {
    T __value;
    atomic() = default;
    atomic(const atomic&) = delete;
    void operator=(const atomic&) = delete;
};
typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;
typedef atomic<float> atomic_float;
typedef atomic<ulong> atomic_ulong;

// The last argument is the new value, in terms of `old` and `operand`.
#define __MSL_UPDATE(name, T, ...)                                                  \
    T atomic_##name##_explicit(atomic<T>* object, T operand, memory_order) __MSL_BODY( \
        T old = object->__value;                                                    \
        object->__value = T(__VA_ARGS__);                                           \
        return old;)

// Sums go through `Wrapping`: signed atomics wrap.
#define __MSL_ATOMICS(T, Wrapping)                                                            \
    T atomic_load_explicit(const atomic<T>* object, memory_order)                             \
        __MSL_BODY(return object->__value;)                                                   \
    void atomic_store_explicit(atomic<T>* object, T value, memory_order)                      \
        __MSL_BODY(object->__value = value;)                                                  \
    bool atomic_compare_exchange_weak_explicit(                                               \
        atomic<T>* object, T* expected, T desired, memory_order, memory_order) __MSL_BODY(    \
        bool equal = as_type<uint>(object->__value) == as_type<uint>(*expected);              \
        if (equal) object->__value = desired; else *expected = object->__value;               \
        return equal;)                                                                        \
    __MSL_UPDATE(exchange, T, operand)                                                        \
    __MSL_UPDATE(fetch_add, T, Wrapping(old) + Wrapping(operand))                             \
    __MSL_UPDATE(fetch_sub, T, Wrapping(old) - Wrapping(operand))

#define __MSL_INTEGER_ATOMICS(T)                  \
    __MSL_ATOMICS(T, uint)                        \
    __MSL_UPDATE(fetch_and, T, old & operand)     \
    __MSL_UPDATE(fetch_or, T, old | operand)      \
    __MSL_UPDATE(fetch_xor, T, old ^ operand)     \
    __MSL_UPDATE(fetch_min, T, min(old, operand)) \
    __MSL_UPDATE(fetch_max, T, max(old, operand))

__MSL_INTEGER_ATOMICS(int)
__MSL_INTEGER_ATOMICS(uint)
__MSL_ATOMICS(float, float)

// All that Metal has for 64 bits.
void atomic_min_explicit(atomic_ulong* object, ulong operand, memory_order)
    __MSL_BODY(object->__value = min(object->__value, operand);)
void atomic_max_explicit(atomic_ulong* object, ulong operand, memory_order)
    __MSL_BODY(object->__value = max(object->__value, operand);)
}
