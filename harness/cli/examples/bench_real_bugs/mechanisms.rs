//! For each bug, whether a reduced case shows its mechanism. The reducer has removed whatever the
//! finding does not need, so what a case still holds is its cause.

use naga::{
    AddressSpace, BinaryOperator, Binding, Block, Expression, Function, Handle, Literal, Module,
    Scalar, Statement, Type, TypeInner, VectorSize,
};
use naga_case::Case;
use naga_parity_pipeline::{Check, Finding, reference};
use naga_parity_support::validate;
use naga_parity_support::walk::{functions, has_statement};
use naga_smith::census;

/// A reduced case, and its finding with all the evidence.
pub struct Shown<'a> {
    pub case: &'a Case,
    pub finding: &'a Finding,
}

impl Shown<'_> {
    fn module(&self) -> &Module {
        &self.case.module
    }

    /// Whether it has any of these features of the census.
    fn holds(&self, names: &[&str]) -> bool {
        let census = census(self.module());
        names.iter().any(|name| census.get(name).is_some_and(|&count| count > 0))
    }

    fn output(&self) -> &str {
        self.finding.evidence.baseline.as_deref().unwrap_or_default()
    }

    fn functions(&self) -> impl Iterator<Item = &Function> {
        functions(self.module())
    }

    fn any_statement(&self, is: impl Fn(&Function, &Statement) -> bool) -> bool {
        self.functions().any(|function| has_statement(&function.body, &|it| is(function, it)))
    }

    /// Whether a call passes a pointer into a variable, to a type that `is`.
    fn lends_part(&self, is: impl Fn(&TypeInner) -> bool) -> bool {
        let Module { types, functions, .. } = self.module();
        self.any_statement(|caller, statement| {
            let Statement::Call { function, arguments, .. } = statement else { return false };
            arguments.iter().zip(&functions[*function].arguments).any(|(&argument, parameter)| {
                let passed = &caller.expressions[argument];
                matches!(passed, Expression::Access { .. } | Expression::AccessIndex { .. })
                    && matches!(types[parameter.ty].inner, TypeInner::Pointer { base, .. } if is(&types[base].inner))
            })
        })
    }

    /// Whether a global in a space that `is_space` has a part that `is`.
    fn has_in(&self, is_space: fn(AddressSpace) -> bool, is: fn(&TypeInner) -> bool) -> bool {
        let mut globals = self.module().global_variables.iter();
        globals.any(|(_, global)| is_space(global.space) && self.has_part(global.ty, is))
    }

    fn has_part(&self, ty: Handle<Type>, is: fn(&TypeInner) -> bool) -> bool {
        match &self.module().types[ty].inner {
            inner if is(inner) => true,
            TypeInner::Array { base, .. } => self.has_part(*base, is),
            TypeInner::Struct { members, .. } => members.iter().any(|it| self.has_part(it.ty, is)),
            _ => false,
        }
    }
}

fn has_two_rows(ty: &TypeInner) -> bool {
    matches!(ty, TypeInner::Matrix { rows: VectorSize::Bi, .. })
}

fn is_array(ty: &TypeInner) -> bool {
    matches!(ty, TypeInner::Array { .. })
}

pub fn only_a_dot_product_can_overflow(shown: &Shown) -> bool {
    let others = ["binary:Add", "binary:Subtract", "binary:Multiply", "unary:Negate"];
    shown.holds(&["math:Dot"]) && !shown.holds(&others)
}

pub fn break_if_tests_a_value_of_the_body(shown: &Shown) -> bool {
    fn comes_from(body: &Block, function: &Function, value: Handle<Expression>) -> bool {
        let emits = |statement: &Statement| matches!(statement, Statement::Emit(range) if range.clone().any(|it| it == value));
        let operands = match function.expressions[value] {
            Expression::Binary { left, right, .. } => vec![left, right],
            Expression::Unary { expr, .. } | Expression::As { expr, .. } => vec![expr],
            _ => Vec::new(),
        };
        body.iter().any(emits) || operands.into_iter().any(|it| comes_from(body, function, it))
    }
    shown.any_statement(|function, statement| {
        matches!(statement, Statement::Loop { body, break_if: Some(value), .. } if comes_from(body, function, *value))
    })
}

/// The branch is not in the IR. A round trip shows it by the detour that cures it.
pub fn a_case_leaves_its_loop(shown: &Shown) -> bool {
    let cured = shown.finding.message.contains("detour `loop-exit-from-switch`");
    shown.holds(&["statement:Switch"]) && (cured || shown.finding.check != Check::Roundtrip)
}

pub fn an_argument_points_at_a_part(shown: &Shown) -> bool {
    shown.lends_part(|_| true)
}

pub fn an_argument_points_at_a_split_matrix(shown: &Shown) -> bool {
    shown.lends_part(has_two_rows) && shown.output().contains("GetMat")
}

