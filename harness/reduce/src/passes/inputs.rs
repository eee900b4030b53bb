//! Shortens buffers, and zeroes what buffers, textures and immediates hold.

use naga::{ArraySize, Module, ResourceBinding, TypeInner};
use naga_case::{Dispatch, Resource};

use super::edits::Edits;
use crate::base::Base;

/// Cuts a buffer to the least that its type allows, or halves its runtime array.
pub(super) fn shorten(base: &Base) -> Edits<'_> {
    let module = base.module();
    let globals = module.global_variables.iter().flat_map(|(handle, global)| {
        [false, true].map(|halve| (handle, &module.types[global.ty].inner, halve))
    });
    Edits::each(globals, |draft, &(global, inner, halve)| {
        let bytes = draft.contents(global)?;
        let least = inner.try_size(module.to_ctx())? as usize;
        let mut length = least;
        if halve {
            let stride = runtime_stride(module, inner)?;
            length += bytes.len().checked_sub(least)? / stride / 2 * stride;
        }
        bytes.truncate(length.next_multiple_of(4));
        Some(())
    })
}

fn runtime_stride(module: &Module, inner: &TypeInner) -> Option<usize> {
    match *inner {
        TypeInner::Array { size: ArraySize::Dynamic, stride: stride @ 1.., .. } => {
            Some(stride as usize)
        }
        TypeInner::Struct { ref members, .. } => {
            runtime_stride(module, &module.types[members.last()?.ty].inner)
        }
        _ => None,
    }
}

/// `None` stands for the immediates.
fn bytes(dispatch: &mut Dispatch, at: Option<ResourceBinding>) -> Option<&mut Vec<u8>> {
    let Some(binding) = at else { return Some(&mut dispatch.immediates) };
    match dispatch.resources.get_mut(&binding)? {
        Resource::Buffer(bytes) => Some(bytes),
        Resource::Texture(texture) => Some(&mut texture.texels),
        Resource::Sampler(_) => None,
    }
}

pub(super) fn zero(base: &Base) -> Edits<'_> {
    let mut words = Vec::new();
    let mut dispatch = base.case.dispatch.clone().unwrap_or_default();
    let places: Vec<_> = dispatch.resources.keys().copied().map(Some).chain([None]).collect();
    for at in places {
        let all =
            bytes(&mut dispatch, at).into_iter().flat_map(|bytes| bytes.chunks(4).enumerate());
        words.extend(
            all.filter(|(_, word)| word.iter().any(|&byte| byte != 0))
                .map(|(index, _)| (at, index)),
        );
    }
    Edits::together(words, |draft, words| {
        for &(at, index) in words {
            bytes(draft.case.dispatch.as_mut()?, at)?.chunks_mut(4).nth(index)?.fill(0);
        }
        Some(())
    })
}
