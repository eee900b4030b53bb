//! Global variables, and the blocks that hold buffers.

use naga::{
    AddressSpace, GlobalVariable, Handle, Module, StorageAccess, Type, TypeInner, VectorSize,
};
use naga_parity_support::packing::Packing;

use super::GlslHabit;
use super::code::Code;
use super::state::Printer;

/// naga says that it does not read such a matrix under `std140`.
fn has_two_rows(module: &Module, ty: Handle<Type>) -> bool {
    match module.types[ty].inner {
        TypeInner::Matrix { rows, .. } => rows == VectorSize::Bi,
        TypeInner::Array { base, .. } => has_two_rows(module, base),
        TypeInner::Struct { ref members, .. } => {
            members.iter().any(|it| has_two_rows(module, it.ty))
        }
        _ => false,
    }
}

impl Printer<'_> {
    /// Declares those that the entry point uses.
    pub fn globals(&mut self) -> (Vec<String>, Vec<(Handle<GlobalVariable>, Packing)>) {
        let (module, uses) = (self.module, self.info.get_entry_point(0));
        let (mut lines, mut packings) = (Vec::new(), Vec::new());
        for (handle, global) in
            module.global_variables.iter().filter(|(it, _)| !uses[*it].is_empty())
        {
            self.about((global.space, global.binding));
            let name = format!("g{}", handle.index());
            self.globals.insert(handle, Code::primary(&name));
            let place =
                global.binding.map(|at| format!("set = {}, binding = {}", at.group, at.binding));
            lines.push(match global.space {
                AddressSpace::Private => {
                    let value = match global.init {
                        Some(init) => self.folded(&module.global_expressions, init),
                        None => self.zero(global.ty),
                    };
                    let ty = self.type_name(global.ty);
                    format!("{} = {value};", self.declarator(&ty, &name))
                }
                AddressSpace::WorkGroup => {
                    let ty = self.type_name(global.ty);
                    format!("shared {};", self.declarator(&ty, &name))
                }
                AddressSpace::Handle => {
                    self.image_or_sampler(handle, &place.unwrap_or_default()) + &name + ";"
                }
                AddressSpace::Uniform | AddressSpace::Storage { .. } | AddressSpace::Immediate => {
                    let (packing, qualifiers) = self.block_qualifiers(global, place);
                    packings.push((handle, packing));
                    format!(
                        "{qualifiers} B{} {};",
                        handle.index(),
                        self.block_members(handle, &name)
                    )
                }
                _ => self.lack("the address spaces of naga's extensions").to_string(),
            });
        }
        (lines, packings)
    }

    fn block_qualifiers(
        &mut self,
        global: &GlobalVariable,
        place: Option<String>,
    ) -> (Packing, String) {
        let Some(place) = place else {
            let rule = if self.style.has(GlslHabit::DefaultLayout) { "" } else { ", std430" };
            return (Packing::Std430, format!("layout(push_constant{rule}) uniform"));
        };
        let fits_std140 = !has_two_rows(self.module, global.ty);
        let (is_std140, kind) = match global.space {
            AddressSpace::Uniform if fits_std140 => (true, "uniform"),
            AddressSpace::Storage { access } if access.contains(StorageAccess::STORE) => {
                let kind = if self.tends(GlslHabit::Qualifiers, 50) {
                    "restrict buffer"
                } else {
                    "buffer"
                };
                (self.tends(GlslHabit::Std140, 50) && fits_std140, kind)
            }
            _ => (self.tends(GlslHabit::Std140, 50) && fits_std140, "readonly buffer"),
        };
        let (packing, rule) =
            if is_std140 { (Packing::Std140, "std140, ") } else { (Packing::Std430, "std430, ") };
        let is_default = is_std140 == (kind == "uniform") && self.dice.percent(50);
        (packing, format!("layout({}{place}) {kind}", if is_default { "" } else { rule }))
    }

    /// A name that ends in `_` is followed directly by the names of members.
    fn block_members(&mut self, handle: Handle<GlobalVariable>, name: &str) -> String {
        let module = self.module;
        let ty = module.global_variables[handle].ty;
        let has_instance = match &module.types[ty].inner {
            inner @ TypeInner::Struct { .. } if inner.is_dynamically_sized(&module.types) => {
                self.style.has(GlslHabit::UnsizedInstances)
            }
            inner if inner.is_dynamically_sized(&module.types) => false,
            _ => self.tends(GlslHabit::Instances, 60),
        };
        let (members, root) = match &module.types[ty].inner {
            inner @ TypeInner::Struct { members, .. }
                if inner.is_dynamically_sized(&module.types) =>
            {
                let root = if has_instance { name.to_owned() } else { format!("{name}_") };
                (self.members(members, if has_instance { "" } else { &root }), root)
            }
            _ => {
                let ty = self.type_name(ty);
                let root = if has_instance { format!("{name}.value") } else { name.to_owned() };
                (self.declarator(&ty, if has_instance { "value" } else { name }) + ";", root)
            }
        };
        self.globals.insert(handle, Code::primary(root));
        format!("{{ {members} }} {}", if has_instance { name } else { "" })
    }
}
