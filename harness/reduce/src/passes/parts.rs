//! Computes one part of a vector, matrix, array or struct, where the whole was computed.

use naga::proc::TypeResolution;
use naga::{Expression, TypeInner};
use rustc_hash::FxHashMap;

use super::edits::Edits;
use crate::base::Base;
use crate::draft::Draft;
use crate::ir::{Expr, Owner, part, visit};

/// How far into the operands the part is followed, which also bounds the recursion.
const MAX_DEPTH: usize = 32;

/// Turns `(a + b).x` into `a.x + b.x`, and so on down to the loads and literals.
pub(super) fn pick_early(base: &Base) -> Edits<'_> {
    let picks = base.expressions().filter_map(|(owner, handle, expression)| match *expression {
        Expression::AccessIndex { base: whole, index } if base.is_value(owner, whole) => {
            Some((owner, handle, whole, index))
        }
        _ => None,
    });
    Edits::each(picks, |draft, &(owner, handle, whole, index)| {
        let part = pick(draft, owner, whole, index);
        draft.replace(owner, handle, part);
        Some(())
    })
}

/// Makes a `let` that nothing uses compute one part of what it did.
pub(super) fn narrow_lets(base: &Base) -> Edits<'_> {
    let lets = base.functions().flat_map(|(owner, function)| {
        let uses = visit::use_counts(function);
        let unused =
            function.named_expressions.keys().filter(move |named| uses[named.index()] == 0);
        unused.flat_map(move |&named| {
            let parts = base.type_of(owner, named).components().unwrap_or(0);
            (0..parts.min(4)).map(move |index| (owner, named, index))
        })
    });
    Edits::each(lets, |draft, &(owner, named, index)| {
        let part = pick(draft, owner, named, index);
        let expression = draft.function(owner).expressions[part].clone();
        // The `let` must not come to be its own operand.
        (!visit::operands(&expression).contains(&named))
            .then(|| draft.set(owner, named, expression))
    })
}

/// An expression for part `index` of `whole`, which must be an expression of the base.
pub(super) fn pick(draft: &mut Draft, owner: Owner, whole: Expr, index: u32) -> Expr {
    Picker { draft, owner, picked: FxHashMap::default() }.pick(whole, index, 0)
}

struct Picker<'d, 'a> {
    draft: &'d mut Draft<'a>,
    owner: Owner,
    picked: FxHashMap<(Expr, u32), Expr>,
}

impl Picker<'_, '_> {
    fn pick(&mut self, whole: Expr, index: u32, depth: usize) -> Expr {
        if let Some(&part) = self.picked.get(&(whole, index)) {
            return part;
        }
        let part = (depth < MAX_DEPTH).then(|| self.look_inside(whole, index, depth + 1)).flatten();
        let part =
            part.unwrap_or_else(|| self.append(Expression::AccessIndex { base: whole, index }));
        self.picked.insert((whole, index), part);
        part
    }

    fn append(&mut self, expression: Expression) -> Expr {
        self.draft.append(self.owner, expression)
    }

    fn type_of(&self, handle: Expr) -> TypeInner {
        self.draft.base.type_of(self.owner, handle).clone()
    }

    fn look_inside(&mut self, whole: Expr, index: u32, depth: usize) -> Option<Expr> {
        let ty = self.type_of(whole);
        let (part_type, _) = part(&ty, index)?;
        let is_vector = matches!(ty, TypeInner::Vector { .. });
        let expression = match self.draft.base.expression(self.owner, whole).clone() {
            Expression::ZeroValue(_) => self.draft.zero(&part_type),
            Expression::Splat { value, .. } => return Some(value),
            Expression::Swizzle { vector, pattern, .. } => {
                return Some(self.pick(vector, pattern.get(index as usize)?.index(), depth));
            }
            Expression::Compose { components, .. } if is_vector => {
                return self.lane(&components, index, depth);
            }
            Expression::Compose { components, .. } => {
                return components.get(index as usize).copied();
            }
            Expression::Load { pointer } => Expression::Load {
                pointer: self.append(Expression::AccessIndex { base: pointer, index }),
            },
            operation if is_vector => self.on_one_lane(operation, &ty, &part_type, index, depth)?,
            _ => return None,
        };
        Some(self.append(expression))
    }

    /// A lane of a vector that is composed of scalars and shorter vectors.
    fn lane(&mut self, components: &[Expr], mut index: u32, depth: usize) -> Option<Expr> {
        for &component in components {
            match self.type_of(component).components() {
                None if index == 0 => return Some(component),
                Some(lanes) if index < lanes => return Some(self.pick(component, index, depth)),
                lanes => index -= lanes.unwrap_or(1),
            }
        }
        None
    }

    /// The operation on scalars, if its operands have as many lanes as its result.
    fn on_one_lane(
        &mut self,
        mut operation: Expression,
        ty: &TypeInner,
        lane_type: &TypeResolution,
        index: u32,
        depth: usize,
    ) -> Option<Expression> {
        match &mut operation {
            Expression::Bitcast { ty, .. } => *ty = self.draft.type_handle(lane_type),
            Expression::Unary { .. }
            | Expression::Binary { .. }
            | Expression::Select { .. }
            | Expression::Math { .. }
            | Expression::As { .. }
            | Expression::Relational { .. }
            | Expression::Derivative { .. } => {}
            _ => return None,
        }
        let mut has_lanes = false;
        for operand in visit::operands_mut(&mut operation) {
            if let (Some(size), _) = self.type_of(*operand).vector_size_and_scalar()? {
                (Some(size as u32) == ty.components()).then_some(())?;
                *operand = self.pick(*operand, index, depth);
                has_lanes = true;
            }
        }
        has_lanes.then_some(operation)
    }
}
