//! The operands of expressions and statements.

use naga::{
    AtomicFunction, Expression, GatherMode, Handle, HitObjectFunction, ImageQuery,
    RayPipelineFunction, RayQueryFunction, SampleLevel, Statement,
};

type Expr = Handle<Expression>;

pub fn operands(expression: &Expression) -> Vec<Expr> {
    operands_mut(&mut expression.clone()).into_iter().map(|operand| *operand).collect()
}

fn with<'a, const N: usize>(
    always: [&'a mut Expr; N],
    optional: impl IntoIterator<Item = &'a mut Option<Expr>>,
) -> Vec<&'a mut Expr> {
    always.into_iter().chain(optional.into_iter().flatten()).collect()
}

pub fn operands_mut(expression: &mut Expression) -> Vec<&mut Expr> {
    use Expression as E;
    match expression {
        E::Literal(_)
        | E::Constant(_)
        | E::Override(_)
        | E::ZeroValue(_)
        | E::FunctionArgument(_)
        | E::GlobalVariable(_)
        | E::LocalVariable(_)
        | E::CallResult(_)
        | E::AtomicResult { .. }
        | E::WorkGroupUniformLoadResult { .. }
        | E::RayQueryProceedResult
        | E::SubgroupBallotResult
        | E::SubgroupOperationResult { .. } => Vec::new(),
        E::AccessIndex { base: only, .. }
        | E::Splat { value: only, .. }
        | E::Swizzle { vector: only, .. }
        | E::Load { pointer: only }
        | E::Unary { expr: only, .. }
        | E::Derivative { expr: only, .. }
        | E::Relational { argument: only, .. }
        | E::As { expr: only, .. }
        | E::Bitcast { expr: only, .. }
        | E::ArrayLength(only)
        | E::RayQueryVertexPositions { query: only, .. }
        | E::RayQueryGetIntersection { query: only, .. }
        | E::HitObjectQuery { hit_object: only, .. } => vec![only],
        E::Compose { components, .. } => components.iter_mut().collect(),
        E::Access { base, index } => vec![base, index],
        E::Binary { left, right, .. } => vec![left, right],
        E::Select { condition, accept, reject } => vec![accept, reject, condition],
        E::Math { arg, arg1, arg2, arg3, .. } => with([arg], [arg1, arg2, arg3]),
        E::CooperativeLoad { data, .. } => vec![&mut data.pointer, &mut data.stride],
        E::CooperativeMultiplyAdd { a, b, c } => vec![a, b, c],
        E::ImageLoad { image, coordinate, array_index, sample, level } => {
            with([image, coordinate], [array_index, sample, level])
        }
        E::ImageQuery { image, query } => match query {
            ImageQuery::Size { level } => with([image], [level]),
            ImageQuery::NumLevels | ImageQuery::NumLayers | ImageQuery::NumSamples => vec![image],
        },
        E::ImageSample {
            image,
            sampler,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            ..
        } => {
            let mut all = with([image, sampler, coordinate], [array_index, offset, depth_ref]);
            match level {
                SampleLevel::Auto | SampleLevel::Zero => {}
                SampleLevel::Exact(level) | SampleLevel::Bias(level) => all.push(level),
                SampleLevel::Gradient { x, y } => all.extend([x, y]),
            }
            all
        }
    }
}

/// Whether a statement, and no `Emit`, gives the expression its value.
pub fn is_result(expression: &Expression) -> bool {
    !expression.needs_pre_emit()
        && !matches!(expression, Expression::Compose { .. })
        && operands(expression).is_empty()
}

/// What a statement reads, without what its blocks do.
pub fn inputs(statement: &Statement) -> Vec<Expr> {
    match *statement {
        Statement::Block(_) => Vec::new(),
        Statement::If { condition: only, .. } | Statement::Switch { selector: only, .. } => {
            vec![only]
        }
        Statement::Loop { break_if, .. } => break_if.into_iter().collect(),
        _ => inputs_mut(&mut statement.clone()).into_iter().map(|input| *input).collect(),
    }
}

