// The runner: a program that loads one compiled shader and runs one dispatch of it.
//
// It reads the job that `job.rs` writes from standard input, and writes the bytes of each writable
// resource to standard output.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../header/library.h"

namespace __msl {
// The exit statuses that `mod.rs` knows. The message is the last line of standard error.
constexpr int undefined_behaviour = 3, out_of_room = 4;
[[noreturn]] void stop(int status, const char* message);

enum class Table : uint { buffers, textures, samplers };
enum class Encoding : uint { unorm, snorm, unsigned_integer, signed_integer, floating };
enum class Address : uint { clamp_to_edge, repeat, mirrored_repeat };
enum class Compare : uint { none, less, greater_equal };

struct TextureState {
    uint size[3], levels, samples, is_volume;
    Encoding encoding;
    uint bits[4], is_bgra;
};

struct SamplerState {
    uint is_linear;
    Address address;
    Compare compare;
};

struct Description {
    Table table;
    uint slot, is_writable, length;
    union {
        TextureState texture;
        SamplerState sampler;
    };
};

struct Resource : Description {
    char* bytes;
};

// The bytes of a texel that the texture holds.
char* texel_bytes(const Resource*, const Place&);

// `size` bytes between two pages that fault, as near to the second as alignment allows.
char* guarded_memory(ulong size);

// Reports wild accesses as faults, and names functions of the library at `shader_base`.
void watch_for_faults(const void* shader_base);
bool is_stack_guard(const void* address);

Duty duty();
void run_grid(void (*kernel)(), uint3 threadgroups, uint3 threads);
}
