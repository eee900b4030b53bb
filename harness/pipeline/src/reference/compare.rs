//! Compares executions, expectations and round trips with the interpreter's result, value by value.

use std::collections::BTreeMap;
use std::ops::Range;

use naga::ResourceBinding;
use naga_interp::{Accepted, Field, Output};
use naga_parity_load::Expectation;
use naga_parity_protocol::Outputs;
use naga_parity_support::packing::Moves;

use super::expected::Expected;
use crate::ValueDifference;

/// The most differences that one finding shows.
const MAX_DIFFERENCES: usize = 16;
/// What is shown for a value past the end of a result.
const NOTHING: &str = "nothing";

/// Where a value is in its resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// The field of the interpreter's output with this index.
    Field(usize),
    /// The word with this index, which lies outside every field.
    Word(usize),
}

/// A value that is wrong. Two are equal if they are wrong in the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongValue {
    pub place: (ResourceBinding, Slot),
    /// What the author expects, if it is the author and not the interpreter that rules it out.
    authored: Option<u64>,
    /// Decoded, so that every NaN reads the same.
    actual: String,
}

/// Every wrong value of one result, by its place.
pub type WrongValues = BTreeMap<(ResourceBinding, Slot), WrongValue>;

/// The buffers whose layout a trip has changed.
pub type Moved = BTreeMap<ResourceBinding, Moves>;

impl Expected {
    /// Where an execution is outside what the interpreter accepts, or differs from the author's words.
    pub fn wrong_values(&self, authored: &[Expectation], outputs: &Outputs) -> WrongValues {
        // If the IR rules out the author's words, that is not the back end's doing.
        let heeded = if self.judge_expectations(authored).is_empty() { authored } else { &[] };
        let mut wrong = self.against_author(heeded, outputs);
        for (at, index, field) in self.fields() {
            let actual = self.read(field, outputs, at);
            if !actual.is_some_and(|bits| field.accepts(bits)) {
                let place = (at, Slot::Field(index));
                wrong.insert(
                    place,
                    WrongValue { place, authored: None, actual: show(field, actual) },
                );
            }
        }
        wrong
    }

    /// Where an execution differs from what the case's author expects. A float may be anywhere in
    /// an acceptance interval that holds the expected one.
    pub(crate) fn against_author(
        &self,
        authored: &[Expectation],
        outputs: &Outputs,
    ) -> WrongValues {
        self.against(authored, outputs, |at, field, wanted| {
            let actual = self.read(field, outputs, at);
            let close = matches!(field.accepted, Accepted::Floats(..))
                && field.accepts(wanted)
                && actual.is_some_and(|bits| field.accepts(bits));
            (actual != Some(wanted) && !close).then(|| show(field, actual))
        })
    }

    /// Where the interpreter rules out what the case's author expects.
    pub(crate) fn judge_expectations(&self, authored: &[Expectation]) -> Vec<ValueDifference> {
        let wrong = self.against(authored, &self.initial, |_, field, wanted| {
            (!field.accepts(wanted)).then(|| field.show_accepted())
        });
        self.describe(wrong.values(), "the interpreter")
    }

    /// Whether the interpreter has a value for any word that the author gives.
    pub(crate) fn specifies_any_of(&self, authored: &[Expectation]) -> bool {
        self.fields()
            .any(|(at, _, field)| field.is_specified() && wanted(authored, at, field).is_some())
    }

    /// Whether the author agrees with the interpreter, and rules out one of `values` too.
    pub(crate) fn is_confirmed_by(&self, authored: &[Expectation], values: &[&WrongValue]) -> bool {
        let is_spelt_out = |&&WrongValue { place: (at, slot), .. }: &&WrongValue| match slot {
            Slot::Field(index) => {
                wanted(authored, at, &self.outcome.outputs[&at].fields()[index]).is_some()
            }
            Slot::Word(_) => true,
        };
        values.iter().any(is_spelt_out) && self.judge_expectations(authored).is_empty()
    }

    /// Whether a result could be wrong in what the shader writes or, if a kernel writes nothing, at all.
    pub(crate) fn specifies_result(&self, authored: &[Expectation]) -> bool {
        let writes = self.target_size.is_some() && authored.is_empty()
            || self.fields().any(|(.., field)| field.written);
        let mut telling = self.fields().filter(|(.., field)| field.written || !writes);
        telling.any(|(at, _, field)| {
            !matches!(field.accepted, Accepted::Any) || wanted(authored, at, field).is_some()
        })
    }

