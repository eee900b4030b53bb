//! Generates valid naga modules, with their inputs, from arbitrary bytes.
