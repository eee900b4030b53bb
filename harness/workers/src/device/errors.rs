//! Collects what wgpu reports through callbacks and through `log`, and makes it a failure.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use naga_parity_protocol::Failure;

/// The most log records that are kept for one dispatch.
const RECORDS: usize = 64;

struct Reports {
    /// Later errors only follow from it.
    first_error: Option<String>,
    /// Metal's compile errors arrive nowhere else.
    records: Vec<String>,
}

static REPORTS: Mutex<Reports> = Mutex::new(Reports { first_error: None, records: Vec::new() });

fn reports() -> MutexGuard<'static, Reports> {
    REPORTS.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        let record = record.args().to_string();
        let records = &mut reports().records;
        if records.len() < RECORDS {
            records.push(record);
        }
    }

    fn flush(&self) {}
}

pub fn capture_log() {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}

pub fn watch(device: &wgpu::Device) {
    device.on_uncaptured_error(Arc::new(|error: wgpu::Error| note(error.to_string())));
    device.set_device_lost_callback(|_, message| note(format!("the device was lost: {message}")));
}

fn note(error: String) {
    reports().first_error.get_or_insert(error);
}

pub fn clear() {
    *reports() = Reports { first_error: None, records: Vec::new() };
}

/// Fails if wgpu has reported an error since [`clear`].
pub fn check() -> Result<(), Failure> {
    let first = reports().first_error.clone();
    first.map_or(Ok(()), |error| Err(crash(error)))
}

/// The failure for `error`, or for an earlier one that caused it.
pub fn crash(error: impl ToString) -> Failure {
    let reports = reports();
    let text = reports.first_error.clone().unwrap_or_else(|| error.to_string());
    let error = format!("wgpu: {}", text.split_whitespace().collect::<Vec<_>>().join(" "));
    Failure::Crash { error, log: format!("{text}\n{}", reports.records.join("\n")) }
}
