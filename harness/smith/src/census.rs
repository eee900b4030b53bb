//! Counts the features of naga's IR that a module uses.

use std::collections::BTreeMap;

use naga::{
    AddressSpace, ArraySize, AtomicFunction, BinaryOperator, Binding, Block, BuiltIn, Expression,
    Function, GatherMode, HitObjectFunction, ImageClass, ImageQuery, Literal, MathFunction, Module,
    RayPipelineFunction, RayQueryFunction, RelationalFunction, SampleLevel, ShaderStage, Statement,
    SubgroupOperation, TypeInner, UnaryOperator,
};

trait Counted {
    fn name(&self) -> &'static str;
}

/// Names every variant by an exhaustive match, so that a new one in naga fails to compile.
macro_rules! families {
    ($($prefix:literal $family:ident { $($variant:ident)* $(; never $($never:ident)*)? })*) => {
        /// Every name that [`census`] can give for a valid module.
        pub const CENSUS_NAMES: &[&str] = &[$($(concat!($prefix, ":", stringify!($variant)),)*)*];

        $(impl Counted for $family {
            fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => concat!($prefix, ":", stringify!($variant)),)*
                    $($(Self::$never { .. } => concat!($prefix, ":", stringify!($never)),)*)?
                }
            }
        })*
    };
}

families! {
    "stage" ShaderStage { Vertex Task Mesh Fragment Compute RayGeneration Miss AnyHit ClosestHit }
    "type" TypeInner {
        Scalar Vector Matrix CooperativeMatrix Atomic Pointer ValuePointer Array Struct Image
        Sampler AccelerationStructure RayQuery HitObject BindingArray
    }
    "size" ArraySize { Constant Pending Dynamic }
    "image" ImageClass { Sampled Depth External Storage }
    "space" AddressSpace {
        Function Private WorkGroup Uniform Storage Handle Immediate TaskPayload RayPayload
        IncomingRayPayload
    }
    "builtin" BuiltIn {
        PrimitiveIndex Position ViewIndex BaseInstance BaseVertex ClipDistances CullDistance
        InstanceIndex PointSize VertexIndex DrawIndex FragDepth PointCoord FrontFacing Barycentric
        SampleIndex SampleMask GlobalInvocationId LocalInvocationId LocalInvocationIndex
        WorkGroupId WorkGroupSize NumWorkGroups NumSubgroups SubgroupId SubgroupSize
        SubgroupInvocationId MeshTaskSize CullPrimitive PointIndex LineIndices TriangleIndices
        VertexCount Vertices PrimitiveCount Primitives RayInvocationId NumRayInvocations
        InstanceCustomData GeometryIndex WorldRayOrigin WorldRayDirection ObjectRayOrigin
        ObjectRayDirection RayTmin RayTCurrentMax ObjectToWorld WorldToObject HitKind
        HitBarycentrics
    }
    "statement" Statement {
        Emit Block If Switch Loop Break Continue Return Kill ControlBarrier MemoryBarrier Store
        ImageStore Atomic ImageAtomic WorkGroupUniformLoad Call RayQuery RayPipelineFunction
        HitObject SubgroupBallot SubgroupGather SubgroupCollectiveOperation SubgroupBallotFindBit
        CooperativeStore DebugPrintf
    }
    "expression" Expression {
        Literal Constant Override ZeroValue Compose Access AccessIndex Splat Swizzle
        FunctionArgument GlobalVariable LocalVariable Load ImageSample ImageLoad ImageQuery Unary
        Binary Select Derivative Relational Math As Bitcast CallResult AtomicResult
        WorkGroupUniformLoadResult ArrayLength RayQueryVertexPositions RayQueryProceedResult
        RayQueryGetIntersection HitObjectQuery SubgroupBallotResult SubgroupOperationResult
        CooperativeLoad CooperativeMultiplyAdd
    }
    // The validator rejects abstract types.
    "literal" Literal { F64 F32 F16 U16 I16 U32 I32 U64 I64 Bool; never AbstractInt AbstractFloat }
    "unary" UnaryOperator { Negate LogicalNot BitwiseNot }
    "binary" BinaryOperator {
        Add Subtract Multiply Divide Modulo Equal NotEqual Less LessEqual Greater GreaterEqual And
        ExclusiveOr InclusiveOr LogicalAnd LogicalOr ShiftLeft ShiftRight
    }
    "relational" RelationalFunction { All Any IsNan IsInf }
    "math" MathFunction {
        Abs Min Max Clamp Saturate Cos Cosh Sin Sinh Tan Tanh Acos Asin Atan Atan2 Asinh Acosh
        Atanh Radians Degrees Ceil Floor Round Fract Trunc Modf Frexp Ldexp Exp Exp2 Log Log2 Pow
        Dot Dot4I8Packed Dot4U8Packed Outer Cross Distance Length Normalize FaceForward Reflect
        Refract Sign Fma Mix Step SmoothStep Sqrt InverseSqrt Inverse Transpose Determinant
        QuantizeToF16 CountTrailingZeros CountLeadingZeros CountOneBits ReverseBits ExtractBits
        InsertBits FirstTrailingBit FirstLeadingBit Pack4x8snorm Pack4x8unorm Pack2x16snorm
        Pack2x16unorm Pack2x16float Pack4xI8 Pack4xU8 Pack4xI8Clamp Pack4xU8Clamp Unpack4x8snorm
        Unpack4x8unorm Unpack2x16snorm Unpack2x16unorm Unpack2x16float Unpack4xI8 Unpack4xU8
    }
    "atomic" AtomicFunction { Add Subtract And ExclusiveOr InclusiveOr Min Max Exchange }
    "level" SampleLevel { Auto Zero Exact Bias Gradient }
    "query" ImageQuery { Size NumLevels NumLayers NumSamples }
    "subgroup" SubgroupOperation { All Any Add Mul Min Max And Or Xor }
    "gather" GatherMode {
        BroadcastFirst Broadcast Shuffle ShuffleDown ShuffleUp ShuffleXor QuadBroadcast QuadSwap
    }
    "ray-query" RayQueryFunction {
        Initialize Proceed GenerateIntersection ConfirmIntersection Terminate Begin
    }
    "ray-pipeline" RayPipelineFunction { TraceRay ReorderThread }
    "hit-object" HitObjectFunction {
        TraceRay RecordMiss RecordFromQuery RecordEmpty ExecuteShader Reorder
    }
}

