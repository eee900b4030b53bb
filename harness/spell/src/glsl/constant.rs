//! Literals, zero values and constants.

use naga::{Arena, ArraySize, Constant, Expression, Handle, Literal, Type, TypeInner};

use super::GlslHabit;
use super::code::Code;
use super::state::{Expr, Printer};
use crate::dice::Dice;

impl Printer<'_> {
    pub fn literal(&mut self, literal: Literal) -> Code {
        let mut dice = Dice::new(self.style.seed, format!("{literal:?}").as_bytes());
        let form = if self.style.has(GlslHabit::LiteralForms) { dice.below(4) } else { 0 };
        let integer = |size: u32| match form {
            1 => format!("{size:#x}"),
            2 => format!("0{size:o}"),
            3 => format!("0X{size:X}"),
            _ => size.to_string(),
        };
        let (is_negative, text) = match literal {
            Literal::Bool(it) => (false, it.to_string()),
            Literal::I32(i32::MIN) => (false, "(-2147483647 - 1)".into()),
            Literal::I32(it) => (it < 0, integer(it.unsigned_abs())),
            Literal::U32(it) => (false, integer(it) + if form == 3 { "U" } else { "u" }),
            // Its shortest digits lie above it, and glslang takes those for infinity.
            Literal::F32(it) if it.abs() == f32::MAX => (it < 0.0, "3.4028234e38".into()),
            Literal::F32(it) => {
                let text = match (form, format!("{:?}", it.abs())) {
                    (1, _) => format!("{:e}", it.abs()),
                    (2, text) => text + dice.pick(&["f", "F"]),
                    (3, text) if text.ends_with(".0") => text.trim_end_matches('0').into(),
                    (3, text) => text.trim_start_matches('0').into(),
                    (_, text) => text,
                };
                (it.is_sign_negative(), text)
            }
            // naga reads no literal of a double.
            Literal::F64(it) if f64::from(it as f32) == it => {
                return Code::call("double", [self.literal(Literal::F32(it as f32))]);
            }
            Literal::F64(it) => {
                self.beyond_naga = Some("literals of 64 bits");
                (it.is_sign_negative(), format!("{:?}lf", it.abs()))
            }
            _ => return self.lack("16-bit types and 64-bit integers"),
        };
        let mut code = Code::primary(&text);
        if dice.percent(30) && self.style.has(GlslHabit::Macros) {
            let name = format!("N_{:X}", dice.bits() as u32);
            self.direct(format!("#define {name} {text}"));
            code = Code::primary(name);
        }
        if is_negative { code.after("-") } else { code }
    }

    pub fn zero(&mut self, ty: Handle<Type>) -> Code {
        let (name, module) = (self.type_name(ty), self.module);
        let parts = match module.types[ty].inner {
            TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
                vec![self.zero(base); count.get() as usize]
            }
            TypeInner::Struct { ref members, .. } => {
                members.iter().map(|it| self.zero(it.ty)).collect()
            }
            TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => {
                return self.literal(Literal::zero(scalar).unwrap_or(Literal::U64(0)));
            }
            ref other => match other.scalar().and_then(Literal::zero) {
                Some(zero) => vec![self.literal(zero)],
                None => return self.lack("the types of naga's extensions"),
            },
        };
        Code::call(&name, parts)
    }

    pub fn constant(&mut self, handle: Handle<Constant>) -> Code {
        let (module, name) = (self.module, format!("c{}", handle.index()));
        let Constant { ty, init, .. } = module.constants[handle];
        if self.declared.insert(name.clone()) {
            let (ty, value) = (self.type_name(ty), self.folded(&module.global_expressions, init));
            let can_specialize = matches!(module.global_expressions[init], Expression::Literal(it) if it.width() <= 4);
            let layout = match can_specialize && self.style.has(GlslHabit::Specialized) {
                true => format!("layout(constant_id = {}) ", handle.index()),
                false => String::new(),
            };
            let declarator = self.declarator(&ty, &name);
            self.declarations.push(format!("{layout}const {declarator} = {value};"));
        }
        Code::primary(name)
    }

    /// A constant expression of `arena`, with no names in it.
    pub fn folded(&mut self, arena: &Arena<Expression>, handle: Expr) -> Code {
        let module = self.module;
        match arena[handle] {
            Expression::Literal(literal) => self.literal(literal),
            Expression::ZeroValue(ty) => self.zero(ty),
            Expression::Constant(it) => {
                self.folded(&module.global_expressions, module.constants[it].init)
            }
            Expression::Compose { ty, ref components } => {
                let parts: Vec<_> = components.iter().map(|&it| self.folded(arena, it)).collect();
                Code::call(&self.type_name(ty), parts)
            }
            Expression::Splat { value, .. } => {
                let is_global = std::ptr::eq(arena, &module.global_expressions);
                let info = self.info;
                let ty = if is_global {
                    self.resolved_name(&info[handle])
                } else {
                    self.type_of(handle)
                };
                Code::call(&ty, [self.folded(arena, value)])
            }
            _ => self.lack("constants that are not folded"),
        }
    }
}
