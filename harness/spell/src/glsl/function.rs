//! Functions, and the inputs and outputs of the entry point.

use std::collections::BTreeSet;

use naga::{
    Binding, Block, BuiltIn, Function, Handle, Interpolation, Sampling, ShaderStage, Statement,
    Type, TypeInner,
};
use naga_parity_support::walk::blocks_in;

use super::GlslHabit;
use super::code::{Code, list};
use super::state::{Body, Expr, Printer};

/// The name of the `out` parameter that stands for a result.
pub const RESULT: &str = "result";

impl Printer<'_> {
    /// The entry point, and all that it calls.
    pub fn functions(&mut self) -> Vec<String> {
        let (module, info, entry) = (self.module, self.info, &self.module.entry_points[0]);
        let mut called = BTreeSet::new();
        self.add_callees(&entry.function.body, &mut called);
        let (mut prototypes, mut definitions) = (Vec::new(), Vec::new());
        for handle in called {
            let function = &module.functions[handle];
            self.body = Body::new(function, &info[handle], false);
            let head = self.head(handle);
            definitions.push(self.definition(&head));
            prototypes.push(head + ";");
        }

        self.body = Body::new(&entry.function, info.get_entry_point(0), true);
        for (index, argument) in entry.function.arguments.iter().enumerate() {
            let (ty, value) =
                (self.type_name(argument.ty), self.input(argument.ty, &argument.binding));
            self.line(format!("{ty} a{index} = {value};"));
        }
        let [x, y, z] = entry.workgroup_size;
        let layout = match (entry.stage, entry.early_depth_test) {
            (ShaderStage::Compute, _) => {
                format!("layout(local_size_x = {x}, local_size_y = {y}, local_size_z = {z}) in;")
            }
            (ShaderStage::Fragment, Some(naga::EarlyDepthTest::Force)) => {
                "layout(early_fragment_tests) in;".into()
            }
            (ShaderStage::Vertex | ShaderStage::Fragment, None) => String::new(),
            _ => self.lack("the stages of naga's extensions").to_string(),
        };
        let precision =
            self.style.has(GlslHabit::Qualifiers).then(|| "precision highp float;".to_owned());
        self.declarations.extend(precision);
        self.declarations.push(layout);
        let main = vec![self.definition("void main()")];
        match self.style.has(GlslHabit::Prototypes) {
            true => [prototypes, main, definitions].concat(),
            false => [definitions, main].concat(),
        }
    }

    fn add_callees(&self, block: &Block, called: &mut BTreeSet<Handle<Function>>) {
        for statement in block {
            if let Statement::Call { function, .. } = *statement
                && called.insert(function)
            {
                self.add_callees(&self.module.functions[function].body, called);
            }
            blocks_in(statement).into_iter().for_each(|inner| self.add_callees(inner, called));
        }
    }

    fn head(&mut self, handle: Handle<Function>) -> String {
        let function = self.body.function;
        self.about(function.arguments.len());
        let (mut types, mut parameters) = (Vec::new(), Vec::new());
        for (index, argument) in function.arguments.iter().enumerate() {
            let qualifier = match self.module.types[argument.ty].inner {
                TypeInner::Pointer { .. } | TypeInner::ValuePointer { .. } => "inout ",
                TypeInner::Image { class: naga::ImageClass::Storage { .. }, .. } => {
                    self.lack("storage textures as parameters");
                    ""
                }
                TypeInner::Image { class, .. } if class.is_depth() => {
                    self.beyond_naga = Some("depth textures as parameters");
                    ""
                }
                TypeInner::Image { .. } | TypeInner::Sampler { .. } => "",
                _ if self.style.has(GlslHabit::TwoQualifiers) => "const in ",
                _ if self.tends(GlslHabit::Qualifiers, 60) => self.dice.pick(&["in ", "const "]),
                _ => "",
            };
            types.push(self.type_name(argument.ty));
            parameters
                .push(qualifier.to_owned() + &self.declarator(&types[index], &format!("a{index}")));
        }
        let mut result = function.result.as_ref().map(|it| self.type_name(it.ty));
        if let Some(ty) = result.take_if(|_| self.style.has(GlslHabit::OutParameters)) {
            parameters.push(format!("out {}", self.declarator(&ty, RESULT)));
            types.push(ty);
        }
        let is_overload = self.style.has(GlslHabit::Overloads)
            && self.declared.insert(format!("f({})", list(types)));
        let name = if is_overload { "f".into() } else { format!("f{}", handle.index()) };
        let head = format!("{} {name}({})", result.as_deref().unwrap_or("void"), list(parameters));
        self.function_names.insert(handle, name);
        head
    }

    fn definition(&mut self, head: &str) -> String {
        let function = self.body.function;
        for (handle, local) in function.local_variables.iter() {
            let value = match local.init {
                Some(init) => self.folded(&function.expressions, init),
                None => self.zero(local.ty),
            };
            let ty = self.type_name(local.ty);
            let declarator = self.declarator(&ty, &format!("v{}", handle.index()));
            self.line(format!("{declarator} = {value};"));
        }
        self.statements(&function.body);
        format!("{head} {{\n{}\n}}", self.body.lines.join("\n"))
    }

    fn input(&mut self, ty: Handle<Type>, binding: &Option<Binding>) -> Code {
        let (name, module) = (self.type_name(ty), self.module);
        match (binding, &module.types[ty].inner) {
            (None, TypeInner::Struct { members, .. }) => {
                let parts: Vec<_> =
                    members.iter().map(|it| self.input(it.ty, &it.binding)).collect();
                Code::call(&name, parts)
            }
            // Some are signed in GLSL.
            (Some(built_in @ Binding::BuiltIn(_)), _) => {
                Code::call(&name, [self.variable(built_in, ty, "in")])
            }
            (Some(location), _) => self.variable(location, ty, "in"),
            (None, _) => self.lack("inputs without a binding"),
        }
    }

    pub fn write_outputs(&mut self, value: Expr) {
        let (function, module, value) = (self.body.function, self.module, self.named(value));
        let Some(result) = &function.result else { return };
        let parts = match &module.types[result.ty].inner {
            TypeInner::Struct { members, .. } => {
                let parts = members.iter().enumerate();
                parts
                    .map(|(index, it)| (&it.binding, it.ty, value.then(format!(".m{index}"))))
                    .collect()
            }
            _ => vec![(&result.binding, result.ty, value)],
        };
        for (binding, ty, value) in parts {
            if let Some(output) = binding.as_ref().map(|it| self.variable(it, ty, "out")) {
                self.line(format!("{output} = {value};"));
            }
        }
    }

    /// The variable of an input or an output, which is declared if need be.
    fn variable(&mut self, binding: &Binding, ty: Handle<Type>, direction: &str) -> Code {
        let &Binding::Location { location, interpolation, sampling, blend_src, .. } = binding
        else {
            let name = binding.to_built_in().and_then(|it| built_in(it, direction == "in"));
            if name.is_some_and(|name| name.starts_with("gl_Subgroup")) {
                self.direct("#extension GL_KHR_shader_subgroup_basic : require".into());
            }
            return name.map_or_else(|| self.lack("a built-in value"), Code::primary);
        };
        let name = format!("{direction}{location}_{}", blend_src.unwrap_or(0));
        let is_varying =
            (self.module.entry_points[0].stage == ShaderStage::Vertex) == (direction == "out");
        let interpolation = match interpolation.filter(|_| is_varying) {
            Some(Interpolation::Flat) => "flat ",
            Some(Interpolation::Linear) => "noperspective ",
            Some(Interpolation::Perspective) if self.style.has(GlslHabit::Qualifiers) => "smooth ",
            Some(Interpolation::Perspective) | None => "",
            Some(_) => return self.lack("inputs for each vertex"),
        };
        let sampling = match sampling.filter(|_| is_varying) {
            Some(Sampling::Centroid) => "centroid ",
            Some(Sampling::Sample) => "sample ",
            _ => "",
        };
        if self.declared.insert(name.clone()) {
            let index = blend_src.map(|it| format!(", index = {it}")).unwrap_or_default();
            let (layout, ty) =
                (format!("layout(location = {location}{index})"), self.type_name(ty));
            self.declarations
                .push(format!("{layout} {interpolation}{sampling}{direction} {ty} {name};"));
        }
        Code::primary(name)
    }
}

