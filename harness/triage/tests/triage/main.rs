//! Tests of signatures, known findings and the folder of reports. They need no worker.

mod format;
mod known;
mod recorder;
mod signatures;
mod store;
mod support;
