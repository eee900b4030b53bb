//! Puts back the member offsets that naga's WGSL writer drops.

use naga::proc::Layouter;
use naga::{Handle, Module, StructMember, Type, TypeInner};

/// Adds `@size` to each member that the next one does not follow as closely as WGSL would put it.
pub fn restore(module: &Module, text: &str) -> String {
    let mut layouter = Layouter::default();
    layouter.update(module.to_ctx()).expect("the module is valid");
    let mut sizes =
        module.types.iter().filter(|&(handle, _)| !is_predeclared(module, handle)).flat_map(
            |(handle, ty)| match &ty.inner {
                TypeInner::Struct { members, span } => {
                    explicit_sizes(module, &layouter, handle, members, *span)
                }
                _ => Vec::new(),
            },
        );

    let mut restored = String::with_capacity(text.len());
    let mut in_struct = false;
    for line in text.split_inclusive('\n') {
        in_struct &= !line.starts_with('}');
        match in_struct.then(|| sizes.next().flatten()).flatten() {
            Some(size) => restored += &format!("    @size({size}) {}", line.trim_start()),
            None => restored += line,
        }
        in_struct |= line.starts_with("struct ");
    }
    restored
}

fn is_predeclared(module: &Module, ty: Handle<Type>) -> bool {
    let special = &module.special_types;
    special.predeclared_types.values().any(|&predeclared| predeclared == ty)
        || [special.external_texture_params, special.external_texture_transfer_function]
            .contains(&Some(ty))
}

fn explicit_sizes(
    module: &Module,
    layouter: &Layouter,
    ty: Handle<Type>,
    members: &[StructMember],
    span: u32,
) -> Vec<Option<u32>> {
    let ends = members[1..].iter().map(|next| (next.offset, next.ty)).chain([(span, ty)]);
    let size = |(member, (end, follower)): (&StructMember, (u32, Handle<Type>))| {
        let natural =
            layouter[follower].alignment.round_up(member.offset + layouter[member.ty].size);
        // WGSL forbids `@size` on a runtime array, which nothing follows anyway.
        let sized = !module.types[member.ty].inner.is_dynamically_sized(&module.types);
        (sized && end > natural).then(|| end - member.offset)
    };
    members.iter().zip(ends).map(size).collect()
}
