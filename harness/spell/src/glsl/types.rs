//! The names of types, and declarations of that type.

use naga::proc::{IndexableLength, TypeResolution};
use naga::{Handle, Scalar, StructMember, Type, TypeInner, VectorSize};

use super::GlslHabit;
use super::state::Printer;

impl Printer<'_> {
    /// The name of a scalar, or of a vector of `size`.
    pub fn shaped(&mut self, size: Option<VectorSize>, scalar: Scalar) -> String {
        let (name, prefix) = match scalar {
            Scalar::BOOL => ("bool", "b"),
            Scalar::I32 => ("int", "i"),
            Scalar::U32 => ("uint", "u"),
            Scalar::F32 => ("float", ""),
            Scalar::F64 => ("double", "d"),
            _ => return self.lack("16-bit types and 64-bit integers").to_string(),
        };
        size.map_or(name.into(), |size| format!("{prefix}vec{}", size as u8))
    }

    pub fn matrix(&mut self, columns: VectorSize, rows: VectorSize, scalar: Scalar) -> String {
        let vector = self.shaped(Some(columns), scalar).replace("vec", "mat");
        let is_short = columns == rows && self.style.has(GlslHabit::Constructors);
        if is_short { vector } else { format!("{vector}x{}", rows as u8) }
    }

    /// An array is written as in a constructor, such as `float[2][3]`. A pointer is what it points to.
    pub fn type_name(&mut self, ty: Handle<Type>) -> String {
        let module = self.module;
        let TypeInner::Struct { members, .. } = &module.types[ty].inner else {
            return self.inner_name(&module.types[ty].inner);
        };
        let name = format!("S{}", ty.index());
        if self.declared.insert(name.clone()) {
            let members = self.members(members, "");
            self.declarations.push(format!("struct {name} {{ {members} }};"));
        }
        name
    }

    pub fn resolved_name(&mut self, ty: &TypeResolution) -> String {
        match ty {
            TypeResolution::Handle(ty) => self.type_name(*ty),
            TypeResolution::Value(inner) => self.inner_name(inner),
        }
    }

    fn inner_name(&mut self, inner: &TypeInner) -> String {
        match *inner {
            TypeInner::Scalar(scalar) => self.shaped(None, scalar),
            TypeInner::Atomic(scalar) if scalar != Scalar::F32 => self.shaped(None, scalar),
            TypeInner::Vector { size, scalar } => self.shaped(Some(size), scalar),
            TypeInner::ValuePointer { size, scalar, .. } => self.shaped(size, scalar),
            TypeInner::Matrix { columns, rows, scalar } => self.matrix(columns, rows, scalar),
            TypeInner::Pointer { base, .. } => self.type_name(base),
            TypeInner::Array { base, size, .. } => {
                let length = match size.resolve(self.module.to_ctx()) {
                    Ok(IndexableLength::Known(length)) => length.to_string(),
                    _ => String::new(),
                };
                let mut name = self.type_name(base);
                name.insert_str(name.find('[').unwrap_or(name.len()), &format!("[{length}]"));
                name
            }
            TypeInner::Image { .. } => self.image_type(inner, false),
            TypeInner::Sampler { comparison } => {
                if comparison { "samplerShadow" } else { "sampler" }.into()
            }
            _ => self.lack("the types of naga's extensions").to_string(),
        }
    }

    pub fn members(&mut self, members: &[StructMember], prefix: &str) -> String {
        let declared = members.iter().enumerate().map(|(index, member)| {
            let ty = self.type_name(member.ty);
            self.declarator(&ty, &format!("{prefix}m{index}")) + ";"
        });
        Vec::from_iter(declared).join(" ")
    }

    pub fn declarator(&self, ty: &str, name: &str) -> String {
        match ty.find('[').filter(|_| self.style.has(GlslHabit::Declarators)) {
            Some(bracket) => format!("{} {name}{}", &ty[..bracket], &ty[bracket..]),
            None => format!("{ty} {name}"),
        }
    }
}
