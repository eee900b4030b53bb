//! Checks the interpreter against Dawn, an implementation of WGSL that shares nothing with naga.
//!
//! Run it through `scripts/check-with-dawn`. Both sides get the same WGSL: Dawn compiles it, and
//! the interpreter runs what naga's front end makes of it. Each shader on which they differ is
//! saved under `reports/dawn/`. Then Dawn gets the texts that put naga's front end to the test.

mod job;
mod printer;

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};

use naga_parity_load::{Language, Source, Subject, seeded_bytes, wgsl_view};
use naga_parity_pipeline::reference::{Expected, interpret};
use naga_parity_pipeline::{Pipeline, Settings};
use naga_parity_protocol::Outputs;
use naga_parity_support::validate;
use naga_smith::{Case, Config, Feature, WriterOptions};
use serde::Deserialize;
use serde_json::Value;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// What WebGPU, or Dawn on SwiftShader, does not have.
const BEYOND_DAWN: [Feature; 12] = [
    Feature::Float16,
    Feature::Float64,
    Feature::Int16,
    Feature::Int64,
    Feature::FloatAtomics,
    Feature::BeyondWgsl,
    Feature::Unportable,
    Feature::HostileNames,
    Feature::VertexStage,
    Feature::FragmentStage,
    // WebGPU has one set of options, under which a resource out of bounds may give anything.
    Feature::Options,
    Feature::ResourcesOutOfBounds,
];

/// Files of the suite on which the two differ although the interpreter is not at fault.
const EXPLAINED: [(&str, &str); 4] = [
    ("layout-nested-align.wgsl", "naga's front end misplaces the member; Dawn is right"),
    ("matrix-function.wgsl", SWIFTSHADER),
    ("matrix-private.wgsl", SWIFTSHADER),
    ("variable-in-loop.wgsl", "Dawn does not zero the variable again, on either driver"),
];
const SWIFTSHADER: &str = "Dawn is wrong on SwiftShader, and right on lavapipe";

struct Dawn {
    backend: &'static str,
    node: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Refused(String),
    Outputs(Vec<(naga::ResourceBinding, String)>),
}

impl Dawn {
    /// Also gives the adapter's name.
    fn start(backend: &'static str) -> Fallible<(Self, String)> {
        let mut command = Command::new("node");
        let mut node = command
            .args(["scripts/dawn/server.js", backend])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let lines = BufReader::new(node.stdout.take().ok_or("node has no output")?).lines();
        let mut dawn = Self { backend, node, lines };
        let adapter = dawn.reply().ok_or("Dawn did not start")?;
        Ok((dawn, adapter))
    }

    fn reply(&mut self) -> Option<String> {
        let mut lines = self.lines.by_ref().map_while(Result::ok);
        lines.find_map(|line| line.strip_prefix("reply ").map(String::from))
    }

    /// The inner error is why Dawn has no result.
    fn run(&mut self, job: &Value) -> Fallible<Result<Outputs, String>> {
        writeln!(self.node.stdin.as_ref().ok_or("node has no input")?, "{job}")?;
        let Some(reply) = self.reply() else {
            self.node.wait()?;
            *self = Self::start(self.backend)?.0;
            return Ok(Err("Dawn crashed".into()));
        };
        Ok(match serde_json::from_str(&reply)? {
            Reply::Refused(error) => Err(format!("Dawn refused: {}", gist(&error))),
            Reply::Outputs(outputs) => {
                let decoded = outputs.into_iter().map(|(at, hex)| Ok((at, hex::decode(hex)?)));
                Ok(decoded.collect::<Fallible<_>>()?)
            }
        })
    }
}

/// The first line of an error, without its position, names and numbers, so that it can be counted.
fn gist(error: &str) -> String {
    let line = error.lines().next().unwrap_or_default();
    let line = line.split_once("error: ").map_or(line, |(_, message)| message);
    let unquoted = line.split('\'').step_by(2).collect::<Vec<_>>().join("_");
    unquoted.chars().filter(|it| !it.is_ascii_digit()).take(90).collect()
}

