//! The validators, compilers and devices that naga-parity runs in child processes.
