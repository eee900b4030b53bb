// The runner is one translation unit, so that the header's bodies are compiled once.
#ifdef __APPLE__
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#endif
#define __MSL_RUNNER
#include "faults.cpp"
#include "main.cpp"
#include "sampling.cpp"
#include "texels.cpp"
#include "threads.cpp"