#[derive(Default)]
struct Tally {
    agreed: u64,
    explained: u64,
    differed: u64,
    words: u64,
    unspecified: u64,
    skipped: BTreeMap<String, u64>,
}

impl Tally {
    fn check(&mut self, dawn: &mut Dawn, name: &str, text: Result<String, String>) -> Fallible<()> {
        let compared = match text.and_then(|text| Ok((prepare(&text)?, text))) {
            Ok(((expected, job), text)) => dawn.run(&job)?.map(|outputs| (expected, outputs, text)),
            Err(reason) => Err(reason),
        };
        match compared {
            Err(reason) => *self.skipped.entry(reason).or_default() += 1,
            Ok((expected, outputs, text)) => {
                let (words, unspecified) = expected.words();
                (self.words, self.unspecified) =
                    (self.words + words, self.unspecified + unspecified);
                let Some(difference) = expected
                    .describe(expected.wrong_values(&[], &outputs).values(), "Dawn")
                    .into_iter()
                    .next()
                else {
                    self.agreed += 1;
                    return Ok(());
                };
                if let Some((_, why)) = EXPLAINED.iter().find(|(file, _)| *file == name) {
                    println!("{name}: {difference} ({why})");
                    self.explained += 1;
                    return Ok(());
                }
                self.differed += 1;
                std::fs::create_dir_all("reports/dawn")?;
                std::fs::write(Path::new("reports/dawn").join(name), text)?;
                println!("reports/dawn/{name}: {difference}");
            }
        }
        Ok(())
    }

    fn print(&self, what: &str) {
        let Self { agreed, explained, differed, words, unspecified, skipped } = self;
        println!(
            "{what}: {agreed} agree, {explained} differ for a known reason, {differed} differ"
        );
        println!("{unspecified:8} of {words} words are unspecified");
        skipped.iter().for_each(|(reason, count)| println!("{count:8} skipped: {reason}"));
    }
}

fn prepare(text: &str) -> Result<(Expected, Value), String> {
    let source = Source { language: Language::Wgsl, text: text.to_owned() };
    let subject = Pipeline::new(Settings::new("naga-parity")).parse(source);
    let subject = subject.map_err(|_| "naga does not read its own WGSL")?;
    if subject.case.options != WriterOptions::default() {
        return Err("it asks for options that WebGPU does not have".into());
    }
    let info = validate(&subject.case.module)?;
    let expected = interpret(&subject.case, &info, None).map_err(|error| error.to_string())?;
    if !expected.safe_to_dispatch() {
        return Err("it may not end".into());
    }
    Ok((expected, job::job(&subject, &info, text)?))
}

fn main() -> Fallible<ExitCode> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|it| it.parse()).collect::<Result<_, _>>()?;
    let [cases, seed] = numbers[..] else { return Err("usage: dawn CASES SEED".into()) };
    let (mut dawn, adapter) = Dawn::start("vulkan")?;
    println!("Dawn runs on {adapter}");

    let mut suite = Tally::default();
    for file in walkdir::WalkDir::new("corpus/conformance").sort_by_file_name() {
        let file = file?;
        if file.path().extension() == Some("wgsl".as_ref()) {
            let text = std::fs::read_to_string(file.path())?;
            suite.check(&mut dawn, &file.file_name().to_string_lossy(), Ok(text))?;
        }
    }
    suite.print("the conformance suite");

    let mut config = Config::default();
    config.allowed.retain(|feature| !BEYOND_DAWN.contains(feature));
    config.required.push(Feature::Execution);
    let mut generated = Tally::default();
    for index in 0..cases * 20 {
        if generated.agreed + generated.differed == cases {
            break;
        }
        let subject = Subject::from(Case::generate(&seeded_bytes(seed, index), &config));
        let text = wgsl_view(&subject).map_err(|error| gist(&error));
        generated.check(&mut dawn, &format!("{seed}-{index}.wgsl"), text)?;
    }
    generated.print("generated cases");
    let wrong = printer::check(&mut dawn, &config, cases, seed)?;
    dawn.node.wait()?;
    Ok(ExitCode::from(u8::from(suite.differed > 0 || generated.agreed < cases || wrong > 0)))
}