pub fn a_name_is_an_image_query_s(shown: &Shown) -> bool {
    let is_query = |word: &&str| {
        word.starts_with("Naga") && ["Dimensions", "Num"].iter().any(|part| word.contains(part))
    };
    // A debug listing has every name that the module declares, in quotes.
    let listing = format!("{:?}", shown.module());
    let mut names = listing.split('"').filter(is_query);
    shown.holds(&["expression:ImageQuery"])
        && names.any(|name| shown.output().contains(&format!(" {name}(")))
}

/// The reducer may move the array to another address space that has no layout, to the same effect.
pub fn an_array_is_outside_buffers(shown: &Shown) -> bool {
    let mut locals = shown.functions().flat_map(|function| function.local_variables.iter());
    shown.has_in(|space| matches!(space, AddressSpace::WorkGroup | AddressSpace::Private), is_array)
        || locals.any(|(_, local)| shown.has_part(local.ty, is_array))
}

pub fn long_integers_are_divided(shown: &Shown) -> bool {
    let Ok(info) = validate(shown.module()) else { return false };
    let helpers = shown.module().functions.iter().map(|(handle, _)| &info[handle]);
    let entries = (0..shown.module().entry_points.len()).map(|index| info.get_entry_point(index));
    shown.functions().zip(helpers.chain(entries)).any(|(function, info)| {
        function.expressions.iter().any(|(handle, expression)| {
            use BinaryOperator::{Divide, Modulo};
            let scalar = info[handle].ty.inner_with(&shown.module().types).scalar();
            matches!(expression, Expression::Binary { op: Divide | Modulo, .. })
                && matches!(scalar, Some(Scalar::I64 | Scalar::U64))
        })
    })
}

pub fn a_packed_vector_is_reinterpreted(shown: &Shown) -> bool {
    shown.finding.message.contains("packed")
        && shown.holds(&["binary:Add", "binary:Subtract", "binary:Multiply"])
}

/// The input's name reaches the output as it is, and the error is about it.
pub fn a_stage_input_is_named_by_a_keyword(shown: &Shown) -> bool {
    let logs = &shown.finding.evidence.logs;
    let is_it = |name: &Option<String>, binding: &Option<Binding>| {
        let word = name.as_deref().unwrap_or_default().trim_end_matches('_');
        let declaration = format!(" {word} [[");
        // Shorter names are the reducer's plain ones.
        matches!(binding, Some(Binding::Location { .. }))
            && word.len() > 1
            && shown.output().contains(&declaration)
            && logs.iter().any(|(_, log)| log.contains(word))
    };
    shown.functions().flat_map(|function| &function.arguments).any(|argument| {
        match &shown.module().types[argument.ty].inner {
            TypeInner::Struct { members, .. } => {
                members.iter().any(|it| is_it(&it.name, &it.binding))
            }
            _ => is_it(&argument.name, &argument.binding),
        }
    })
}

pub fn the_least_i32_is_a_literal(shown: &Shown) -> bool {
    let arenas = shown.functions().map(|function| &function.expressions);
    let mut all = arenas.chain([&shown.module().global_expressions]).flat_map(|it| it.iter());
    all.any(|(_, expression)| matches!(expression, Expression::Literal(Literal::I32(i32::MIN))))
        && shown.finding.message.contains("long")
}

pub fn a_division_needs_its_guard(shown: &Shown) -> bool {
    let mut unguarded = shown.case.clone();
    unguarded.options.int_div_checks = false;
    let target = shown.finding.target.back_end();
    let Ok(info) = validate(&unguarded.module) else { return false };
    reference::interpret(&unguarded, &info, target)
        .is_ok_and(|expected| expected.hazards().iter().any(|it| it.contains("division")))
}

pub fn a_uniform_matrix_has_two_rows(shown: &Shown) -> bool {
    shown.has_in(|space| space == AddressSpace::Uniform, has_two_rows)
}

pub fn a_split_matrix_is_stored_to_a_buffer(shown: &Shown) -> bool {
    // The store names the member, and the struct has only its columns.
    let member = shown.finding.message.split('\'').nth(1).unwrap_or_default();
    shown.has_in(|space| matches!(space, AddressSpace::Storage { .. }), has_two_rows)
        && shown.output().contains(&format!(" {member}_0;"))
        && shown
            .output()
            .lines()
            .any(|it| it.contains("_value") && it.ends_with(&format!(".{member};")))
}

pub fn a_function_returns_an_array(shown: &Shown) -> bool {
    let mut results = shown.functions().filter_map(|function| function.result.as_ref());
    results.any(|result| is_array(&shown.module().types[result.ty].inner))
}

/// A round trip makes the loop itself. The call is the case's own, or one of a helper in its SPIR-V.
pub fn an_argument_comes_out_of_a_loop(shown: &Shown) -> bool {
    let logs = shown.finding.evidence.logs.iter();
    let after_loop: String =
        logs.filter_map(|(_, log)| Some(log.split_once("OpLoopMerge")?.1)).collect();
    // After the result's type and the function.
    let mut operands = after_loop.lines().filter_map(|line| line.split_once("OpFunctionCall"));
    operands.any(|(_, ids)| ids.matches('%').count() > 2)
        || shown.any_statement(
            |_, it| matches!(it, Statement::Call { arguments, .. } if !arguments.is_empty()),
        )
}
