//! A reference interpreter for naga IR.
