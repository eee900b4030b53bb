// What the call of a kernel takes its arguments from.
#pragma once
#include "samplers.h"

namespace __msl {
// The running thread's place, by the names of Metal's attributes.
struct Position {
    uint3 thread_position_in_grid, thread_position_in_threadgroup, threadgroup_position_in_grid;
    uint3 dispatch_threads_per_threadgroup, threadgroups_per_grid;
    uint thread_index_in_threadgroup, thread_index_in_simdgroup;
    uint simdgroup_index_in_threadgroup, simdgroups_per_threadgroup, threads_per_simdgroup;
};
const Position& position();

void* buffer_bytes(uint slot);
void* threadgroup_bytes(uint slot, ulong size);
Resource* texture(uint slot);
Resource* sampler_state(uint slot);

struct buffer {
    uint slot;
    template <class T> operator T&() const { return *(T*)buffer_bytes(slot); }
    template <class T> operator T*() const { return (T*)buffer_bytes(slot); }
};

struct threadgroup_variable {
    uint slot;
    template <class T> operator T&() const { return *(T*)threadgroup_bytes(slot, sizeof(T)); }
};

// The element `index` of an array that starts at `first` and runs to the end of its buffer.
void* buffer_element(const void* first, long index, ulong stride, ulong alignment);

// Stands for naga's `T name[1]`, which is indexed past its end.
template <class T> struct runtime_array {
    T first;
    T& operator[](long i) { return *(T*)buffer_element(this, i, sizeof(T), alignof(T)); }
    const T& operator[](long i) const { return *(T*)buffer_element(this, i, sizeof(T), alignof(T)); }
};
}
