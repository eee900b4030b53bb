//! What WGSL writes as a call of a function: its name, and its arguments in WGSL's order.

use naga::common::wgsl::TryToWgsl;
use naga::{
    AtomicFunction, CollectiveOperation, Direction, Expression, GatherMode, ImageClass, ImageQuery,
    RelationalFunction, SampleLevel, Statement, TypeInner,
};
use naga_parity_support::operands::operands;

use super::state::{Expr, Printer};
use super::text::Fit::{self, Converted, Exact, Inferred};

pub struct Call {
    pub name: String,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Copy)]
pub enum Argument {
    Value(Expr, Fit),
    /// One that the IR has no expression for.
    Number(u32),
}

impl Call {
    fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), arguments: Vec::new() }
    }

    fn with(mut self, fit: Fit, values: impl IntoIterator<Item = Expr>) -> Self {
        self.arguments.extend(values.into_iter().map(|value| Argument::Value(value, fit)));
        self
    }

    fn with_number(mut self, number: Option<u32>) -> Self {
        self.arguments.extend(number.map(Argument::Number));
        self
    }

    pub fn values(&self) -> Vec<Expr> {
        let values = self.arguments.iter().filter_map(|argument| match *argument {
            Argument::Value(value, _) => Some(value),
            Argument::Number(_) => None,
        });
        values.collect()
    }
}

