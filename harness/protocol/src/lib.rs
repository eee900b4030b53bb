//! What naga-parity says to its worker processes, and their supervision.
