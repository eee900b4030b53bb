//! Numbers the resources as `create_pipeline_layout` does in each of wgpu-hal's back ends.

use std::collections::BTreeMap;

use naga::{
    AddressSpace, ArraySize, GlobalVariable, Handle, ImageClass, Module, StorageAccess, TypeInner,
};
use naga_case::HlslOptions;

use super::{Binding, Kind, Layout, Register};

/// A layout must give a length even to a binding array whose type has none.
const UNSIZED_BINDING_ARRAY: u32 = 8;
/// hal's mark for a sampler, whose register is only its place in its group's index buffer.
const SAMPLER_SPACE: u8 = 255;
/// The textures that an external texture is bound as.
const PLANES: u32 = 3;

impl Layout {
    /// Lays out the globals of `module` that `used` picks. `module` has no overrides. Where several
    /// share a binding, the first counts.
    pub fn new(
        module: &Module,
        used: impl Fn(Handle<GlobalVariable>) -> bool,
        hlsl: &HlslOptions,
    ) -> Self {
        let mut layout = Self::default();
        let mut bindings = BTreeMap::new();
        for (handle, global) in module.global_variables.iter() {
            let inner = &module.types[global.ty].inner;
            if inner.needs_host_buffer_byte_size(&module.types) {
                layout.metal.sized.extend(global.binding);
            }
            if !used(handle) {
                continue;
            }
            if global.space == AddressSpace::Immediate {
                let size = inner.size(module.to_ctx()).next_multiple_of(4);
                layout.immediate_size = layout.immediate_size.max(size);
            } else if let Some(binding) = unnumbered(module, global) {
                bindings.entry(binding.at).or_insert(binding);
            }
        }
        layout.bindings = bindings.into_values().collect();
        layout.number_for_vulkan();
        layout.number_for_dx12(hlsl);
        layout.number_for_metal();
        layout
    }

    fn number_for_vulkan(&mut self) {
        for group in self.bindings.chunk_by_mut(same_group) {
            let mut next = 0;
            for binding in group {
                binding.vulkan = take(&mut next, if is_external(binding) { PLANES + 1 } else { 1 });
            }
        }
    }

    fn number_for_dx12(&mut self, hlsl: &HlslOptions) {
        let [mut b, mut t, mut u] = [Register::default(); 3];
        if self.immediate_size != 0 {
            self.dx12.immediates = Some(b.take(1));
            b.space += 1;
        }
        for group in self.bindings.chunk_by_mut(same_group) {
            let mut samplers = Register { space: SAMPLER_SPACE, index: 0 };
            let mut offsets = 0;
            for binding in group.iter_mut() {
                let count = binding.count.unwrap_or(1);
                binding.dx12 = match binding.kind {
                    Kind::Uniform => b.take(count),
                    Kind::Sampler { .. } => samplers.take(1),
                    Kind::Storage { writable: true }
                    | Kind::Texture { class: ImageClass::Storage { .. }, .. } => u.take(count),
                    Kind::Texture { class: ImageClass::External, .. } => {
                        binding.parameters = Some((b.take(count), 0));
                        t.take(count.saturating_mul(PLANES))
                    }
                    Kind::Storage { writable: false }
                    | Kind::Texture { .. }
                    | Kind::AccelerationStructure => t.take(count),
                };
                let may_have_offset =
                    matches!(binding.kind, Kind::Storage { .. }) && binding.count.is_none();
                if hlsl.dynamic_storage_offsets && may_have_offset {
                    binding.dx12_offset_index = Some(take(&mut offsets, 1));
                }
            }
            if samplers.index != 0 {
                self.dx12.sampler_indices.push((group[0].at.group, t.take(1)));
            }
            if offsets != 0 {
                self.dx12.storage_offsets.push((group[0].at.group, b.take(1), offsets));
            }
        }
        self.dx12.special_constants = hlsl.special_constants.then_some(b);
    }

    fn number_for_metal(&mut self) {
        let [mut buffers, mut textures, mut samplers] = [0; 3];
        if self.immediate_size != 0 {
            self.metal.immediates = Some(take(&mut buffers, 1));
        }
        for binding in &mut self.bindings {
            binding.metal = match binding.kind {
                _ if binding.count.is_some() => take(&mut buffers, 1),
                Kind::Uniform | Kind::Storage { .. } | Kind::AccelerationStructure => {
                    take(&mut buffers, 1)
                }
                Kind::Texture { class: ImageClass::External, .. } => take(&mut textures, PLANES),
                Kind::Texture { .. } => take(&mut textures, 1),
                Kind::Sampler { .. } => take(&mut samplers, 1),
            };
            if let Some((_, slot)) = &mut binding.parameters {
                *slot = take(&mut buffers, 1);
            }
        }
        self.metal.sizes_buffer = buffers;
    }
}

impl Register {
    fn take(&mut self, count: u32) -> Self {
        Self { space: self.space, index: take(&mut self.index, count) }
    }
}

/// The first of the next `count` numbers.
fn take(next: &mut u32, count: u32) -> u32 {
    std::mem::replace(next, next.saturating_add(count))
}

fn same_group(a: &Binding, b: &Binding) -> bool {
    a.at.group == b.at.group
}

fn is_external(binding: &Binding) -> bool {
    matches!(binding.kind, Kind::Texture { class: ImageClass::External, .. })
}

fn unnumbered(module: &Module, global: &GlobalVariable) -> Option<Binding> {
    let (element, count) = match module.types[global.ty].inner {
        TypeInner::BindingArray { base, size: ArraySize::Constant(n) } => (base, Some(n.get())),
        TypeInner::BindingArray { base, .. } => (base, Some(UNSIZED_BINDING_ARRAY)),
        _ => (global.ty, None),
    };
    let kind = match (global.space, &module.types[element].inner) {
        (AddressSpace::Uniform, _) => Kind::Uniform,
        (AddressSpace::Storage { access }, _) => {
            Kind::Storage { writable: access.contains(StorageAccess::STORE) }
        }
        (_, &TypeInner::Image { dim, arrayed, class }) => Kind::Texture { dim, arrayed, class },
        (_, &TypeInner::Sampler { comparison }) => Kind::Sampler { comparison },
        (_, TypeInner::AccelerationStructure { .. }) => Kind::AccelerationStructure,
        _ => return None,
    };
    Some(Binding {
        at: global.binding?,
        kind,
        count,
        vulkan: 0,
        dx12: Register::default(),
        dx12_offset_index: None,
        metal: 0,
        parameters: None,
    })
}