impl Printer<'_> {
    /// The operands of an expression, in the order in which WGSL evaluates them.
    pub fn children(&self, handle: Expr) -> Vec<Expr> {
        match *self.expression(handle) {
            Expression::Select { condition, accept, reject } => vec![reject, accept, condition],
            ref other => {
                self.call_for(handle).map_or_else(|| operands(other), |call| call.values())
            }
        }
    }

    /// The call for an expression that only run time can evaluate.
    pub fn call_for(&self, handle: Expr) -> Option<Call> {
        Some(match *self.expression(handle) {
            Expression::Load { pointer } if self.is_atomic(pointer) => {
                Call::new("atomicLoad").with(Exact, [pointer])
            }
            Expression::ArrayLength(array) => Call::new("arrayLength").with(Exact, [array]),
            Expression::Derivative { axis, ctrl, expr } => {
                let axis = ["dpdx", "dpdy", "fwidth"][axis as usize];
                Call::new([axis, ["Coarse", "Fine", ""][ctrl as usize]].concat())
                    .with(Converted, [expr])
            }
            Expression::ImageLoad { image, coordinate, array_index, sample, level } => {
                let needs_level = self.class(image)?.is_mipmapped() && level.is_none();
                Call::new("textureLoad")
                    .with(Inferred, [image, coordinate])
                    .with(Inferred, [array_index, sample, level].into_iter().flatten())
                    .with_number(needs_level.then_some(0))
            }
            Expression::ImageQuery { image, query } => {
                let (name, level) = match query {
                    ImageQuery::Size { level } => ("textureDimensions", level),
                    ImageQuery::NumLevels => ("textureNumLevels", None),
                    ImageQuery::NumLayers => ("textureNumLayers", None),
                    ImageQuery::NumSamples => ("textureNumSamples", None),
                };
                Call::new(name).with(Exact, [image]).with(Inferred, level)
            }
            ref sample @ Expression::ImageSample { .. } => self.sample(sample)?,
            _ => self.call_of(self.body.sources.get(&handle)?)?,
        })
    }

    /// The name of a built-in function that constants may call too.
    pub fn pure_name(expression: &Expression) -> Option<&'static str> {
        match *expression {
            Expression::Math { fun, .. } => fun.try_to_wgsl(),
            Expression::Select { .. } => Some("select"),
            Expression::Relational { fun: RelationalFunction::All, .. } => Some("all"),
            Expression::Relational { fun: RelationalFunction::Any, .. } => Some("any"),
            _ => None,
        }
    }

    pub fn is_atomic(&self, pointer: Expr) -> bool {
        self.ty(pointer).is_atomic_pointer(&self.module.types)
    }

    fn class(&self, image: Expr) -> Option<ImageClass> {
        if let TypeInner::Image { class, .. } = *self.ty(image) { Some(class) } else { None }
    }

    fn sample(&self, sample: &Expression) -> Option<Call> {
        let Expression::ImageSample {
            image,
            sampler,
            gather,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge,
        } = *sample
        else {
            return None;
        };
        let is_depth = self.class(image)?.is_depth();
        let (name, levels, number) = match (gather, depth_ref, level) {
            _ if clamp_to_edge => ("textureSampleBaseClampToEdge", vec![], None),
            (Some(_), None, _) => ("textureGather", vec![], None),
            (Some(_), Some(_), _) => ("textureGatherCompare", vec![], None),
            (_, Some(_), SampleLevel::Auto) => ("textureSampleCompare", vec![], None),
            (_, Some(_), SampleLevel::Zero) => ("textureSampleCompareLevel", vec![], None),
            (_, Some(_), _) => return None,
            (.., SampleLevel::Auto) => ("textureSample", vec![], None),
            (.., SampleLevel::Zero) => ("textureSampleLevel", vec![], Some(0)),
            (.., SampleLevel::Exact(level)) => ("textureSampleLevel", vec![level], None),
            (.., SampleLevel::Bias(bias)) => ("textureSampleBias", vec![bias], None),
            (.., SampleLevel::Gradient { x, y }) => ("textureSampleGrad", vec![x, y], None),
        };
        let call = Call::new(name)
            .with_number(gather.filter(|_| !is_depth).map(|component| component as u32))
            .with(Converted, [image, sampler, coordinate])
            .with(Inferred, array_index)
            .with(Converted, depth_ref)
            .with(if is_depth { Inferred } else { Converted }, levels);
        Some(call.with_number(number).with(Converted, offset))
    }

    /// The call that a statement is.
    pub fn call_of(&self, statement: &Statement) -> Option<Call> {
        Some(match *statement {
            Statement::Call { function, ref arguments, .. } => {
                Call::new(format!("fun{}", function.index()))
                    .with(Converted, arguments.iter().copied())
            }
            Statement::Store { pointer, value } if self.is_atomic(pointer) => {
                Call::new("atomicStore").with(Converted, [pointer, value])
            }
            Statement::Atomic { pointer, fun, value, .. } => {
                let compare =
                    if let AtomicFunction::Exchange { compare } = fun { compare } else { None };
                Call::new(format!("atomic{}", atomic_name(fun)))
                    .with(Converted, [Some(pointer), compare, Some(value)].into_iter().flatten())
            }
            Statement::ImageStore { image, coordinate, array_index, value } => {
                Call::new("textureStore")
                    .with(Inferred, [image, coordinate])
                    .with(Inferred, array_index)
                    .with(Converted, [value])
            }
            Statement::ImageAtomic { image, coordinate, array_index, fun, value } => {
                Call::new(format!("textureAtomic{}", atomic_name(fun)))
                    .with(Inferred, [image, coordinate])
                    .with(Inferred, array_index)
                    .with(Exact, [value])
            }
            Statement::WorkGroupUniformLoad { pointer, .. } => {
                Call::new("workgroupUniformLoad").with(Exact, [pointer])
            }
            Statement::SubgroupBallot { predicate, .. } => {
                Call::new("subgroupBallot").with(Exact, predicate)
            }
            Statement::SubgroupGather { mode, argument, .. } => {
                let (name, lane) = match mode {
                    GatherMode::BroadcastFirst => ("subgroupBroadcastFirst", None),
                    GatherMode::Broadcast(lane) => ("subgroupBroadcast", Some(lane)),
                    GatherMode::Shuffle(lane) => ("subgroupShuffle", Some(lane)),
                    GatherMode::ShuffleDown(lane) => ("subgroupShuffleDown", Some(lane)),
                    GatherMode::ShuffleUp(lane) => ("subgroupShuffleUp", Some(lane)),
                    GatherMode::ShuffleXor(lane) => ("subgroupShuffleXor", Some(lane)),
                    GatherMode::QuadBroadcast(lane) => ("quadBroadcast", Some(lane)),
                    GatherMode::QuadSwap(Direction::X) => ("quadSwapX", None),
                    GatherMode::QuadSwap(Direction::Y) => ("quadSwapY", None),
                    GatherMode::QuadSwap(Direction::Diagonal) => ("quadSwapDiagonal", None),
                };
                Call::new(name).with(Inferred, [argument]).with(Exact, lane)
            }
            Statement::SubgroupCollectiveOperation { op, collective_op, argument, .. } => {
                let scan = match collective_op {
                    CollectiveOperation::Reduce => "",
                    CollectiveOperation::InclusiveScan => "Inclusive",
                    CollectiveOperation::ExclusiveScan => "Exclusive",
                };
                Call::new(format!("subgroup{scan}{op:?}")).with(Inferred, [argument])
            }
            _ => return None,
        })
    }
}

fn atomic_name(function: AtomicFunction) -> &'static str {
    match function {
        AtomicFunction::Add => "Add",
        AtomicFunction::Subtract => "Sub",
        AtomicFunction::And => "And",
        AtomicFunction::ExclusiveOr => "Xor",
        AtomicFunction::InclusiveOr => "Or",
        AtomicFunction::Min => "Min",
        AtomicFunction::Max => "Max",
        AtomicFunction::Exchange { compare: None } => "Exchange",
        AtomicFunction::Exchange { compare: Some(_) } => "CompareExchangeWeak",
    }
}
