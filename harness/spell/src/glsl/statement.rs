//! Statements that hold no others.

use std::mem::discriminant;

use naga::{AtomicFunction, Barrier, Block, Function, Handle, ScalarKind, Statement, TypeInner};

use super::code::Code;
use super::function::RESULT;
use super::state::{Expr, Printer};
use super::{GlslHabit, Reader};

impl<'a> Printer<'a> {
    pub fn statements(&mut self, block: &'a Block) {
        block.iter().for_each(|statement| self.statement(statement));
        self.flush();
    }

    /// Writes a statement whose operands have been taken.
    pub fn act(&mut self, text: impl AsRef<str>) {
        self.flush();
        let tests = [
            ("#if LEVEL + 2 > 3 && defined(LEVEL)", true),
            ("#ifdef LEVEL", true),
            ("#ifndef LEVEL", false),
        ];
        let (test, holds) = match self.tends(GlslHabit::Macros, 15) {
            _ if self.style.has(GlslHabit::VersionMacro) => ("#if __VERSION__ < 450", false),
            _ if self.style.has(GlslHabit::ProductInIf) => ("#if LEVEL * 2 > 3", true),
            true => self.dice.pick(&tests),
            false => return self.line(text),
        };
        self.direct("#define LEVEL 2".into());
        let (taken, dropped) = (text.as_ref(), "never /* compiled */ !");
        let branches = if holds { [taken, dropped] } else { [dropped, taken] };
        [test, branches[0], "#else", branches[1], "#endif"]
            .into_iter()
            .for_each(|it| self.line(it));
    }

    fn define(&mut self, result: Expr, value: &Code) {
        self.flush();
        let ty = self.type_of(result);
        let name = self.temporary(&ty, value);
        self.body.names.insert(result, name);
    }

    fn statement(&mut self, statement: &'a Statement) {
        self.about(discriminant(statement));
        match *statement {
            Statement::Emit(ref range) => range.clone().for_each(|it| self.emit(it)),
            Statement::Block(ref block) => self.braced("", block),
            Statement::If { condition, ref accept, ref reject } => {
                self.branch(condition, accept, reject)
            }
            Statement::Switch { selector, ref cases } => self.switch(selector, cases),
            Statement::Loop { ref body, ref continuing, break_if } => {
                self.repeat(body, continuing, break_if)
            }
            Statement::Break => self.act("break;"),
            Statement::Continue => self.next_lap(),
            Statement::Kill => self.act("discard;"),
            Statement::Return { value: None } => self.act("return;"),
            Statement::Return { value: Some(value) } if self.body.is_main => {
                self.write_outputs(value);
                self.act("return;");
            }
            Statement::Return { value: Some(value) } => {
                let converts = [GlslHabit::OutParameters, GlslHabit::ConvertedResults]
                    .into_iter()
                    .any(|it| self.style.has(it));
                let value = if converts { self.argument(value) } else { self.value(value) };
                match self.style.has(GlslHabit::OutParameters) {
                    true => self.act(format!("{{ {RESULT} = {value}; return; }}")),
                    false => self.act(format!("return {value};")),
                }
            }
            Statement::ControlBarrier(flags) if !flags.contains(Barrier::SUB_GROUP) => {
                self.barrier(flags)
            }
            Statement::WorkGroupUniformLoad { pointer, result } => {
                let place = self.value(pointer);
                self.barrier(Barrier::WORK_GROUP);
                self.define(result, &place);
                self.barrier(Barrier::WORK_GROUP);
            }
            Statement::Store { pointer, value } => self.store(pointer, value),
            Statement::ImageStore { image, coordinate, array_index, value } => {
                let arguments =
                    [self.value(image), self.texel(coordinate, array_index), self.value(value)];
                self.act(format!("{};", Code::call("imageStore", arguments)));
            }
            Statement::Atomic { pointer, fun, value, result } => {
                self.atomic(pointer, fun, value, result)
            }
            Statement::Call { function, ref arguments, result } => {
                self.call(function, arguments, result)
            }
            _ => _ = self.lack("subgroups, and the statements of naga's extensions"),
        }
    }

    /// naga's front end takes `barrier()` for every kind of memory, and knows no other barrier.
    fn barrier(&mut self, flags: Barrier) {
        if self.reader == Reader::Glslang && !(flags - Barrier::WORK_GROUP).is_empty() {
            self.act("memoryBarrier();");
        }
        self.act("barrier();");
    }

