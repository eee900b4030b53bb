// Scalar types, and the switch that lets one text serve both shaders and the runner.
//
// The header is C++14, as MSL is, and includes nothing from the system. Its own names start with
// two underscores or live in `__msl`, where no name that naga writes can meet them.
#pragma once

// A shader sees only a declaration. The body is compiled once, into the runner, so that a case
// pays for its own code alone.
#ifdef __MSL_RUNNER
#define __MSL_BODY(...) { __VA_ARGS__ }
#define __MSL_FRIEND __attribute__((used)) friend
#else
#define __MSL_BODY(...) ;
#define __MSL_FRIEND friend
#endif

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef _Float16 half;
static_assert(sizeof(long) == 8, "MSL's long has 64 bits");

// The types that naga makes vectors of.
#define __MSL_FLOATS(each) each(half) each(float)
#define __MSL_INTEGERS(each) \
    each(short) each(ushort) each(int) each(uint) each(long) each(ulong)
#define __MSL_SCALARS(each) each(bool) __MSL_INTEGERS(each) __MSL_FLOATS(each)

namespace metal {
using ::half;
using ::uchar;
using ::uint;
using ::ulong;
using ::ushort;
}

namespace __msl {
// Ends the run with a report of undefined behaviour in the innermost function of the shader.
[[noreturn]] void fault(const char* what);

// Added to shift counts, so that clang cannot fold a count past the width into an undefined
// value. The processor then wraps the count, as Metal does.
extern uint opaque_zero;
}

template <class To, class From> To as_type(From value) {
    static_assert(sizeof(To) == sizeof(From), "as_type needs types of the same size");
    To result;
    __builtin_memcpy(&result, &value, sizeof(To));
    return result;
}
