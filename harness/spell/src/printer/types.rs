//! The names of types.

use naga::common::wgsl::{ToWgsl, TryToWgsl};
use naga::proc::TypeResolution;
use naga::{
    AddressSpace, ArraySize, Handle, ImageClass, ImageDimension, Scalar, StorageAccess, Type,
    TypeInner,
};

use super::state::{Expr, Printer};
use crate::style::Habit;

impl Printer<'_> {
    pub fn enable_for(&mut self, scalar: Scalar) {
        self.enables.extend(match scalar {
            Scalar::F16 => Some("f16"),
            Scalar::F64 => Some("wgpu_f64"),
            Scalar::I16 | Scalar::U16 => Some("wgpu_int16"),
            _ => None,
        });
    }

    pub fn scalar_name(&mut self, scalar: Scalar) -> String {
        self.enable_for(scalar);
        let name =
            scalar.try_to_wgsl().map_or_else(|| self.lack("an abstract type"), str::to_owned);
        self.maybe_aliased(Habit::Aliases, name)
    }

    /// WGSL has no name for the struct that a built-in function returns.
    pub fn is_predeclared(&self, ty: Handle<Type>) -> bool {
        self.module.special_types.predeclared_types.values().any(|&special| special == ty)
    }

    pub fn type_name(&mut self, ty: Handle<Type>) -> String {
        match self.module.types[ty].inner {
            _ if self.is_predeclared(ty) => self.lack("the type of a built-in result"),
            TypeInner::Struct { .. } => {
                self.maybe_aliased(Habit::ShortNames, format!("S{}", ty.index()))
            }
            ref inner => self.inner_name(inner),
        }
    }

    /// The name of an expression's type, if it has one.
    pub fn name_of_type_of(&mut self, handle: Expr) -> Option<String> {
        match *self.resolution(handle) {
            TypeResolution::Handle(ty) => (!self.is_predeclared(ty)).then(|| self.type_name(ty)),
            TypeResolution::Value(ref inner) => Some(self.inner_name(inner)),
        }
    }

    /// The name of any type but a struct.
    pub fn inner_name(&mut self, inner: &TypeInner) -> String {
        let name = match *inner {
            TypeInner::Scalar(scalar) => return self.scalar_name(scalar),
            TypeInner::Vector { size, scalar } => {
                self.numeric(format!("vec{}", size as u8), scalar)
            }
            TypeInner::Matrix { columns, rows, scalar } => {
                self.numeric(format!("mat{}x{}", columns as u8, rows as u8), scalar)
            }
            TypeInner::Atomic(scalar) => format!("atomic<{}>", self.scalar_name(scalar)),
            TypeInner::Pointer { base, space } => {
                let base = self.type_name(base);
                self.pointer(space, &base)
            }
            TypeInner::ValuePointer { size, scalar, space } => {
                let base = size
                    .map_or(TypeInner::Scalar(scalar), |size| TypeInner::Vector { size, scalar });
                let base = self.inner_name(&base);
                self.pointer(space, &base)
            }
            TypeInner::Array { base, size, .. } => self.array("array", base, size),
            TypeInner::BindingArray { base, size } => {
                self.enables.insert("wgpu_binding_array");
                self.array("binding_array", base, size)
            }
            TypeInner::Image { dim, arrayed, class } => self.texture(dim, arrayed, class),
            TypeInner::Sampler { comparison: false } => "sampler".into(),
            TypeInner::Sampler { comparison: true } => "sampler_comparison".into(),
            TypeInner::Struct { .. } => self.lack("a struct without a handle"),
            TypeInner::CooperativeMatrix { .. } => self.lack("cooperative matrices"),
            TypeInner::AccelerationStructure { .. }
            | TypeInner::RayQuery { .. }
            | TypeInner::HitObject => self.lack("ray tracing"),
        };
        self.maybe_aliased(Habit::Aliases, name)
    }

    fn maybe_aliased(&mut self, habit: Habit, name: String) -> String {
        if !self.tends(habit, 15) {
            return name;
        }
        if !self.aliases.contains_key(&name) {
            let alias = self.fresh("A");
            self.declarations.push(format!("alias {alias} = {name};"));
            self.aliases.insert(name.clone(), alias);
        }
        self.aliases[&name].clone()
    }

    fn numeric(&mut self, generator: String, scalar: Scalar) -> String {
        let letters =
            [(Scalar::F32, 'f'), (Scalar::F16, 'h'), (Scalar::I32, 'i'), (Scalar::U32, 'u')];
        self.enable_for(scalar);
        match letters.iter().find(|it| it.0 == scalar).filter(|_| self.tends(Habit::ShortNames, 50))
        {
            Some((_, letter)) => format!("{generator}{letter}"),
            None => {
                let scalar = self.scalar_name(scalar);
                self.template(&generator, &scalar)
            }
        }
    }

    pub fn template(&mut self, name: &str, arguments: &str) -> String {
        format!("{name}<{arguments}{}>", if self.tends(Habit::Optional, 10) { "," } else { "" })
    }

    fn array(&mut self, generator: &str, base: Handle<Type>, size: ArraySize) -> String {
        let base = self.type_name(base);
        let arguments = match size {
            ArraySize::Constant(length) => {
                format!("{base}, {}", self.count(length.get()).in_template())
            }
            ArraySize::Pending(length) => format!("{base}, o{}", length.index()),
            ArraySize::Dynamic => base,
        };
        self.template(generator, &arguments)
    }

    fn pointer(&mut self, space: AddressSpace, base: &str) -> String {
        let (space, access) = self.space(space);
        self.template("ptr", &format!("{space}, {base}{access}"))
    }

    /// The name of an address space, and its access mode after a comma.
    pub fn space(&mut self, space: AddressSpace) -> (String, String) {
        let name = match space {
            AddressSpace::Function => "function",
            AddressSpace::Private => "private",
            AddressSpace::WorkGroup => "workgroup",
            AddressSpace::Uniform => "uniform",
            AddressSpace::Immediate => "immediate",
            AddressSpace::Handle => "",
            AddressSpace::Storage { access } => {
                let is_implied = access == StorageAccess::LOAD && !self.tends(Habit::Optional, 50);
                let access = if is_implied {
                    String::new()
                } else {
                    format!(
                        ", {}",
                        if access == StorageAccess::LOAD { "read" } else { "read_write" }
                    )
                };
                return ("storage".into(), access);
            }
            AddressSpace::TaskPayload => return (self.lack("mesh stages"), String::new()),
            AddressSpace::RayPayload | AddressSpace::IncomingRayPayload => {
                return (self.lack("ray tracing"), String::new());
            }
        };
        (name.into(), String::new())
    }

    fn texture(&mut self, dim: ImageDimension, arrayed: bool, class: ImageClass) -> String {
        let shape = format!("{}{}", dim.to_wgsl(), if arrayed { "_array" } else { "" });
        let samples = |multi| if multi { "multisampled_" } else { "" };
        match class {
            ImageClass::Sampled { kind, multi } => {
                let scalar = self.scalar_name(Scalar { kind, width: 4 });
                self.template(&format!("texture_{}{shape}", samples(multi)), &scalar)
            }
            ImageClass::Depth { multi } => format!("texture_depth_{}{shape}", samples(multi)),
            ImageClass::External => "texture_external".into(),
            ImageClass::Storage { format, access } => self.template(
                &format!("texture_storage_{shape}"),
                &format!("{}, {}", format.to_wgsl(), mode(access)),
            ),
        }
    }
}

fn mode(access: StorageAccess) -> &'static str {
    match [StorageAccess::ATOMIC, StorageAccess::LOAD, StorageAccess::STORE]
        .map(|it| access.contains(it))
    {
        [true, ..] => "atomic",
        [_, true, true] => "read_write",
        [_, true, false] => "read",
        [_, false, _] => "write",
    }
}
