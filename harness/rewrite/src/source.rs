//! What probes and mutants both need to know of a Rust file.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::{Attribute, Meta};

/// The bytes of the file that `node` was read from.
pub fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Whether an item with these attributes is compiled only for tests.
pub fn is_test(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg") => {
            let condition = list.tokens.to_string().replace(' ', "");
            condition == "test" || condition.starts_with("all(test,")
        }
        other => other.path().is_ident("test"),
    })
}

/// Whether the file is a module of tests, by the names that naga gives those.
pub fn is_test_file(name: &str) -> bool {
    name.split(['/', '.']).any(|part| part == "test" || part == "tests")
}

/// `text` with each piece put in at its offset. Pieces at one offset keep their order.
pub fn with_insertions(text: &str, mut pieces: Vec<(usize, String)>) -> String {
    pieces.sort_by_key(|&(offset, _)| offset);
    let (mut result, mut copied) = (String::new(), 0);
    for (offset, piece) in pieces {
        result += &text[copied..offset];
        result += &piece;
        copied = offset;
    }
    result + &text[copied..]
}

/// The methods of a `syn` visitor that keep it to code that runs, and may call any function.
macro_rules! visit_only_run_time_code {
    () => {
        fn visit_item_fn(&mut self, item: &syn::ItemFn) {
            self.function(item, &item.attrs, &item.sig, &item.block);
        }
        fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
            self.function(item, &item.attrs, &item.sig, &item.block);
        }
        fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
            item.default
                .iter()
                .for_each(|block| self.function(item, &item.attrs, &item.sig, block));
        }
        fn visit_item_const(&mut self, _: &syn::ItemConst) {}
        fn visit_impl_item_const(&mut self, _: &syn::ImplItemConst) {}
        fn visit_trait_item_const(&mut self, _: &syn::TraitItemConst) {}
        fn visit_item_static(&mut self, _: &syn::ItemStatic) {}
        fn visit_item_enum(&mut self, _: &syn::ItemEnum) {}
        fn visit_expr_const(&mut self, _: &syn::ExprConst) {}
        fn visit_attribute(&mut self, _: &syn::Attribute) {}
        fn visit_type(&mut self, _: &syn::Type) {}
        fn visit_pat(&mut self, _: &syn::Pat) {}
        fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
        fn visit_expr_repeat(&mut self, repeat: &syn::ExprRepeat) {
            self.visit_expr(&repeat.expr);
        }
    };
}
pub(crate) use visit_only_run_time_code;
