//! The written rules, in `table/*.txt`.
//!
//! A line is `RULE: DECLARATIONS >>> STATEMENTS`, of which one part may be missing. It has one hole,
//! `[[ RIGHT ## WRONG ## WRONG ]]`, and `@@` parts several that are right. `$I` is an integer type,
//! `$N` any numeric one, and `$V` the name of a vector of some size.

use std::sync::LazyLock;

use naga_parity_load::Claim;

use crate::dice::Dice;

const FILES: [&str; 7] = [
    include_str!("table/grammar.txt"),
    include_str!("table/declarations.txt"),
    include_str!("table/expressions.txt"),
    include_str!("table/statements.txt"),
    include_str!("table/memory.txt"),
    include_str!("table/stages.txt"),
    include_str!("table/extensions.txt"),
];

/// What may stand round the statements of a rule, which hold there all the same.
const SETTINGS: [&str; 7] = [
    "@compute @workgroup_size(1) fn main() { ... }",
    "@compute @workgroup_size(1) fn main() { ... }",
    "@compute @workgroup_size(1) fn main() { helper(); }\nfn helper() { ... }",
    "@compute @workgroup_size(1) fn main() { if false { ... } }",
    "@compute @workgroup_size(1) fn main() { for (var lap = 0; lap < 2; lap++) { ... } }",
    "@compute @workgroup_size(1) fn main() { switch 1 { case 0 {} default { ... } } }",
    "@fragment fn main() { { ... } }",
];

/// One rule, with one way to fill its hole.
struct Row {
    rule: &'static str,
    around: [&'static str; 2],
    filling: &'static str,
    is_right: bool,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let lines = FILES.iter().flat_map(|file| file.lines());
    let rules = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    rules.flat_map(|line| rows(line).unwrap_or_else(|| panic!("this is no rule: {line}"))).collect()
});

fn rows(line: &'static str) -> Option<Vec<Row>> {
    let (rule, program) = line.split_once(": ")?;
    let (before, rest) = program.split_once("[[ ")?;
    let (hole, after) = rest.split_once(" ]]")?;
    let (right, wrong) = hole.split_once("##")?;
    let fillings =
        right.split("@@").map(|it| (it, true)).chain(wrong.split("##").map(|it| (it, false)));
    let row = |(filling, is_right): (&'static str, _)| Row {
        rule,
        around: [before, after],
        filling: filling.trim(),
        is_right,
    };
    Some(fillings.map(row).collect())
}

impl Row {
    fn write(&self, dice: &mut Dice) -> (String, Claim) {
        let program = self.around.join(self.filling);
        let mut text = match program.split_once(">>>") {
            Some((declarations, statements)) => {
                let function = dice.pick(&SETTINGS).replace("...", statements.trim());
                format!("{}\n{function}\n", declarations.trim())
            }
            None => program + "\n",
        };
        let choices: [(_, &[_]); 3] = [
            ("$I", &["i32", "u32"]),
            ("$N", &["i32", "u32", "f32"]),
            ("$V", &["vec2", "vec3", "vec4"]),
        ];
        for (variable, values) in choices {
            text = text.replace(variable, dice.pick(values));
        }
        let Self { rule, filling, .. } = self;
        (
            text,
            if self.is_right {
                Claim::Accepted
            } else {
                Claim::Refused(format!("{rule} ({filling})"))
            },
        )
    }
}

pub fn any(dice: &mut Dice) -> Vec<(String, Claim)> {
    (0..2).map(|_| ROWS[dice.below(ROWS.len())].write(dice)).collect()
}

pub fn all(dice: &mut Dice) -> Vec<(String, Claim)> {
    ROWS.iter().map(|row| row.write(dice)).collect()
}
