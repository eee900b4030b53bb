//! What a fuzz target needs from outside its own code: flags, the reducer, and a word before it exits.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use naga_parity_load::Subject;
use naga_parity_pipeline::{Finding, Pipeline};
use naga_parity_triage::Reduction;

/// What `naga-parity reduce-worker` reads. It answers with a subject, and whether that is minimal.
pub type ReduceRequest = (Subject, Finding);

/// libFuzzer's flags, unless the user gives others.
const DEFAULT_FLAGS: [&str; 3] = [
    // One case reaches tens of thousands of features, and this schedule is quadratic in them.
    "-entropic=0",
    // The search for leaks would judge each input that grows a cache a second time.
    "-detect_leaks=0",
    // When only a part of the corpus is loaded, it is another part each time.
    "-prefer_small=0",
];

/// `init` cannot add to libFuzzer's arguments, so the target starts again with them.
pub fn restart_with_default_flags() -> std::io::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if DEFAULT_FLAGS.iter().all(|flag| arguments.iter().any(|argument| argument == flag)) {
        return Ok(());
    }
    let mut target = Command::new(std::env::current_exe()?);
    // Of two flags with one name, libFuzzer takes the later.
    target.args(DEFAULT_FLAGS).args(arguments);
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut target));
    #[cfg(not(unix))]
    std::process::exit(target.status()?.code().unwrap_or(1))
}

/// Reduces in `naga-parity`, which is not instrumented. Without an answer the case stays whole.
pub fn reduce(pipeline: &mut Pipeline, subject: &Subject, finding: &Finding) -> Reduction {
    let (subject, minimal) = ask(pipeline, subject, finding).unwrap_or_else(|error| {
        eprintln!("warning: the case was not reduced: {error}");
        (subject.clone(), false)
    });
    Reduction { subject, minimal }
}

fn ask(
    pipeline: &Pipeline,
    subject: &Subject,
    finding: &Finding,
) -> Result<(Subject, bool), Box<dyn std::error::Error>> {
    let settings = pipeline.settings();
    let mut child = Command::new(&settings.worker_program)
        .arg("reduce-worker")
        .arg(format!("--baseline={}", settings.baseline))
        .arg(format!("--candidate={}", settings.candidate))
        .arg(format!("--time-limit={}", settings.time_limit.as_secs()))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let request = postcard::to_stdvec(&(subject, finding))?;
    let sent = child.stdin.take().expect("it was piped").write_all(&request);
    let output = child.wait_with_output()?;
    sent?;
    Ok(postcard::from_bytes(&output.stdout)?)
}

/// Calls `last_words` when libFuzzer ends normally, and on Ctrl-C or SIGTERM.
#[expect(
    unsafe_code,
    reason = "libFuzzer ends by calling `exit`, and only `atexit` runs after that"
)]
pub fn on_exit(last_words: fn()) -> Result<(), Box<dyn std::error::Error>> {
    static LAST_WORDS: OnceLock<fn()> = OnceLock::new();
    extern "C" fn speak() {
        if let Some(last_words) = LAST_WORDS.get() {
            // Rust's thread-local values are gone by now on the thread that called `exit`.
            let _ = std::thread::spawn(last_words).join();
        }
    }
    LAST_WORDS.get_or_init(|| last_words);
    // SAFETY: `speak` takes nothing, returns nothing, and does not unwind.
    unsafe { libc::atexit(speak) };
    ctrlc::set_handler(move || {
        last_words();
        // SAFETY: it ends the process. `exit` would free what libFuzzer's own thread still uses.
        unsafe { libc::_exit(0) }
    })?;
    Ok(())
}
