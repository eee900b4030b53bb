//! Reports, signatures, known findings and the reducer of naga-parity.
