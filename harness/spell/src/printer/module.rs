//! Declarations at module scope.

use naga::common::wgsl::{ToWgsl, TryToWgsl};
use naga::valid::FunctionInfo;
use naga::{
    Binding, BuiltIn, ConservativeDepth, EarlyDepthTest, EntryPoint, Function, GlobalVariable,
    Handle, Interpolation, MemoryDecorations, Sampling, ShaderStage, StructMember, Type, TypeInner,
};
use naga_parity_support::walk::blocks_in;

use super::locals::homes;
use super::state::{Body, Expr, Printer};
use super::text::{Fit, Text, braced};
use crate::style::Habit;

/// WGSL promises 127 levels of braces, and a spelling adds some of its own.
const DEEPEST: usize = 60;

/// No writer of naga's changes a name like this.
pub fn entry_name(index: usize) -> String {
    format!("entry{index}_main")
}

impl<'a> Printer<'a> {
    /// The whole module, before it is dressed.
    pub fn module(&mut self) -> String {
        let module = self.module;
        let special = &module.special_types;
        let is_hosts = |ty| {
            [special.external_texture_params, special.external_texture_transfer_function]
                .contains(&Some(ty))
        };
        for (handle, ty) in module.types.iter() {
            if let TypeInner::Struct { members, .. } = &ty.inner
                && !self.is_predeclared(handle)
                && !is_hosts(handle)
            {
                self.add(&[0, members.len() as u64], |this| this.structure(handle, members));
            }
        }
        for (handle, constant) in module.constants.iter() {
            self.add(&[1, self.gist(constant.init)], |this| {
                format!(
                    "const c{}{};",
                    handle.index(),
                    this.typed(constant.ty, Some(constant.init), Fit::Exact)
                )
            });
        }
        for (handle, item) in module.overrides.iter() {
            self.add(&[2, item.id.unwrap_or(0).into()], |this| {
                let id = item.id.map(|id| this.attribute("id", id.into())).unwrap_or_default();
                format!(
                    "{id}override o{}{};",
                    handle.index(),
                    this.typed(item.ty, item.init, Fit::Inferred)
                )
            });
        }
        for (handle, global) in module.global_variables.iter() {
            self.add(&[3, global.binding.map_or(0, |at| at.binding.into())], |this| {
                this.global(handle, global)
            });
        }
        for (handle, function) in module.functions.iter() {
            self.add(&[4], |this| {
                this.function(&format!("fun{}", handle.index()), function, &this.info[handle])
            });
        }
        for (index, entry) in module.entry_points.iter().enumerate() {
            self.add(&[5], |this| {
                this.stage(entry)
                    + &this.function(
                        &entry_name(index),
                        &entry.function,
                        this.info.get_entry_point(index),
                    )
            });
        }
        if self.style.has(Habit::AnyOrder) {
            // By their kinds, so that the order of two does not depend on a third.
            let seed = self.style.seed;
            self.declarations.sort_by_cached_key(|code| {
                crate::dice::Dice::new(seed, &code.as_bytes()[..code.len().min(9)]).bits()
            });
        }
        [self.directives(), std::mem::take(&mut self.declarations)].concat().join("\n") + "\n"
    }

    fn add(&mut self, subject: &[u64], write: impl FnOnce(&mut Self) -> String) {
        self.about(subject, |this| {
            let code = write(this) + if this.tends(Habit::Optional, 10) { ";" } else { "" };
            this.declarations.push(code);
        });
    }

    fn directives(&mut self) -> Vec<String> {
        let enables = Vec::from_iter(self.enables.iter().copied());
        let mut all: Vec<_> = match self.tends(Habit::Optional, 50) && !enables.is_empty() {
            true => vec![format!("enable {},;", enables.join(", "))],
            false => enables.iter().map(|name| format!("enable {name};")).collect(),
        };
        all.extend(self.directives.iter().map(|&code| code.to_owned()));
        if self.tends(Habit::Optional, 30) {
            all.push("requires pointer_composite_access, packed_4x8_integer_dot_product;".into());
        }
        all
    }

    /// What follows the name in a declaration. `fit` is that of an initializer without a type before it.
    fn typed(&mut self, ty: Handle<Type>, init: Option<Expr>, fit: Fit) -> String {
        match init {
            None => format!(": {}", self.type_name(ty)),
            Some(init) if self.tends(Habit::Inference, 50) => {
                format!(" = {}", self.value(init, fit))
            }
            Some(init) => {
                format!(": {} = {}", self.type_name(ty), self.value(init, Fit::Converted))
            }
        }
    }

