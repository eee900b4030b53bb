//! Splits HLSL or MSL into its top-level items, and finds the calls to helpers.

use rustc_hash::FxHashMap;

use super::Language;
use crate::HelperKind;

/// One top-level declaration or definition, without the blank lines around it.
pub(super) struct Item<'a> {
    pub text: &'a str,
    /// The name, if the item is a function.
    pub function: Option<&'a str>,
    pub helper: Option<Helper<'a>>,
    /// How many items before this one are not helpers.
    pub position: usize,
    /// Its share of [`Outline::calls`].
    calls: std::ops::Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Helper<'a> {
    pub kind: HelperKind,
    pub name: &'a str,
    /// The name and parameters, which tell overloads apart.
    pub signature: &'a str,
}

pub(crate) struct Outline<'a> {
    pub(super) items: Vec<Item<'a>>,
    /// Every call to a name that a helper could bear, in order.
    calls: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    pub fn new(language: Language, text: &'a str) -> Self {
        let mut outline = Self { items: Vec::with_capacity(64), calls: Vec::with_capacity(64) };
        let mut position = 0;
        let mut rest = text.trim_start_matches('\n');
        while !rest.is_empty() {
            let (item, after) = rest.split_at(item_length(rest));
            let item = outline.read_item(language, item, position);
            position += usize::from(item.helper.is_none());
            outline.items.push(item);
            rest = after.trim_start_matches('\n');
        }
        outline
    }

    fn read_item(&mut self, language: Language, text: &'a str, position: usize) -> Item<'a> {
        let open = parameter_list(text);
        let function = open.map(|open| identifier_before(text, open));
        let helper = open.zip(function).and_then(|(open, name)| {
            let kind = language.kind_named(name)?;
            let signature = &text[open - name.len()..=open + text[open..].find(')')?];
            let is_helper =
                !text.starts_with('[') && language.has_helper_layout(kind, &text[open + 1..]);
            is_helper.then_some(Helper { kind, name, signature })
        });
        let first_call = self.calls.len();
        let body = &text[open.map_or(0, |open| open + 1)..];
        self.calls.extend(called_names(body).filter(|name| language.kind_named(name).is_some()));
        Item { text, function, helper, position, calls: first_call..self.calls.len() }
    }

    pub(super) fn calls(&self, item: &Item) -> &[&'a str] {
        &self.calls[item.calls.clone()]
    }

    /// The items that must stay as and where they are.
    pub(super) fn fixed(&self) -> impl Iterator<Item = &Item<'a>> {
        self.items.iter().filter(|item| item.helper.is_none())
    }

    /// The helpers whose name is called, sorted. Text does not say which overload a call means, so
    /// every overload counts.
    pub(super) fn live_helpers(&self) -> Vec<(Helper<'a>, &Item<'a>)> {
        let mut helpers: Vec<_> =
            self.items.iter().filter_map(|item| Some((item.helper?, item))).collect();
        helpers.sort_by_key(|(helper, item)| (helper.name, helper.signature, item.text));

        let mut live = vec![false; helpers.len()];
        let mut pending: Vec<&str> =
            self.fixed().flat_map(|item| self.calls(item)).copied().collect();
        while let Some(name) = pending.pop() {
            let first = helpers.partition_point(|(helper, _)| helper.name < name);
            for (live, (helper, item)) in live[first..].iter_mut().zip(&helpers[first..]) {
                if helper.name != name || std::mem::replace(live, true) {
                    break;
                }
                pending.extend(self.calls(item));
            }
        }
        let mut live = live.into_iter();
        helpers.retain(|_| live.next() == Some(true));
        helpers
    }

    /// For each name, the positions of the fixed items that call it, in order.
    pub(super) fn callers(&self) -> FxHashMap<&'a str, Vec<usize>> {
        let mut callers = FxHashMap::<_, Vec<_>>::default();
        for item in self.fixed() {
            for &name in self.calls(item) {
                callers.entry(name).or_default().push(item.position);
            }
        }
        callers
    }
}

/// naga indents all that is inside an item, so one ends with the first unindented line that closes.
fn item_length(text: &str) -> usize {
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        let line = &text.as_bytes()[start..end];
        let closes = match line {
            [b' ', ..] => false,
            [b'#' | b'/', ..] => start == 0,
            // HLSL names the type of a returned array just before the function.
            [.., b';'] if line.starts_with(b"typedef ") => !text[end..].starts_with("\nret_"),
            [.., b';' | b'}'] => true,
            _ => false,
        };
        if closes {
            return end;
        }
        start = end + 1;
    }
    text.len()
}

/// Where the parameters open, if the item is a function.
fn parameter_list(item: &str) -> Option<usize> {
    if !item.ends_with('}') {
        return None;
    }
    let mut header = item;
    while header.starts_with('[') && !header.starts_with("[[") {
        header = header.split_once('\n')?.1;
    }
    while header.starts_with("[[") {
        header = header.split_once("]]")?.1.trim_start();
    }
    let open = memchr::memchr3(b'(', b'{', b'=', header.as_bytes())?;
    header[open..].starts_with('(').then_some(item.len() - header.len() + open)
}

pub(super) fn is_identifier_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn identifier_before(text: &str, end: usize) -> &str {
    let length =
        text.as_bytes()[..end].iter().rev().take_while(|&&b| is_identifier_byte(b)).count();
    &text[end - length..end]
}

/// The free functions that `code` calls: no methods, nothing from a namespace, nothing in a string.
fn called_names(code: &str) -> impl Iterator<Item = &str> {
    let bytes = code.as_bytes();
    let mut in_string = false;
    memchr::memchr2_iter(b'(', b'"', bytes).filter_map(move |at| {
        if bytes[at] == b'"' {
            let escapes = bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
            in_string ^= escapes % 2 == 0;
            return None;
        }
        let name = identifier_before(code, at);
        let before = &bytes[..at - name.len()];
        let is_qualified = matches!(before, [.., b'.'] | [.., b':', b':']);
        // MSL declares an inline sampler with its state in parentheses.
        let is_declared = before.ends_with(b"::sampler ");
        (!in_string && !name.is_empty() && !is_qualified && !is_declared).then_some(name)
    })
}
