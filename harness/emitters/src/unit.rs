//! The ways in which one case is written: whole, as wgpu would, and by a writer used before.

use std::borrow::Cow;
use std::collections::BTreeSet;

use naga::back::PipelineConstants;
use naga::back::pipeline_constants::process_overrides;
use naga::valid::ModuleInfo;
use naga::{GlobalVariable, Handle, Module};
use naga_case::Case;
use naga_parity_protocol::Layout;
use naga_parity_support::{catch_panic, causes};

use crate::{GlslTarget, Refusal};

/// Which part of a case a unit holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every entry point and function.
    Whole,
    /// The entry point with this index in the case's module, as wgpu writes it.
    EntryPoint(usize),
    /// The whole module with invented bindings, which also suit the warm-up module.
    Fresh,
    /// As `Fresh`, by a writer that has just written the warm-up module.
    Reused,
}

impl Scope {
    /// Every scope of a case.
    pub fn all(case: &Case) -> impl Iterator<Item = Self> {
        let entry_points = (0..case.module.entry_points.len()).map(Self::EntryPoint);
        let reuse = case.warm_up.iter().flat_map(|_| [Self::Fresh, Self::Reused]);
        entry_points.chain([Self::Whole]).chain(reuse)
    }

    /// The index of its one entry point, if it is such a scope.
    pub fn entry_point(self) -> Option<usize> {
        match self {
            Self::EntryPoint(index) => Some(index),
            Self::Whole | Self::Fresh | Self::Reused => None,
        }
    }

    /// The index of the fragment stage that HLSL trims its outputs to, if it is a vertex stage.
    pub fn linked_stage(self, case: &Case) -> Option<usize> {
        case.linked_fragment_stage(self.entry_point()?)
    }

    /// Whether another scope of the case writes all of this one's entry points, in the same way.
    pub fn overlaps(self, case: &Case) -> bool {
        let alone = case.module.entry_points.len() == 1;
        match self {
            Self::EntryPoint(_) => !alone,
            Self::Whole => alone,
            Self::Fresh | Self::Reused => false,
        }
    }
}

/// A module that is ready for a back end: valid, and without overrides.
#[derive(Clone)]
pub struct Unit<'a> {
    /// Which part of the case it is.
    pub scope: Scope,
    /// The module. It has exactly the entry points to write.
    pub module: Cow<'a, Module>,
    /// What the validator found.
    pub info: Cow<'a, ModuleInfo>,
    /// Where its resources are bound. Without one, the back end invents bindings.
    pub layout: Option<Layout>,
    /// The version and the flags of its GLSL.
    pub glsl: GlslTarget,
}

impl<'a> Unit<'a> {
    /// Applies the case's overrides to one part of it, and lays out the bindings. `whole` belongs
    /// to the case's module.
    pub fn new(case: &'a Case, whole: &'a ModuleInfo, scope: Scope) -> Result<Self, Refusal> {
        let only = scope.entry_point().map(|index| &case.module.entry_points[index]);
        let only = only.map(|entry_point| (entry_point.stage, entry_point.name.as_str()));
        let values: PipelineConstants = case.overrides.clone().into_iter().collect();
        let (module, info) = catch_panic(|| process_overrides(&case.module, whole, only, &values))
            .map_err(Refusal::Panic)?
            .map_err(|error| Refusal::Error(causes(&error)))?;
        Ok(Self::of((case, whole), module, info, scope))
    }

    /// The unit of a module that has had its overrides applied. `whole` belongs to the case's module.
    pub fn of(
        (case, whole): (&Case, &ModuleInfo),
        module: Cow<'a, Module>,
        info: Cow<'a, ModuleInfo>,
        scope: Scope,
    ) -> Self {
        let used = |global: Handle<GlobalVariable>| {
            scope.entry_point().is_none() || !info.get_entry_point(0)[global].is_empty()
        };
        let bound = match scope {
            Scope::EntryPoint(_) => true,
            Scope::Whole => bindings_are_distinct(&module),
            Scope::Fresh | Scope::Reused => false,
        };
        let layout = (bound && !case.options.fake_missing_bindings).then(|| {
            let own = Layout::new(&module, used, &case.options.hlsl);
            match case.executed_stages()[..] {
                // The stages of a draw share one pipeline layout.
                [a, b] if scope == Scope::EntryPoint(a) || scope == Scope::EntryPoint(b) => {
                    let used = |global: Handle<GlobalVariable>| {
                        [a, b].iter().any(|&it| !whole.get_entry_point(it)[global].is_empty())
                    };
                    let mut shared = Layout::new(&case.module, used, &case.options.hlsl);
                    shared.metal.sized = own.metal.sized;
                    shared
                }
                _ => own,
            }
        });
        let glsl = match case.executed_stages() {
            // They share a version too.
            drawn
                if drawn.len() == 2 && scope.entry_point().is_none_or(|it| drawn.contains(&it)) =>
            {
                GlslTarget::new(case.glsl, &case.module, whole, &drawn)
            }
            _ => GlslTarget::new(
                case.glsl,
                &module,
                &info,
                &Vec::from_iter(0..module.entry_points.len()),
            ),
        };
        Self { scope, module, info, layout, glsl }
    }
}

/// Entry points may put different resources at one binding, and then no one layout serves all.
fn bindings_are_distinct(module: &Module) -> bool {
    let mut seen = BTreeSet::new();
    module
        .global_variables
        .iter()
        .filter_map(|(_, global)| global.binding)
        .all(|at| seen.insert(at))
}
