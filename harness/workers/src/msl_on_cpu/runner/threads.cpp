// Runs the threads of one threadgroup after another, as fibers that take turns.
#include <execinfo.h>
#include <ucontext.h>
#include <unistd.h>

#include "runner.h"

namespace __msl {
constexpr ulong stack_size = 1 << 20;
constexpr uint threadgroup_slots = 31;
constexpr int deepest_call = 64;

enum class State { ready, at_barrier, at_meeting, done };

// A texel that a thread has written since its last fence.
struct Unfenced {
    const Resource* image;
    const char* texel;
    Unfenced* next;
};

struct Thread {
    ucontext_t context;
    char* stack;
    State state;
    Position position;
    Duty duty;
    Unfenced* unfenced;
    // At a meeting: the return addresses that led there, innermost first, and the value brought.
    void* calls[deepest_call];
    int depth;
    char value[sizeof Meeting::values[0]];
};

static void (*kernel)();
static Thread *threads, *running;
static uint thread_count;
static ucontext_t scheduler;
static Meeting meeting;
static struct { char* bytes; bool is_stale; } threadgroup_memory[threadgroup_slots];

const Position& position() { return running->position; }
Duty duty() { return running->duty; }
void assume(Duty duty) { running->duty = duty; }

bool is_stack_guard(const void* address) {
    return running && ulong(running->stack) - ulong(address) <= ulong(getpagesize());
}

void* threadgroup_bytes(uint slot, ulong size) {
    auto& variable = threadgroup_memory[slot];
    if (!variable.bytes) variable.bytes = guarded_memory(size);
    // Metal does not clear it, and neither may we: missing initialisation must show.
    if (variable.is_stale) memset(variable.bytes, 0xa5, size);
    variable.is_stale = false;
    return variable.bytes;
}

static bool is_unfenced(const Resource* image, const Place& place) {
    if (!texture_holds(image, place)) return false;
    const char* texel = texel_bytes(image, place);
    for (Unfenced* write = running->unfenced; write; write = write->next)
        if (write->texel == texel) return true;
    return false;
}

void note_write(const Resource* image, const Place& place) {
    if (!texture_holds(image, place) || is_unfenced(image, place)) return;
    Unfenced* write = (Unfenced*)malloc(sizeof(Unfenced));
    if (!write) stop(out_of_room, "the stand-in ran out of memory");
    *write = {image, texel_bytes(image, place), running->unfenced};
    running->unfenced = write;
}

void check_fenced(const Resource* image, const Place& place) {
    if (is_unfenced(image, place)) fault("read of a written texel without a fence");
}

// Without an `image` it fences them all.
void texture_fence(const Resource* image) {
    for (Unfenced** link = &running->unfenced; Unfenced* write = *link;) {
        if (image && write->image != image) {
            link = &write->next;
        } else {
            *link = write->next;
            free(write);
        }
    }
}

static void wait(State state) {
    running->state = state;
    swapcontext(&running->context, &scheduler);
}

const Meeting& meet(const void* value, uint size) {
    running->depth = backtrace(running->calls, deepest_call);
    memcpy(running->value, value, size);
    wait(State::at_meeting);
    meeting.own_lane = running->position.thread_index_in_simdgroup;
    return meeting;
}

static void resume(Thread& thread) {
    running = &thread;
    swapcontext(&scheduler, &thread.context);
}

// Negative when `a` waits earlier in the code than `b`. Unoptimised code is in source order.
static long order(const Thread& a, const Thread& b) {
    for (int i = a.depth - 1, j = b.depth - 1; i >= 0 && j >= 0; i--, j--)
        if (a.calls[i] != b.calls[j]) return long(a.calls[i]) - long(b.calls[j]);
    return 0;
}

// Releases the lanes that wait earliest in the code, so that they catch up with the others.
static bool hold_meeting(Thread* lanes, uint count) {
    Thread* earliest = nullptr;
    for (Thread* lane = lanes; lane < lanes + count; lane++)
        if (lane->state == State::at_meeting && (!earliest || order(*lane, *earliest) < 0))
            earliest = lane;
    if (!earliest) return false;
    meeting.active = 0;
    for (uint i = 0; i < count; i++) {
        if (lanes[i].state != State::at_meeting || order(lanes[i], *earliest) != 0) continue;
        meeting.active |= 1u << i;
        memcpy(meeting.values[i], lanes[i].value, sizeof lanes[i].value);
    }
    for (uint i = 0; i < count; i++)
        if (meeting.has(i)) resume(lanes[i]);
    return true;
}

// Runs every thread to its next barrier. Thread 0, which initialises memory for the others, goes
// last, so that a missing barrier shows. Returns whether any has more to do.
static bool run_to_barrier() {
    for (uint i = thread_count; i-- > 0;)
        if (threads[i].state != State::done) resume(threads[i]);
    for (uint first = 0; first < thread_count; first += simd_width)
        while (hold_meeting(threads + first, metal::min(simd_width, thread_count - first))) {}
    for (uint i = 0; i < thread_count; i++)
        if (threads[i].state != State::done) return true;
    return false;
}

static uint3 unflattened(ulong index, uint3 size) {
    return uint3(index % size.x, index / size.x % size.y, index / size.x / size.y);
}

static void prepare(uint index, uint3 group, uint3 groups, uint3 size) {
    Thread& thread = threads[index];
    uint3 local = unflattened(index, size);
    uint simdgroups = (thread_count + simd_width - 1) / simd_width;
    thread.position = {group * size + local, local, group, size, groups,
                       index, index % simd_width, index / simd_width, simdgroups, simd_width};
    thread.state = State::ready;
    thread.duty = Duty::not_a_fragment;
    if (!thread.stack) thread.stack = guarded_memory(stack_size);
    getcontext(&thread.context);
    thread.context.uc_stack.ss_sp = thread.stack;
    thread.context.uc_stack.ss_size = stack_size;
    makecontext(&thread.context, [] { kernel(); texture_fence(nullptr); wait(State::done); }, 0);
}

void run_grid(void (*entry)(), uint3 groups, uint3 size) {
    kernel = entry;
    thread_count = size.x * size.y * size.z;
    threads = (Thread*)guarded_memory(thread_count * sizeof(Thread));
    for (ulong group = 0; group < ulong(groups.x) * groups.y * groups.z; group++) {
        for (auto& variable : threadgroup_memory) variable.is_stale = true;
        for (uint i = 0; i < thread_count; i++) prepare(i, unflattened(group, groups), groups, size);
        while (run_to_barrier()) {}
    }
}
}

void metal::discard_fragment() {
    __msl::texture_fence(nullptr);
    __msl::wait(__msl::State::done);
}

void metal::threadgroup_barrier(mem_flags flags) {
    if (flags == mem_flags::mem_texture) __msl::texture_fence(nullptr);
    __msl::wait(__msl::State::at_barrier);
}