/// How often each feature of the IR occurs in `module`, by names such as `math:Abs`.
///
/// Features that do not occur are left out; [`CENSUS_NAMES`] lists them all.
pub fn census(module: &Module) -> BTreeMap<&'static str, u32> {
    let mut tally = Tally::default();
    module.types.iter().for_each(|(_, ty)| tally.ty(&ty.inner));
    module.global_variables.iter().for_each(|(_, global)| tally.add(&global.space));
    module.global_expressions.iter().for_each(|(_, expression)| tally.expression(expression));
    module.functions.iter().for_each(|(_, function)| tally.function(function));
    for entry in &module.entry_points {
        tally.add(&entry.stage);
        tally.function(&entry.function);
    }
    tally.0
}

#[derive(Default)]
struct Tally(BTreeMap<&'static str, u32>);

impl Tally {
    fn add(&mut self, feature: &impl Counted) {
        *self.0.entry(feature.name()).or_default() += 1;
    }

    fn binding(&mut self, binding: &Option<Binding>) {
        if let Some(Binding::BuiltIn(built_in)) = binding {
            self.add(built_in);
        }
    }

    fn ty(&mut self, ty: &TypeInner) {
        self.add(ty);
        match ty {
            TypeInner::Array { size, .. } | TypeInner::BindingArray { size, .. } => self.add(size),
            TypeInner::Image { class, .. } => self.add(class),
            TypeInner::Struct { members, .. } => {
                members.iter().for_each(|member| self.binding(&member.binding));
            }
            _ => {}
        }
    }

    fn function(&mut self, function: &Function) {
        function.arguments.iter().for_each(|argument| self.binding(&argument.binding));
        function.result.iter().for_each(|result| self.binding(&result.binding));
        function.local_variables.iter().for_each(|_| self.add(&AddressSpace::Function));
        function.expressions.iter().for_each(|(_, expression)| self.expression(expression));
        self.block(&function.body);
    }

    fn expression(&mut self, expression: &Expression) {
        self.add(expression);
        match expression {
            Expression::Literal(literal) => self.add(literal),
            Expression::Unary { op, .. } => self.add(op),
            Expression::Binary { op, .. } => self.add(op),
            Expression::Relational { fun, .. } => self.add(fun),
            Expression::Math { fun, .. } => self.add(fun),
            Expression::ImageSample { level, .. } => self.add(level),
            Expression::ImageQuery { query, .. } => self.add(query),
            _ => {}
        }
    }

    fn block(&mut self, block: &Block) {
        for statement in block {
            self.add(statement);
            match statement {
                Statement::Block(inner) => self.block(inner),
                Statement::If { accept: first, reject: second, .. }
                | Statement::Loop { body: first, continuing: second, .. } => {
                    self.block(first);
                    self.block(second);
                }
                Statement::Switch { cases, .. } => {
                    cases.iter().for_each(|case| self.block(&case.body));
                }
                Statement::Atomic { fun, .. } | Statement::ImageAtomic { fun, .. } => self.add(fun),
                Statement::SubgroupCollectiveOperation { op, .. } => self.add(op),
                Statement::SubgroupGather { mode, .. } => self.add(mode),
                Statement::RayQuery { fun, .. } => self.add(fun),
                Statement::RayPipelineFunction(fun) => self.add(fun),
                Statement::HitObject { fun, .. } => self.add(fun),
                _ => {}
            }
        }
    }
}
