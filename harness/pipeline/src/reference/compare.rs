//! Compares executions, expectations and round trips with the interpreter's result, by field.

use naga::ResourceBinding;
use naga_interp::{Accepted, Field, Output};
use naga_parity_protocol::Outputs;

use super::Expected;
use crate::{Expectation, ValueDifference};

/// The most differences that one comparison reports.
const MAX_DIFFERENCES: usize = 16;

/// What a field should hold and what it does, both decoded.
type Sides = (String, String);

impl Expected {
    /// Where an execution is outside what the interpreter accepts.
    pub fn judge(&self, outputs: &Outputs, by: &str) -> Vec<ValueDifference> {
        self.differences(by, |at, field| {
            let actual = self.read(field, outputs, at);
            let right = actual.is_some_and(|bits| field.accepts(bits));
            (!right).then(|| (field.show_accepted(), show(field, actual)))
        })
    }

    /// Where two executions differ in a field that has only one right value.
    pub(crate) fn judge_pair(
        &self,
        baseline: &Outputs,
        candidate: &Outputs,
        by: &str,
    ) -> Vec<ValueDifference> {
        self.differences(by, |at, field| {
            field.exact()?;
            let (first, second) = (self.read(field, baseline, at), self.read(field, candidate, at));
            let both_right =
                [first, second].iter().all(|it| it.is_some_and(|bits| field.accepts(bits)));
            // Decoded, every NaN reads the same.
            (first != second && !both_right)
                .then(|| (show(field, first), show(field, second)))
                .filter(|(first, second)| first != second)
        })
    }

    /// Where the interpreter rules out what the case's author expects.
    pub(crate) fn judge_expectations(&self, expected: &[Expectation]) -> Vec<ValueDifference> {
        self.against(expected, &self.initial, "the interpreter", |_, field, wanted| {
            (!field.accepts(wanted)).then(|| field.show_accepted())
        })
    }

    /// Where an execution differs from what the case's author expects. A float may be anywhere in
    /// an acceptance interval that holds the expected one.
    pub(crate) fn judge_outputs_against(
        &self,
        expected: &[Expectation],
        outputs: &Outputs,
        by: &str,
    ) -> Vec<ValueDifference> {
        self.against(expected, outputs, by, |at, field, wanted| {
            let actual = self.read(field, outputs, at);
            let close = matches!(field.accepted, Accepted::Floats(..))
                && field.accepts(wanted)
                && actual.is_some_and(|bits| field.accepts(bits));
            (actual != Some(wanted) && !close).then(|| show(field, actual))
        })
    }

    /// Where no value could satisfy both this result and the one `after` a round trip, whose types
    /// may differ. What the shader no longer writes must keep its initial bytes.
    pub fn judge_round_trip(&self, after: &Expected, by: &str) -> Vec<ValueDifference> {
        let mut found = self.differences(by, |at, field| match after.field_at(at, field) {
            Some(other) if other.bits == field.bits => {
                (!overlap(field, other)).then(|| (field.show_accepted(), other.show_accepted()))
            }
            Some(_) => None,
            None => {
                let kept = self.read(field, &self.initial, at)?;
                (!field.accepts(kept)).then(|| (field.show_accepted(), field.show(kept)))
            }
        });
        // A changed layout can move a write into what was padding.
        found.extend(after.differences(by, |at, field| {
            let kept = self
                .read(field, &self.initial, at)
                .filter(|_| self.field_at(at, field).is_none())?;
            (!field.accepts(kept)).then(|| (field.show(kept), field.show_accepted()))
        }));
        found.truncate(MAX_DIFFERENCES);
        found
    }

    /// A resource that only dead code uses may not be bound at all, and then stays as it was.
    fn read(&self, field: &Field, outputs: &Outputs, at: ResourceBinding) -> Option<u64> {
        field.read(outputs.get(&at).or(self.initial.get(&at))?)
    }

