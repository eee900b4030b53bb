//! The last step of a spelling, which sees only tokens: odd names, blank space and comments.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dice::Dice;
use crate::style::{Habit, Style};
use crate::tokens::{is_word, stem, tokens};

/// A declaration may take any of these, if the shader has no other use for it.
const PREDECLARED: &str = "min max abs select length dot step mix sin vec2 vec4f mat2x2 array \
    atomic ptr bool f16 f32 i32 sampler texture_2d bitcast read write function private uniform \
    storage rgba8unorm position vertex compute size align location flat workgroupBarrier x rgb";

const FOREIGN: [&str; 7] = ["θ", "é", "e\u{301}", "名前", "_Δ", "𐰓", "شام"];

const BLANKS: [&str; 16] = [
    "\t",
    "\n",
    "\r\n",
    "\r",
    "\u{b}",
    "\u{c}",
    "\u{85}",
    "\u{200e}",
    "\u{200f}",
    "\u{2028}",
    "\u{2029}",
    " /**/",
    " /***/",
    " /* /* ; */ } // */",
    " /*/ é */",
    " /** a */",
];

/// Whatever breaks a line also ends a comment.
const LINE_BREAKS: [&str; 8] =
    ["\n", "\r\n", "\r", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}"];

pub fn dress(text: &str, style: Style) -> String {
    let mut all: Vec<&str> = tokens(text).collect();
    let names =
        if style.has(Habit::OddNames) { odd_names(&all, style) } else { FxHashMap::default() };
    all.iter_mut().for_each(|token| *token = names.get(*token).map_or(*token, String::as_str));
    if !style.has(Habit::Blanks) {
        return all.concat();
    }
    let is_tight = Dice::new(style.seed, b"tight").percent(50);
    let mut dressed = String::with_capacity(text.len());
    for (index, token) in all.iter().enumerate() {
        let (before, after) = (all[index.saturating_sub(1)], all.get(index + 1).unwrap_or(&""));
        if !(is_tight && *token == " " && may_touch(before, after)) {
            dressed += token;
        }
        let mut dice = Dice::new(style.seed, [*token, after].concat().as_bytes());
        match dice.below(100) {
            0..3 => dressed += dice.pick(&BLANKS),
            3 => {
                dressed.extend([dice.pick(&[" //", " // /* }", " /// é"]), dice.pick(&LINE_BREAKS)])
            }
            _ => {}
        }
    }
    dressed
}

/// Whether two tokens stay two without a space between them.
fn may_touch(before: &str, after: &str) -> bool {
    let is_fence = |token: &str| ["(", ")", "[", "]", "{", "}", ",", ":"].contains(&token);
    // The end of a template is found before `>=` is taken for an operator.
    let ends_template = [">", ">>"].contains(&before) && after == "=";
    is_word(before) != is_word(after) || is_fence(before) || is_fence(after) || ends_template
}

/// The host knows overrides by their names, so those stay.
fn odd_names<'a>(all: &[&'a str], style: Style) -> FxHashMap<&'a str, String> {
    let mut taken: FxHashSet<&str> = all.iter().copied().collect();
    let predeclared: Vec<_> = PREDECLARED.split(' ').collect();
    let (mut names, mut seen) = (FxHashMap::default(), FxHashSet::default());
    for &name in all.iter().filter(|&&it| stem(it).is_some_and(|it| it != "o") && seen.insert(it)) {
        let mut dice = Dice::new(style.seed, name.as_bytes());
        let hidden = dice.pick(&predeclared);
        if dice.percent(30) && taken.insert(hidden) {
            names.insert(name, hidden.to_owned());
        } else if dice.percent(40) {
            names.insert(name, format!("{}{name}", dice.pick(&FOREIGN)));
        }
    }
    names
}
