//! Runs generated cases on the interpreter and on a Vulkan device, once each, and compares both the
//! results and the times.
//!
//! ```text
//! cargo build --release
//! cargo run --release -p naga-parity-pipeline --example interpreter -- CASES SEED [ADAPTER | none]
//! ```
//!
//! Each case that differs, or has a hazard, is saved under `reports/interpreter/`.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};

use naga::valid::ModuleInfo;
use naga_parity_emitters::{BackEnd, Scope, Side, Unit, emit_one};
use naga_parity_load::{Subject, seeded_bytes, stored};
use naga_parity_pipeline::reference::interpret;
use naga_parity_protocol::{Answer, Failure, Launch, Outputs, Request, Route, Worker};
use naga_parity_support::validate;
use naga_smith::{Case, Config, Feature};

#[derive(Default)]
struct Tally {
    /// How each case ended.
    ends: BTreeMap<String, u64>,
    words: u64,
    written: u64,
    unspecified: u64,
    /// For each case that ran: the seconds of the interpreter and of the device.
    times: Vec<(f64, f64)>,
}

impl Tally {
    /// How the case ended and, if that needs a look, the details.
    fn check(
        &mut self,
        subject: &Subject,
        device: Option<&mut Worker>,
    ) -> (String, Option<String>) {
        let info = match validate(&subject.case.module) {
            Ok(info) => info,
            Err(error) => return ("are invalid".into(), Some(error)),
        };
        let start = Instant::now();
        let expected = match interpret(&subject.case, &info, Some(BackEnd::Spv)) {
            Ok(expected) => expected,
            Err(error) => return ("have no reference".into(), Some(error.to_string())),
        };
        let interpreting = start.elapsed().as_secs_f64();
        let (words, unspecified) = expected.words();
        self.words += words;
        self.unspecified += unspecified;
        self.written += expected.written_words();
        if !expected.safe_to_dispatch() && expected.hazards().is_empty() {
            return ("loop on an unspecified value".into(), None);
        } else if !expected.hazards().is_empty() {
            return ("have a hazard".into(), Some(expected.hazards().join("; ")));
        }
        let Some(device) = device else {
            self.times.push((interpreting, f64::NAN));
            return ("were only interpreted".into(), None);
        };
        match execute(subject, &info, device) {
            Err(Failure::Skipped(reason)) => (format!("were skipped: {reason}"), None),
            Err(failure) => ("failed on the device".into(), Some(failure.to_string())),
            Ok((outputs, executing)) => {
                self.times.push((interpreting, executing));
                let difference = expected
                    .describe(expected.wrong_values(&[], &outputs).values(), "the device")
                    .first()
                    .map(ToString::to_string);
                (if difference.is_some() { "differ" } else { "agree" }.into(), difference)
            }
        }
    }

    fn print(&self) {
        self.ends.iter().for_each(|(end, count)| println!("{count:8} {end}"));
        let Self { words, written, unspecified, .. } = *self;
        let share = |of: u64| 100.0 * unspecified as f64 / of as f64;
        println!(
            "unspecified: {:.2}% of {words} words, {:.2}% of the {written} written",
            share(words),
            share(written)
        );
        let summary = |side: fn(&(f64, f64)) -> f64| {
            let mut times: Vec<_> = self.times.iter().map(|pair| 1000.0 * side(pair)).collect();
            times.sort_by(f64::total_cmp);
            (
                times.iter().sum::<f64>() / times.len() as f64,
                times.get(times.len() / 2).copied().unwrap_or(f64::NAN),
            )
        };
        let (ours, theirs) = (summary(|pair| pair.0), summary(|pair| pair.1));
        println!("interpreter: mean {:.3} ms, median {:.3} ms", ours.0, ours.1);
        println!("pipeline and dispatch: mean {:.3} ms, median {:.3} ms", theirs.0, theirs.1);
        println!(
            "ratio: {:.4} of the means, {:.4} of the medians",
            ours.0 / theirs.0,
            ours.1 / theirs.1
        );
    }
}

/// The outputs, and the seconds that the device's worker took.
fn execute(
    subject: &Subject,
    info: &ModuleInfo,
    device: &mut Worker,
) -> Result<(Outputs, f64), Failure> {
    let skip = || Failure::Skipped("naga writes no SPIR-V".into());
    let (case, index) = (&subject.case, subject.dispatched().ok_or_else(skip)?);
    let unit = Unit::new(case, info, Scope::EntryPoint(index)).map_err(|_| skip())?;
    let written = emit_one(&*Side::Legacy, case, &unit, BackEnd::Spv).map_err(|_| skip())?;
    let request = Request::Execute(written.program(&unit), case.dispatch.clone().ok_or_else(skip)?);
    let start = Instant::now();
    match device.call(&request)? {
        Answer::Outputs(outputs) => Ok((outputs, start.elapsed().as_secs_f64())),
        _ => Err(skip()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut number =
        || arguments.next().and_then(|it| it.parse::<u64>().ok()).ok_or("give CASES and SEED");
    let (cases, seed) = (number()?, number()?);
    let adapter = arguments.next().unwrap_or("lavapipe".into());
    let program = std::env::current_exe()?.with_file_name("../naga-parity");
    let mut device = (adapter != "none").then(|| {
        Worker::new(Launch {
            program,
            route: Route::Vulkan,
            adapter: Some(adapter),
            time_limit: Duration::from_secs(60),
        })
    });
    if let Some(device) = &mut device {
        println!("{}", device.tool().map_err(Clone::clone)?.version);
    }

    let mut config = Config::default();
    config.required.push(Feature::Execution);
    let mut tally = Tally::default();
    for index in 0..cases {
        let subject = Subject::from(Case::generate(&seeded_bytes(seed, index), &config));
        let (end, details) = tally.check(&subject, device.as_mut());
        *tally.ends.entry(end).or_default() += 1;
        if let Some(details) = details {
            let path = format!("reports/interpreter/{seed}-{index}.case");
            std::fs::create_dir_all("reports/interpreter")?;
            std::fs::write(&path, stored::to_string(&subject))?;
            println!("{path}: {details}");
        }
    }
    tally.print();
    Ok(())
}