    /// The first few of `values`, named and decoded.
    pub fn describe<'a>(
        &self,
        values: impl IntoIterator<Item = &'a WrongValue>,
        by: &str,
    ) -> Vec<ValueDifference> {
        let describe = |&WrongValue { place: (at, slot), authored, ref actual }: &WrongValue| {
            let output = self.outcome.outputs.get(&at);
            let (path, expected) = match slot {
                Slot::Field(index) => {
                    let output = output.expect("a field belongs to an output");
                    let field = &output.fields()[index];
                    (
                        output.path(index),
                        authored.map_or_else(|| field.show_accepted(), |it| field.show(it)),
                    )
                }
                Slot::Word(index) => {
                    let unnamed = format!("binding {}.{}", at.group, at.binding);
                    let name = output.map_or(&*unnamed, Output::name);
                    (format!("word {index} of {name}"), authored.unwrap_or_default().to_string())
                }
            };
            ValueDifference { path, expected, actual: actual.clone(), by: by.into() }
        };
        values.into_iter().take(MAX_DIFFERENCES).map(describe).collect()
    }

    /// Where no value could satisfy both this result and the one `after` a round trip, whose types
    /// may differ. What the shader no longer writes must keep its initial bytes.
    pub fn judge_round_trip(&self, after: &Expected, by: &str) -> Vec<ValueDifference> {
        self.judge_moved(after, &Moved::new(), by)
    }

    /// The same where buffers are laid out in another way `after` the trip.
    pub(crate) fn judge_moved(
        &self,
        after: &Expected,
        moves: &Moved,
        by: &str,
    ) -> Vec<ValueDifference> {
        let difference = |of: &Expected, at, index, (expected, actual)| ValueDifference {
            path: of.outcome.outputs[&at].path(index),
            expected,
            actual,
            by: by.into(),
        };
        let changed = self.fields().filter_map(|(at, index, field)| {
            let start = moves.get(&at).map_or(field.bits.start, |it| it.of_bit(field.bits.start));
            let bits = start..start + (field.bits.end - field.bits.start);
            let sides = match after.field_at(at, &bits) {
                Some(other) if other.bits == bits => {
                    (!overlap(field, other)).then(|| (field.show_accepted(), other.show_accepted()))
                }
                Some(_) => None,
                None => {
                    let kept = self.read(field, &self.initial, at)?;
                    (!field.accepts(kept)).then(|| (field.show_accepted(), field.show(kept)))
                }
            };
            Some(difference(self, at, index, sides?))
        });
        // A changed layout can move a write into what was padding.
        let moved = after.fields().filter(|(at, ..)| !moves.contains_key(at)).filter_map(
            |(at, index, field)| {
                let kept = self.read(field, &self.initial, at)?;
                let is_new = self.field_at(at, &field.bits).is_none() && !field.accepts(kept);
                is_new.then(|| {
                    difference(after, at, index, (field.show(kept), field.show_accepted()))
                })
            },
        );
        changed.chain(moved).take(MAX_DIFFERENCES).collect()
    }

    fn fields(&self) -> impl Iterator<Item = (ResourceBinding, usize, &Field)> {
        self.outcome.outputs.iter().flat_map(|(&at, output)| {
            output.fields().iter().enumerate().map(move |(index, field)| (at, index, field))
        })
    }

    /// A resource that only dead code uses may not be bound at all, and then stays as it was.
    fn read(&self, field: &Field, outputs: &Outputs, at: ResourceBinding) -> Option<u64> {
        field.read(outputs.get(&at).or(self.initial.get(&at))?)
    }

    /// The field of binding `at` that shares a bit with `place`.
    fn field_at(&self, at: ResourceBinding, place: &Range<u64>) -> Option<&Field> {
        let fields = self.outcome.outputs.get(&at)?.fields();
        let index = fields.partition_point(|field| field.bits.end <= place.start);
        fields.get(index).filter(|field| field.bits.start < place.end)
    }

    /// Compares with the author's words: by `differ` within fields, and with `bytes` outside them. An
    /// author who spells out a word where the IR has padding disagrees with the IR's layout.
    fn against(
        &self,
        authored: &[Expectation],
        bytes: &Outputs,
        differ: impl Fn(ResourceBinding, &Field, u64) -> Option<String>,
    ) -> WrongValues {
        let mut found = WrongValues::new();
        let mut add = |place, wanted, actual| {
            found.insert(place, WrongValue { place, authored: Some(wanted), actual });
        };
        for (at, index, field) in self.fields().take_while(|_| !authored.is_empty()) {
            if let Some(wanted) = wanted(authored, at, field)
                && let Some(actual) = differ(at, field, wanted)
            {
                add((at, Slot::Field(index)), wanted, actual);
            }
        }
        for Expectation { at, words } in authored {
            let output = self.outcome.outputs.get(at);
            let bytes = bytes.get(at).or(self.initial.get(at)).map_or(&[][..], Vec::as_slice);
            for (index, wanted) in
                words.iter().enumerate().filter(|it| !covers(output, it.0 as u64))
            {
                let actual = bytes.as_chunks().0.get(index).map(|word| u32::from_le_bytes(*word));
                if let Some(wanted) = wanted.filter(|&wanted| actual != Some(wanted)) {
                    let actual = actual.map_or(NOTHING.to_owned(), |word| word.to_string());
                    add((*at, Slot::Word(index)), wanted.into(), actual);
                }
            }
        }
        found
    }
}

/// The bits that the author expects in `field` of binding `at`.
fn wanted(authored: &[Expectation], at: ResourceBinding, field: &Field) -> Option<u64> {
    let words = &authored.iter().find(|it| it.at == at)?.words;
    let covering =
        words.get((field.bits.start / 32) as usize..field.bits.end.div_ceil(32) as usize)?;
    let joined = covering.iter().try_rfold(0, |all, word| Some(all << 32 | u64::from((*word)?)))?;
    Some(joined >> (field.bits.start % 32) & u64::MAX >> (64 - (field.bits.end - field.bits.start)))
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