fn built_in(built_in: BuiltIn, is_input: bool) -> Option<&'static str> {
    Some(match built_in {
        BuiltIn::Position { .. } if is_input => "gl_FragCoord",
        BuiltIn::Position { .. } => "gl_Position",
        BuiltIn::PointSize => "gl_PointSize",
        BuiltIn::PointCoord => "gl_PointCoord",
        BuiltIn::VertexIndex => "gl_VertexIndex",
        BuiltIn::InstanceIndex => "gl_InstanceIndex",
        BuiltIn::WorkGroupSize => "gl_WorkGroupSize",
        BuiltIn::FrontFacing => "gl_FrontFacing",
        BuiltIn::FragDepth => "gl_FragDepth",
        BuiltIn::PrimitiveIndex => "gl_PrimitiveID",
        BuiltIn::SampleIndex => "gl_SampleID",
        BuiltIn::GlobalInvocationId => "gl_GlobalInvocationID",
        BuiltIn::LocalInvocationId => "gl_LocalInvocationID",
        BuiltIn::LocalInvocationIndex => "gl_LocalInvocationIndex",
        BuiltIn::WorkGroupId => "gl_WorkGroupID",
        BuiltIn::NumWorkGroups => "gl_NumWorkGroups",
        BuiltIn::SubgroupSize => "gl_SubgroupSize",
        BuiltIn::SubgroupInvocationId => "gl_SubgroupInvocationID",
        _ => return None,
    })
}
