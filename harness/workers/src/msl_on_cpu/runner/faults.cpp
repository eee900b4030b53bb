// Turns undefined behaviour into one line that names the function where it happened.
#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>

#include "runner.h"

namespace __msl {
static const void* shader;

void stop(int status, const char* message) {
    fprintf(stderr, "%s\n", message);
    _Exit(status);
}

void fault(const char* what) {
    void* frames[64];
    int depth = backtrace(frames, 64);
    for (int i = 0; i < depth; i++) {
        // A call that never returns may end its function, so look just before the return address.
        Dl_info place;
        if (!dladdr((char*)frames[i] - 1, &place) || place.dli_fbase != shader) continue;
        // Only the shader's own functions are outside every namespace: `_Z`, a length, the name.
        int length, start;
        if (!place.dli_sname || sscanf(place.dli_sname, "_Z%d%n", &length, &start) != 1) continue;
        fprintf(stderr, "%s in %.*s\n", what, length, place.dli_sname + start);
        _Exit(undefined_behaviour);
    }
    stop(undefined_behaviour, what);
}

static void on_wild_access(int, siginfo_t* signal, void*) {
    if (is_stack_guard(signal->si_addr)) stop(out_of_room, "a thread's stack is too small");
    fault("access outside every buffer");
}

void watch_for_faults(const void* shader_base) {
    shader = shader_base;
    stack_t stack = {};
    stack.ss_size = 1 << 18;
    stack.ss_sp = guarded_memory(stack.ss_size);
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_sigaction = on_wild_access;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    sigaction(SIGSEGV, &action, nullptr);
    sigaction(SIGBUS, &action, nullptr);
}
}

// The handlers of UBSan's minimal runtime. Having our own spares each case the linking of clang's.
#define HANDLER(name, what) extern "C" void __ubsan_handle_##name() { __msl::fault(what); }
HANDLER(add_overflow_minimal_abort, "signed integer overflow")
HANDLER(sub_overflow_minimal_abort, "signed integer overflow")
HANDLER(mul_overflow_minimal_abort, "signed integer overflow")
HANDLER(negate_overflow_minimal_abort, "signed integer overflow")
HANDLER(divrem_overflow_minimal_abort, "integer division by zero or overflow")
HANDLER(out_of_bounds_minimal_abort, "index out of range of an array")
HANDLER(missing_return_minimal, "no value returned")
