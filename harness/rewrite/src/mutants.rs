//! Finds small wrong changes that could be made to a crate, and plants many of them in one build.

use std::collections::BTreeMap;
use std::ops::Range;

use proc_macro2::TokenTree;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, BinOp, Block, Expr, ExprMatch, ItemMod, Lit, Macro, Signature, Stmt};

use crate::Crate;
use crate::source::{bytes, is_test, is_test_file, visit_only_run_time_code, with_insertions};

/// Holds the number of the planted mutant that is in force. Without it the crate is unchanged.
pub const MUTANT_VARIABLE: &str = "NAGA_PARITY_MUTANT";

/// One expression, and what would stand in its place. That need not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mutant {
    /// Its file, such as `src/back/mod.rs`.
    pub file: String,
    /// The line on which the expression starts.
    pub line: usize,
    /// What it does, such as "`+` becomes `-`".
    pub what: String,
    range: Range<usize>,
    replacement: String,
}

impl Mutant {
    /// Whether the two cannot be planted together, and told apart by their lines.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let overlaps = self.range.start < other.range.end && other.range.start < self.range.end;
        self.file == other.file && (overlaps || self.line == other.line)
    }
}

/// Every mutant of the code that runs, tests and constant functions apart.
pub fn mutants_of(source: &Crate) -> Vec<Mutant> {
    let mut found = Vec::new();
    for (file, text) in source.sources().filter(|(name, _)| !is_test_file(name)) {
        let mut finder = Finder { file, text, found: &mut found };
        syn::parse_file(text).iter().for_each(|parsed| finder.visit_file(parsed));
    }
    found
}

/// Plants these, each behind its index. No two may clash.
pub fn plant(source: &mut Crate, mutants: &[Mutant]) {
    let mut pieces = BTreeMap::<&str, Vec<_>>::new();
    for (number, Mutant { file, range, replacement, .. }) in mutants.iter().enumerate() {
        let opening =
            format!("(if crate::parity_mutant::is({number}) {{ {replacement} }} else {{ ");
        pieces.entry(file).or_default().extend([(range.start, opening), (range.end, " })".into())]);
    }
    for (file, pieces) in pieces {
        source.replace(file, with_insertions(source.text(file).unwrap_or_default(), pieces));
    }
    let switch = format!(
        "extern crate std;
static CHOSEN: std::sync::OnceLock<Option<usize>> = std::sync::OnceLock::new();
pub fn is(number: usize) -> bool {{
    *CHOSEN.get_or_init(|| std::env::var({MUTANT_VARIABLE:?}).ok()?.parse().ok()) == Some(number)
}}"
    );
    source.add_module("parity_mutant", &switch);
}

struct Finder<'a> {
    file: &'a str,
    text: &'a str,
    found: &'a mut Vec<Mutant>,
}

impl Finder<'_> {
    fn function(
        &mut self,
        _: &impl Spanned,
        attributes: &[Attribute],
        signature: &Signature,
        block: &Block,
    ) {
        if !is_test(attributes) && signature.constness.is_none() {
            self.visit_block(block);
        }
    }

    fn add(&mut self, node: &impl Spanned, what: String, replacement: &str) {
        // As tokens it fits on the one line, and has no comment.
        let Ok(tokens) = replacement.parse::<proc_macro2::TokenStream>() else { return };
        let replacement = tokens.to_string();
        if !replacement.contains('\n') {
            let (file, line) = (self.file.into(), node.span().start().line);
            self.found.push(Mutant { file, line, what, range: bytes(node), replacement });
        }
    }

    /// Adds `node` with `new` in place of its bytes `part`.
    fn swap(&mut self, node: &impl Spanned, part: Range<usize>, new: &str) {
        let (whole, text) = (bytes(node), self.text);
        if text[part.clone()] != *new {
            let replacement = [&text[whole.start..part.start], new, &text[part.end..whole.end]];
            self.add(node, format!("`{}` becomes `{new}`", &text[part]), &replacement.concat());
        }
    }

    fn negate(&mut self, condition: &Expr) {
        let text = &self.text[bytes(condition)];
        if !text.split_whitespace().any(|word| word == "let") {
            self.add(condition, "the condition is negated".into(), &format!("!({text})"));
        }
    }

    /// The opcodes and names in the arms of one `match` each become the next arm's.
    fn swap_among_arms(&mut self, arms: &ExprMatch) {
        let mut kinds = BTreeMap::<String, Vec<Choice>>::new();
        for arm in &arms.arms {
            let mut choices = Choices { text: self.text, found: BTreeMap::new() };
            choices.visit_expr(&arm.body);
            choices
                .found
                .into_iter()
                .for_each(|(kind, it)| kinds.entry(kind).or_default().push(it));
        }
        for choices in kinds.values() {
            for (choice, next) in choices.iter().zip(choices.iter().cycle().skip(1)) {
                self.swap(&choice.expression, choice.part.clone(), &self.text[next.part.clone()]);
            }
        }
    }
}

