//! Tests that run the `naga-parity` program, or need its workers.