    fn structure(&mut self, ty: Handle<Type>, members: &[StructMember]) -> String {
        let dice = self.style.has(Habit::Attributes).then_some(&mut self.dice);
        let mut places = self.layout.place(self.module, ty, members, dice);
        // No buffer shows where a truth value lies, and naga's is smaller than WGSL's.
        if holds_bool(self.module, ty) {
            places.fill(Default::default());
        }
        let lines = members.iter().zip(places).enumerate().map(|(index, (member, place))| {
            let layout = [("align", place.align), ("size", place.size)];
            let mut attributes: Vec<_> = layout
                .into_iter()
                .filter_map(|(name, it)| Some(self.attribute(name, it?)))
                .collect();
            attributes.extend(self.binding(&member.binding));
            format!("\n    {}m{index}: {}", self.joined(attributes), self.type_name(member.ty))
        });
        let lines = Vec::from_iter(lines).join(",");
        format!(
            "struct S{} {{{lines}{}\n}}",
            ty.index(),
            if self.tends(Habit::Optional, 50) { "" } else { "," }
        )
    }

    fn joined(&mut self, mut attributes: Vec<String>) -> String {
        if self.style.has(Habit::AnyOrder) {
            self.dice.shuffle(&mut attributes);
        }
        attributes.concat()
    }

    fn global(&mut self, handle: Handle<GlobalVariable>, global: &GlobalVariable) -> String {
        let numbers =
            global.binding.iter().flat_map(|at| [("group", at.group), ("binding", at.binding)]);
        let mut attributes: Vec<_> =
            numbers.map(|(name, value)| self.attribute(name, value)).collect();
        let decorations = [
            (MemoryDecorations::COHERENT, "@coherent "),
            (MemoryDecorations::VOLATILE, "@volatile "),
        ];
        attributes.extend(
            decorations
                .iter()
                .filter(|it| global.memory_decorations.contains(it.0))
                .map(|it| it.1.to_owned()),
        );
        let (space, access) = self.space(global.space);
        let keyword =
            if space.is_empty() { "var".into() } else { self.template("var", &(space + &access)) };
        let rest = self.typed(global.ty, global.init, Fit::Inferred);
        format!("{}{keyword} g{}{rest};", self.joined(attributes), handle.index())
    }

    fn binding(&mut self, binding: &Option<Binding>) -> Vec<String> {
        let mut attributes = Vec::new();
        match *binding {
            None => {}
            Some(Binding::BuiltIn(built_in)) => {
                let name = built_in
                    .try_to_wgsl()
                    .map_or_else(|| self.lack("a built-in value"), str::to_owned);
                attributes.push(format!("@{} ", self.call("builtin", vec![Text::primary(name)])));
                match built_in {
                    BuiltIn::Position { invariant: true } => attributes.push("@invariant ".into()),
                    BuiltIn::ClipDistances => _ = self.enables.insert("clip_distances"),
                    BuiltIn::PrimitiveIndex => _ = self.enables.insert("primitive_index"),
                    BuiltIn::DrawIndex => _ = self.enables.insert("draw_index"),
                    _ => {}
                }
            }
            Some(Binding::Location {
                location,
                interpolation,
                sampling,
                blend_src,
                per_primitive,
            }) => {
                if per_primitive {
                    self.lack("mesh stages");
                }
                attributes.push(self.attribute("location", location));
                attributes.extend(blend_src.map(|source| self.attribute("blend_src", source)));
                self.enables.extend(blend_src.map(|_| "dual_source_blending"));
                self.enables.extend(
                    (interpolation == Some(Interpolation::PerVertex)).then_some("wgpu_per_vertex"),
                );
                let is_default = interpolation == Some(Interpolation::Perspective)
                    && matches!(sampling, None | Some(Sampling::Center));
                if let Some(interpolation) =
                    interpolation.filter(|_| !is_default || self.tends(Habit::Optional, 50))
                {
                    let names =
                        [interpolation.to_wgsl()].into_iter().chain(sampling.map(ToWgsl::to_wgsl));
                    attributes.push(format!(
                        "@{} ",
                        self.call("interpolate", names.map(Text::primary).collect())
                    ));
                }
            }
        }
        attributes
    }