    /// The field of binding `at` that shares a bit with `place`.
    fn field_at(&self, at: ResourceBinding, place: &Field) -> Option<&Field> {
        let fields = self.outcome.outputs.get(&at)?.fields();
        let index = fields.partition_point(|field| field.bits.end <= place.bits.start);
        fields.get(index).filter(|field| field.bits.start < place.bits.end)
    }

    fn differences(
        &self,
        by: &str,
        differ: impl Fn(ResourceBinding, &Field) -> Option<Sides>,
    ) -> Vec<ValueDifference> {
        let differ = &differ;
        let all = self.outcome.outputs.iter().flat_map(|(&at, output)| {
            output.fields().iter().enumerate().filter_map(move |(index, field)| {
                Some(difference(differ(at, field)?, output.path(index), by))
            })
        });
        all.take(MAX_DIFFERENCES).collect()
    }

    /// Compares with expected words: by `differ` within fields, and with `bytes` outside them. An
    /// author who spells out a word where the IR has padding disagrees with the IR's layout.
    fn against(
        &self,
        expected: &[Expectation],
        bytes: &Outputs,
        by: &str,
        differ: impl Fn(ResourceBinding, &Field, u64) -> Option<String>,
    ) -> Vec<ValueDifference> {
        let mut found = self.differences(by, |at, field| {
            let words = &expected.iter().find(|it| it.at == at)?.words;
            let covering = words
                .get((field.bits.start / 32) as usize..field.bits.end.div_ceil(32) as usize)?;
            let joined =
                covering.iter().try_rfold(0, |all, word| Some(all << 32 | u64::from((*word)?)))?;
            let wanted = joined >> (field.bits.start % 32)
                & u64::MAX >> (64 - (field.bits.end - field.bits.start));
            Some((field.show(wanted), differ(at, field, wanted)?))
        });
        for Expectation { at, words } in expected {
            let output = self.outcome.outputs.get(at);
            let bytes = bytes.get(at).or(self.initial.get(at)).map_or(&[][..], Vec::as_slice);
            let outside =
                words.iter().enumerate().filter(|&(index, _)| !covers(output, index as u64));
            found.extend(outside.filter_map(|(index, wanted)| {
                let actual = bytes.as_chunks().0.get(index).map(|word| u32::from_le_bytes(*word));
                let wanted = wanted.filter(|&wanted| actual != Some(wanted))?;
                let name = output.map_or(format!("binding {}.{}", at.group, at.binding), |it| {
                    it.name().to_owned()
                });
                let actual = actual.map_or(NOTHING.to_owned(), |word| word.to_string());
                Some(difference(
                    (wanted.to_string(), actual),
                    format!("word {index} of {name}"),
                    by,
                ))
            }));
        }
        found.truncate(MAX_DIFFERENCES);
        found
    }
}

/// What is shown for a value past the end of a result.
const NOTHING: &str = "nothing";

fn difference((expected, actual): Sides, path: String, by: &str) -> ValueDifference {
    ValueDifference { path, expected, actual, by: by.to_owned() }
}

fn show(field: &Field, bits: Option<u64>) -> String {
    bits.map_or(NOTHING.to_owned(), |bits| field.show(bits))
}

/// Whether any field of `output` lies in the word `index`.
fn covers(output: Option<&Output>, index: u64) -> bool {
    let fields = output.map_or(&[][..], Output::fields);
    let next = fields.get(fields.partition_point(|field| field.bits.end <= index * 32));
    next.is_some_and(|field| field.bits.start < (index + 1) * 32)
}

/// Whether some bits satisfy two fields in the same place.
fn overlap(a: &Field, b: &Field) -> bool {
    match (a.accepted, b.accepted) {
        (Accepted::Bits(bits), _) => b.accepts(bits),
        (_, Accepted::Bits(bits)) => a.accepts(bits),
        (Accepted::Between(low, high), Accepted::Between(from, to)) => low <= to && from <= high,
        (Accepted::Floats(low, high), Accepted::Floats(from, to)) => low <= to && from <= high,
        _ => true,
    }
}
