// A stand-in for <metal_stdlib>, written from the Metal Shading Language specification. It holds
// what naga can write. This file has the parts that only shaders see.
#pragma once
#include "declared.h"

typedef char int8_t;
typedef uchar uint8_t;
typedef short int16_t;
typedef ushort uint16_t;
typedef int int32_t;
typedef uint uint32_t;
typedef long int64_t;
typedef ulong uint64_t;
typedef ulong size_t;
typedef long ptrdiff_t;

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

namespace metal {
enum class vertex_index { first, second, third };
template <class T> struct vertex_value { T get(vertex_index) const; };

struct os_log {
    template <class... Values> void log_info(const char*, Values...) const {}
};
constexpr os_log os_log_default = {};
}