pub fn inputs_mut(statement: &mut Statement) -> Vec<&mut Expr> {
    use Statement as S;
    match statement {
        S::Emit(_)
        | S::Block(_)
        | S::Break
        | S::Continue
        | S::Kill
        | S::ControlBarrier(_)
        | S::MemoryBarrier(_) => Vec::new(),
        S::If { condition: only, .. }
        | S::Switch { selector: only, .. }
        | S::WorkGroupUniformLoad { pointer: only, .. }
        | S::SubgroupCollectiveOperation { argument: only, .. }
        | S::SubgroupBallotFindBit { argument: only, .. } => vec![only],
        S::Loop { break_if: optional, .. }
        | S::Return { value: optional }
        | S::SubgroupBallot { predicate: optional, .. } => with([], [optional]),
        S::Store { pointer, value } => vec![value, pointer],
        S::ImageStore { image, coordinate, array_index, value } => {
            with([value, image, coordinate], [array_index])
        }
        S::Atomic { pointer, fun, value, .. } => with([value, pointer], comparand(fun)),
        S::ImageAtomic { image, coordinate, array_index, fun, value } => {
            with([value, image, coordinate], comparand(fun).into_iter().chain([array_index]))
        }
        S::Call { arguments, .. } | S::DebugPrintf { arguments, .. } => {
            arguments.iter_mut().collect()
        }
        S::CooperativeStore { target, data } => vec![target, &mut data.pointer, &mut data.stride],
        S::SubgroupGather { mode, argument, .. } => match mode {
            GatherMode::BroadcastFirst | GatherMode::QuadSwap(_) => vec![argument],
            GatherMode::Broadcast(lane)
            | GatherMode::Shuffle(lane)
            | GatherMode::ShuffleDown(lane)
            | GatherMode::ShuffleUp(lane)
            | GatherMode::ShuffleXor(lane)
            | GatherMode::QuadBroadcast(lane) => vec![argument, lane],
        },
        S::RayQuery { query, fun } => ray_query_inputs(query, fun),
        S::HitObject { hit_object, fun } => hit_object_inputs(hit_object, fun),
        S::RayPipelineFunction(function) => match function {
            RayPipelineFunction::TraceRay { acceleration_structure, descriptor, payload } => {
                vec![acceleration_structure, descriptor, payload]
            }
            RayPipelineFunction::ReorderThread { hint, bits } => vec![hint, bits],
        },
    }
}

fn comparand(function: &mut AtomicFunction) -> Option<&mut Option<Expr>> {
    match function {
        AtomicFunction::Exchange { compare } => Some(compare),
        AtomicFunction::Add
        | AtomicFunction::Subtract
        | AtomicFunction::And
        | AtomicFunction::ExclusiveOr
        | AtomicFunction::InclusiveOr
        | AtomicFunction::Min
        | AtomicFunction::Max => None,
    }
}

fn ray_query_inputs<'a>(
    query: &'a mut Expr,
    function: &'a mut RayQueryFunction,
) -> Vec<&'a mut Expr> {
    match function {
        RayQueryFunction::Initialize { acceleration_structure, descriptor } => {
            vec![query, acceleration_structure, descriptor]
        }
        RayQueryFunction::GenerateIntersection { hit_t } => vec![query, hit_t],
        RayQueryFunction::Proceed { .. }
        | RayQueryFunction::ConfirmIntersection
        | RayQueryFunction::Terminate
        | RayQueryFunction::Begin => vec![query],
    }
}

fn hit_object_inputs<'a>(
    object: &'a mut Expr,
    function: &'a mut HitObjectFunction,
) -> Vec<&'a mut Expr> {
    match function {
        HitObjectFunction::TraceRay { acceleration_structure, descriptor, payload } => {
            vec![object, acceleration_structure, descriptor, payload]
        }
        HitObjectFunction::RecordMiss { descriptor: other }
        | HitObjectFunction::RecordFromQuery { query: other }
        | HitObjectFunction::ExecuteShader { payload: other } => vec![object, other],
        HitObjectFunction::Reorder { hint: Some(hint) } => {
            vec![object, &mut hint.hint, &mut hint.bits]
        }
        HitObjectFunction::RecordEmpty | HitObjectFunction::Reorder { hint: None } => vec![object],
    }
}

/// The expression that a statement gives its value.
pub fn result_mut(statement: &mut Statement) -> Option<&mut Expr> {
    use Statement as S;
    match statement {
        S::Atomic { result, .. } | S::Call { result, .. } => result.as_mut(),
        S::WorkGroupUniformLoad { result, .. }
        | S::RayQuery { fun: RayQueryFunction::Proceed { result }, .. }
        | S::SubgroupBallot { result, .. }
        | S::SubgroupGather { result, .. }
        | S::SubgroupCollectiveOperation { result, .. }
        | S::SubgroupBallotFindBit { result, .. } => Some(result),
        S::Emit(_)
        | S::Block(_)
        | S::If { .. }
        | S::Switch { .. }
        | S::Loop { .. }
        | S::Break
        | S::Continue
        | S::Return { .. }
        | S::Kill
        | S::ControlBarrier(_)
        | S::MemoryBarrier(_)
        | S::Store { .. }
        | S::ImageStore { .. }
        | S::ImageAtomic { .. }
        | S::RayQuery { .. }
        | S::RayPipelineFunction(_)
        | S::HitObject { .. }
        | S::CooperativeStore { .. }
        | S::DebugPrintf { .. } => None,
    }
}
