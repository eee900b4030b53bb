//! Removes from a module what an edit has left unused.
//!
//! This is not naga's compaction. That drops all that is unused, and with it any bug that needs
//! dead code; here the caller says what to keep.

use naga::{Arena, Handle, Module, Span};
use rustc_hash::FxHashSet;

use super::links::{self, Item, Link};

/// The items that nothing refers to, and the special types.
pub(crate) fn unreferenced(module: &Module) -> Vec<Item> {
    let mut module = module.clone();
    let mut used = FxHashSet::default();
    let mut mark = |link: Link| _ = used.insert(link.item());
    links::of_module(&mut module, &mut mark);
    module.types.iter().for_each(|(_, ty)| links::of_type(&mut ty.inner.clone(), &mut mark));
    for ty in links::special_types(&module) {
        used.remove(&Item::Type(ty));
    }
    Item::all(&module).into_iter().filter(|item| !used.contains(item)).collect()
}

/// Keeps the entry points, the `kept` items, and what those use. Their order stays.
pub(crate) fn sweep(module: &mut Module, mut kept: Vec<Item>) {
    for entry_point in &mut module.entry_points {
        links::of_entry_point(entry_point, &mut |link| kept.push(link.item()));
    }
    let mut live = FxHashSet::default();
    while let Some(item) = kept.pop() {
        if live.insert(item) {
            item.links(module, &mut |link| kept.push(link.item()));
        }
    }

    let functions = retain(&mut module.functions, |h| live.contains(&Item::Function(h)));
    let globals = retain(&mut module.global_variables, |h| live.contains(&Item::Global(h)));
    let constants = retain(&mut module.constants, |h| live.contains(&Item::Constant(h)));
    let overrides = retain(&mut module.overrides, |h| live.contains(&Item::Override(h)));
    let expressions =
        retain(&mut module.global_expressions, |h| live.contains(&Item::Expression(h)));
    let update = |link: Link, types: &[_]| match link {
        Link::Function(handle) => follow(handle, &functions),
        Link::Global(handle) => follow(handle, &globals),
        Link::Constant(handle) => follow(handle, &constants),
        Link::Override(handle) => follow(handle, &overrides),
        Link::Expression(handle) => follow(handle, &expressions),
        Link::Type(handle) => follow(handle, types),
    };
    let mut types = Vec::new();
    for (handle, ty) in module.types.take().iter() {
        let new = live.contains(&Item::Type(handle)).then(|| {
            let mut ty = ty.clone();
            links::of_type(&mut ty.inner, &mut |link| update(link, &types));
            module.types.insert(ty, Span::UNDEFINED)
        });
        types.push(new);
    }
    links::of_module(module, &mut |link| update(link, &types));
    links::map_special_types(&mut module.special_types, |ty| types[ty.index()]);
    module.doc_comments = None;
}

/// Filters an arena, and returns the new handle for each old one.
pub(super) fn retain<T>(
    arena: &mut Arena<T>,
    keep: impl Fn(Handle<T>) -> bool,
) -> Vec<Option<Handle<T>>> {
    let mut old = arena.take();
    old.drain()
        .map(|(handle, value, span)| keep(handle).then(|| arena.append(value, span)))
        .collect()
}

pub(super) fn follow<T>(handle: &mut Handle<T>, new: &[Option<Handle<T>>]) {
    *handle = new[handle.index()].expect("what a live item refers to is live");
}
