//! The stages that judge one case: emit, diff, compile, execute.