impl Visit<'_> for Finder<'_> {
    visit_only_run_time_code!();

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if !is_test(&item.attrs) {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if let Stmt::Expr(
            effect @ (Expr::Try(_) | Expr::MethodCall(_) | Expr::Assign(_)),
            Some(_),
        ) = statement
        {
            let first_line = self.text[bytes(effect)].lines().next().unwrap_or_default();
            let what = format!("`{first_line}` is left out");
            self.add(effect, what, "core::default::Default::default()");
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Binary(binary) => {
                wrong_operator(&binary.op)
                    .iter()
                    .for_each(|new| self.swap(binary, bytes(&binary.op), new));
            }
            Expr::If(branch) => self.negate(&branch.cond),
            Expr::Match(choice) => self.swap_among_arms(choice),
            Expr::Lit(literal) => match &literal.lit {
                Lit::Bool(it) => self.swap(literal, bytes(it), &(!it.value).to_string()),
                Lit::Int(it) => {
                    let next = it.base10_parse::<u64>().map(|value| value ^ 1);
                    next.iter().for_each(|new| {
                        self.swap(literal, bytes(it), &format!("{new}{}", it.suffix()))
                    });
                }
                _ => {}
            },
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}

fn wrong_operator(operator: &BinOp) -> Option<&'static str> {
    Some(match operator {
        BinOp::Add(_) => "-",
        BinOp::Sub(_) | BinOp::Mul(_) => "+",
        BinOp::Div(_) => "*",
        BinOp::Rem(_) => "/",
        BinOp::And(_) => "||",
        BinOp::Or(_) => "&&",
        BinOp::BitAnd(_) | BinOp::BitXor(_) => "|",
        BinOp::BitOr(_) => "&",
        BinOp::Shl(_) => ">>",
        BinOp::Shr(_) => "<<",
        BinOp::Eq(_) => "!=",
        BinOp::Ne(_) => "==",
        BinOp::Lt(_) => "<=",
        BinOp::Le(_) => "<",
        BinOp::Gt(_) => ">=",
        BinOp::Ge(_) => ">",
        BinOp::AddAssign(_) => "-=",
        BinOp::SubAssign(_) => "+=",
        BinOp::BitOrAssign(_) => "&=",
        BinOp::BitAndAssign(_) => "|=",
        _ => return None,
    })
}

/// A string or a variant, and the smallest expression that holds it.
struct Choice {
    expression: proc_macro2::Span,
    part: Range<usize>,
}

/// The first choice of each kind in one arm.
struct Choices<'a> {
    text: &'a str,
    found: BTreeMap<String, Choice>,
}

impl Choices<'_> {
    fn note(&mut self, kind: String, expression: &impl Spanned, part: Range<usize>) {
        self.found.entry(kind).or_insert(Choice { expression: expression.span(), part });
    }
}

impl Visit<'_> for Choices<'_> {
    fn visit_item(&mut self, _: &syn::Item) {}
    fn visit_pat(&mut self, _: &syn::Pat) {}

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            // It has choices of its own.
            Expr::Match(_) => {}
            Expr::Call(call) => call.args.iter().for_each(|argument| self.visit_expr(argument)),
            Expr::Lit(literal) if matches!(literal.lit, Lit::Str(_)) => {
                self.note("string".into(), literal, bytes(literal));
            }
            Expr::Path(path) => {
                let parent = self.text[bytes(path)].rsplit_once("::");
                parent.iter().for_each(|(kind, _)| self.note((*kind).into(), path, bytes(path)));
            }
            Expr::Macro(call) => self.visit_format(&call.mac),
            _ => visit::visit_expr(self, expression),
        }
    }
}

impl Choices<'_> {
    fn visit_format(&mut self, call: &Macro) {
        let format = call.tokens.clone().into_iter().find(|it| matches!(it, TokenTree::Literal(_)));
        let writes = call.path.is_ident("write") || call.path.is_ident("writeln");
        if let Some(format) = format.filter(|_| writes) {
            let arguments = format.to_string().matches("{}").count();
            self.note(format!("format of {arguments}"), call, format.span().byte_range());
        }
    }
}
