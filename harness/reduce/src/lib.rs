//! Shrinks a naga case while it still shows the same finding.
