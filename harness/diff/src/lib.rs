//! Canonical forms and diffs of SPIR-V, HLSL and MSL that naga wrote.