    fn store(&mut self, pointer: Expr, value: Expr) {
        if self.ty(pointer).is_atomic_pointer(&self.module.types) {
            return self.atomic(pointer, AtomicFunction::Exchange { compare: None }, value, None);
        }
        let (place, ty) = (self.value(pointer), self.ty(value));
        self.about((ty.vector_size_and_scalar(), self.ty(pointer).pointer_space()));
        let is_integer = matches!(ty.scalar_kind(), Some(ScalarKind::Sint | ScalarKind::Uint));
        if let TypeInner::Vector { size, .. } = *ty
            && self.takes_letters(pointer)
            && self.tends(GlslHabit::Components, 40)
        {
            let mut order = Vec::from_iter(0..size as usize);
            self.dice.shuffle(&mut order);
            let (value, (first, rest)) = (self.named(value), order.split_at(1));
            for part in [first, rest] {
                let (to, from) = (self.swizzle(part), self.swizzle(part));
                self.act(format!("{} = {};", place.then(to), value.then(from)));
            }
        } else if is_integer && self.tends(GlslHabit::Compound, 40) {
            // Each pair of steps leaves the value as it was.
            let (value, ty) = (self.named(value), self.type_of(value));
            let steps = self.dice.pick(&[
                "$p = $v - $T(7); $p += $T(7);",
                "$p = $v + $T(7); $p -= $T(7);",
                "$p = $v ^ $T(9); $p ^= $T(9);",
                "$p = $v & $T(~6); $p |= $v & $T(7);",
                "$p = $v | $T(6); $p &= $v | $T(~6);",
                "$p = $T(3); $p *= $v; $p -= $v + $v;",
                "$p = $T(23); $p /= $T(5); $p += $v - $T(4);",
                "$p = $T(23); $p %= $T(5); $p += $v - $T(3);",
                "$p = $T(5); $p <<= 3; $p >>= 1; $p += $v - $T(20);",
                "$p = $v - $T(1); $p++;",
                "$p = $v + $T(1); --$p;",
            ]);
            self.act(
                steps
                    .replace("$p", &place.to_string())
                    .replace("$v", &value.to_string())
                    .replace("$T", &ty),
            );
        } else {
            let value = self.argument(value);
            self.act(format!("{place} = {value};"));
        }
    }

    fn atomic(
        &mut self,
        pointer: Expr,
        function: AtomicFunction,
        value: Expr,
        result: Option<Expr>,
    ) {
        self.beyond_naga = Some("atomics");
        let (place, ty, operand) = (self.value(pointer), self.type_of(value), self.value(value));
        let (name, operand) = match function {
            AtomicFunction::Subtract => ("Add".into(), operand.after("-")),
            AtomicFunction::InclusiveOr => ("Or".into(), operand),
            AtomicFunction::ExclusiveOr => ("Xor".into(), operand),
            AtomicFunction::Exchange { compare: None } => ("Exchange".into(), operand),
            AtomicFunction::Exchange { compare: Some(compare) } => {
                let compare = self.named(compare);
                self.flush();
                let old = self.temporary(
                    &ty,
                    &Code::call("atomicCompSwap", [place, compare.clone(), operand]),
                );
                let Some(result) = result else { return };
                let both =
                    Code::call(&self.type_of(result), [old.clone(), old.binary("==", &compare)]);
                return self.define(result, &both);
            }
            other => (format!("{other:?}"), operand),
        };
        let call = Code::call(&format!("atomic{name}"), [place, operand]);
        match result {
            Some(result) => self.define(result, &call),
            None => self.act(format!("{call};")),
        }
    }

    fn call(&mut self, function: Handle<Function>, arguments: &[Expr], result: Option<Expr>) {
        let name = self.function_names[&function].clone();
        // Among overloads, a conversion could choose another.
        let mut values: Vec<_> = arguments
            .iter()
            .map(|&it| if name == "f" { self.value(it) } else { self.argument(it) })
            .collect();
        match result {
            Some(result) if self.style.has(GlslHabit::OutParameters) => {
                let (ty, out) = (self.type_of(result), self.fresh());
                self.line(self.declarator(&ty, &out) + ";");
                values.push(Code::primary(&out));
                self.body.names.insert(result, Code::primary(out));
            }
            Some(result) => return self.define(result, &Code::call(&name, values)),
            None => {}
        }
        self.act(format!("{};", Code::call(&name, values)));
    }
}
