// Reads the job, binds its resources and runs it.
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runner.h"

namespace __msl {
uint opaque_zero;

static Resource* resources;
static uint resource_count;

static ulong rounded_up(ulong size, ulong unit) { return (size + unit - 1) / unit * unit; }

char* guarded_memory(ulong size) {
    ulong page = getpagesize(), usable = rounded_up(size, page);
    char* start = (char*)mmap(nullptr, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (start == MAP_FAILED || mprotect(start + page, usable, PROT_READ | PROT_WRITE) != 0)
        stop(out_of_room, "the stand-in ran out of memory");
    return start + page + usable - rounded_up(size, alignof(ulong4));
}

static Resource* bound(Table table, uint slot) {
    for (uint i = 0; i < resource_count; i++) {
        if (resources[i].table != table || resources[i].slot != slot) continue;
        // What a helper writes must be dropped, so it goes to a copy that nobody reads back.
        bool is_dropped = resources[i].is_writable && duty() == Duty::helper;
        return is_dropped ? bound(table, slot + helpers_copy) : &resources[i];
    }
    fault("an argument names a slot where nothing is bound");
}

void* buffer_bytes(uint slot) { return bound(Table::buffers, slot)->bytes; }
Resource* texture(uint slot) { return bound(Table::textures, slot); }
Resource* sampler_state(uint slot) { return bound(Table::samplers, slot); }

void* buffer_element(const void* first, long index, ulong stride, ulong alignment) {
    for (uint i = 0; i < resource_count; i++) {
        ulong start = ulong(first) - ulong(resources[i].bytes);
        if (start > resources[i].length) continue;
        // A buffer need not hold the padding at the end of its last element.
        ulong elements = (rounded_up(resources[i].length, alignment) - start) / stride;
        if (ulong(index) < elements) return (char*)first + index * stride;
    }
    fault("index out of range of a buffer");
}

static void take(void* into, ulong size) {
    if (fread(into, 1, size, stdin) != size) stop(EXIT_FAILURE, "the job is cut short");
}

static void take_resources() {
    take(&resource_count, sizeof resource_count);
    resources = (Resource*)guarded_memory(resource_count * sizeof(Resource));
    for (Resource* next = resources; next < resources + resource_count; next++) {
        take(static_cast<Description*>(next), sizeof(Description));
        next->bytes = guarded_memory(next->length);
        take(next->bytes, next->length);
    }
}
}

int main(int, char** arguments) {
    using namespace __msl;
    void* shader = dlopen(arguments[1], RTLD_NOW);
    void* kernel = shader ? dlsym(shader, "__msl_kernel") : nullptr;
    Dl_info place;
    if (!kernel || !dladdr(kernel, &place)) stop(EXIT_FAILURE, dlerror());
    watch_for_faults(place.dli_fbase);

    packed_uint3 threadgroups, threads;
    take(&threadgroups, sizeof threadgroups);
    take(&threads, sizeof threads);
    take_resources();
    run_grid((void (*)())kernel, threadgroups, threads);
    for (uint i = 0; i < resource_count; i++)
        if (resources[i].is_writable) fwrite(resources[i].bytes, 1, resources[i].length, stdout);
}
