//! The table of built-in inputs and outputs.

use naga::{BuiltIn, ShaderStage};

use crate::Feature;
use crate::module::ty::{Matrix, Num, Ty};

pub(super) struct Input {
    pub built_in: BuiltIn,
    pub ty: Ty,
    pub stages: &'static [ShaderStage],
    pub needs: Option<Feature>,
}

macro_rules! inputs {
    (
        outputs: $($output:ident)*;
        $($($name:ident $({ $($fields:tt)* })?)+: $ty:expr, $stages:expr, $needs:expr;)*
    ) => {
        pub(super) const INPUTS: &[Input] = {
            use {Feature::*, ShaderStage::*};
            &[$($(Input { built_in: BuiltIn::$name $({ $($fields)* })?, ty: $ty, stages: &$stages, needs: $needs },)+)*]
        };

        // A new built-in in naga fails to compile here.
        const _: fn(BuiltIn) = |built_in| match built_in {
            $(BuiltIn::$output)|* => {}
            $($(BuiltIn::$name { .. })|+ => {})*
        };
    };
}

const U32: Ty = Ty::Num(Num::U32);
const INDEX: Ty = Ty::Num(Num::U32.by(3));
const TRANSFORM: Ty = Ty::Matrix(Matrix { column: Num::F32.by(3), columns: 4 });

const fn floats(lanes: u32) -> Ty {
    Ty::Num(Num::F32.by(lanes))
}

inputs! {
    // See `graphics` and `mesh`.
    outputs: ClipDistances CullDistance PointSize FragDepth MeshTaskSize CullPrimitive PointIndex
        LineIndices TriangleIndices VertexCount Vertices PrimitiveCount Primitives;

    VertexIndex: U32, [Vertex], None;
    InstanceIndex: U32, [Vertex, AnyHit, ClosestHit], None;
    BaseInstance BaseVertex DrawIndex: U32, [Vertex], Some(Unportable);
    ViewIndex: U32, [Vertex, Fragment], None;
    Position { invariant: false }: floats(4), [Fragment], None;
    FrontFacing: Ty::Num(Num::BOOL), [Fragment], None;
    SampleIndex SampleMask: U32, [Fragment], None;
    PrimitiveIndex: U32, [Fragment, AnyHit, ClosestHit], None;
    PointCoord: floats(2), [Fragment], Some(Unportable);
    Barycentric { perspective: true }: floats(3), [Fragment], None;

    LocalInvocationIndex: U32, [Compute, Task, Mesh], None;
    WorkGroupId GlobalInvocationId LocalInvocationId NumWorkGroups: INDEX, [Compute, Task, Mesh], None;
    WorkGroupSize: INDEX, [Compute], Some(Unportable);
    NumSubgroups SubgroupId: U32, [Compute, Task, Mesh], Some(Subgroups);
    SubgroupSize SubgroupInvocationId: U32, [Compute, Task, Mesh, Fragment], Some(Subgroups);

    RayInvocationId NumRayInvocations: INDEX, [RayGeneration, AnyHit, ClosestHit, Miss], None;
    WorldRayOrigin WorldRayDirection: floats(3), [AnyHit, ClosestHit, Miss], None;
    RayTmin RayTCurrentMax: floats(1), [AnyHit, ClosestHit, Miss], None;
    InstanceCustomData GeometryIndex HitKind: U32, [AnyHit, ClosestHit], None;
    ObjectRayOrigin ObjectRayDirection: floats(3), [AnyHit, ClosestHit], None;
    ObjectToWorld WorldToObject: TRANSFORM, [AnyHit, ClosestHit], None;
    HitBarycentrics: floats(2), [AnyHit, ClosestHit], None;
}
