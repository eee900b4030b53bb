//! Runs the two functions of a draw, with the interpreter's rasteriser between them.

use std::time::Instant;

use naga::{Binding, BuiltIn, ShaderStage};
use naga_case::Topology;
use naga_interp::Error;
use naga_interp::foreign::{self, Signature};
use naga_parity_protocol::{Code, DrawCall, Failure, Outputs, Program};

use super::errors::own_fault;
use super::job::{RECORDS, RunnerInput};
use super::toolkit::Toolkit;
use super::translate::{self, invalid};
use super::{limits, stage};

/// A failure of a function, or of the fixed stages.
struct Failed(Failure);

impl From<Error> for Failed {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::Malformed(why) => {
                invalid(vec![format!("the stages do not fit the pipeline: {why}")])
            }
            other => Failure::Skipped(other.to_string()),
        })
    }
}

pub fn run(toolkit: &Toolkit, call: &DrawCall, deadline: Instant) -> Result<Outputs, Failure> {
    let DrawCall { stages, dispatch, draw, targets } = call;
    let ((vertex, vertex_cpp), (fragment, fragment_cpp)) =
        (translated(&stages[0])?, translated(&stages[1])?);
    let has_size =
        vertex.outputs.iter().any(|it| it.binding == Binding::BuiltIn(BuiltIn::PointSize));
    if has_size != (draw.topology == Topology::Points) {
        return Err(invalid(vec![
            "a vertex function gives a point size if, and only if, it draws points".into(),
        ]));
    }
    let (signatures, mut written) = ([vertex, fragment], Outputs::new());
    let pixels = foreign::render(draw, targets, &signatures, |stage, calls| {
        let (index, cpp, threads) = match stage {
            ShaderStage::Vertex => (0, &vertex_cpp, 1),
            _ => (1, &fragment_cpp, 4),
        };
        let grid = [[calls.len() as u32 / threads, 1, 1], [threads, 1, 1]];
        let mut job =
            RunnerInput::new(grid, &stages[index].layout, dispatch, Some(draw)).map_err(Failed)?;
        let inputs =
            calls.iter().flat_map(|it| [it.is_helper.into()].into_iter().chain(it.inputs.clone()));
        let words = stage::record_words(&signatures[index].outputs);
        job.add_records(&inputs.collect::<Vec<_>>(), calls.len() * words);
        written = toolkit.run(cpp, &job, deadline).map_err(Failed)?;
        let bytes = written.remove(&RECORDS).unwrap_or_default();
        let records: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
        Ok(records.chunks(words).map(|it| (it[0] != 0).then(|| it[1..].to_vec())).collect())
    });
    written.extend(pixels.map_err(|Failed(failure)| failure)?);
    Ok(written)
}

fn translated(program: &Program) -> Result<(Signature, String), Failure> {
    let (Code::Msl { source, .. }, [entry]) = (&program.code, &program.entry_points[..]) else {
        return Err(own_fault("a stage needs MSL with one entry point"));
    };
    limits::to_run(source, &program.layout)?;
    let (signature, glue) = stage::read(source, entry)?;
    Ok((signature, translate::to_cpp(source, None)? + &glue))
}