    fn stage(&mut self, entry: &EntryPoint) -> String {
        let mut attributes = vec![match entry.stage {
            ShaderStage::Vertex => "@vertex ".into(),
            ShaderStage::Fragment => "@fragment ".into(),
            ShaderStage::Compute => "@compute ".into(),
            ShaderStage::Task | ShaderStage::Mesh => self.lack("mesh stages"),
            _ => self.lack("ray tracing"),
        }];
        if entry.stage == ShaderStage::Compute {
            attributes.push(self.workgroup_size(entry));
        }
        attributes.extend(entry.early_depth_test.map(|test| {
            let name = match test {
                EarlyDepthTest::Force => "force",
                EarlyDepthTest::Allow { conservative: ConservativeDepth::GreaterEqual } => {
                    "greater_equal"
                }
                EarlyDepthTest::Allow { conservative: ConservativeDepth::LessEqual } => {
                    "less_equal"
                }
                EarlyDepthTest::Allow { conservative: ConservativeDepth::Unchanged } => "unchanged",
            };
            format!("@early_depth_test({name}) ")
        }));
        self.joined(attributes)
    }

    /// All its arguments must have one type.
    fn workgroup_size(&mut self, entry: &EntryPoint) -> String {
        let overrides = entry.workgroup_size_overrides.unwrap_or_default();
        let needed =
            (0..3).rposition(|axis| entry.workgroup_size[axis] != 1 || overrides[axis].is_some());
        let axes = if self.tends(Habit::Optional, 50) { 3 } else { needed.unwrap_or(0) + 1 };
        let odd_one = self.dice.below(3);
        let sizes = (0..axes).map(|axis| match overrides[axis] {
            Some(size) if overrides.iter().flatten().count() == 1 => self.value(size, Fit::Exact),
            Some(size) => Text::primary(format!("u32({})", self.value(size, Fit::Exact))),
            None if axis == odd_one && overrides == [None; 3] => {
                self.count(entry.workgroup_size[axis])
            }
            None => Text::primary(entry.workgroup_size[axis].to_string()),
        });
        let sizes = sizes.collect();
        format!("@{} ", self.call("workgroup_size", sizes))
    }

    fn function(&mut self, name: &str, function: &'a Function, info: &'a FunctionInfo) -> String {
        if !is_shallower(&function.body, DEEPEST) {
            return self.lack("blocks that nest this deep");
        }
        let parameters = function.arguments.iter().enumerate().map(|(index, argument)| {
            let attributes = self.binding(&argument.binding);
            Text::primary(format!(
                "{}a{index}: {}",
                self.joined(attributes),
                self.type_name(argument.ty)
            ))
        });
        let parameters = parameters.collect();
        let head = self.call(name, parameters);
        let result = function.result.as_ref().map(|result| {
            let attributes = self.binding(&result.binding);
            format!(" -> {}{}", self.joined(attributes), self.type_name(result.ty))
        });

        let mut body = Body::new(&function.expressions, Some((function, info)), self.style.folding);
        if self.style.has(Habit::LateVariables) {
            body.homes = homes(function);
        }
        let outer = std::mem::replace(&mut self.body, body);
        self.at_module_scope = false;
        let mut lines = self.lines(|this| {
            for (local, _) in function.local_variables.iter() {
                if !this.body.homes.contains_key(&local) {
                    this.about(&[6], |this| this.variable(local, None));
                }
            }
            this.statements(&function.body);
        });
        (self.body, self.at_module_scope) = (outer, true);
        lines.pop_if(|line| line.code == "return" && !self.tends(Habit::Optional, 50));
        format!("fn {head}{} {}", result.unwrap_or_default(), braced(&lines))
    }
}

fn holds_bool(module: &naga::Module, ty: Handle<Type>) -> bool {
    match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => members.iter().any(|it| holds_bool(module, it.ty)),
        &TypeInner::Array { base, .. } => holds_bool(module, base),
        other => other.scalar() == Some(naga::Scalar::BOOL),
    }
}

fn is_shallower(block: &naga::Block, depth: usize) -> bool {
    depth > 0 && block.iter().flat_map(blocks_in).all(|inner| is_shallower(inner, depth - 1))
}
