//! Ray queries, ray pipelines and hit objects. None is ever executed.

use naga::{
    Block, Expression, HitObjectFunction, HitObjectQuery, RayPipelineFunction, RayQueryFunction,
    ReorderHint, ShaderStage, Statement, TypeInner,
};

use super::rule::{Rule, rule};
use crate::Feature;
use crate::body::{Body, Expr, Flow, Value};
use crate::module::declared::Opaque;
use crate::module::ty::{Matrix, Num, Ty};

pub(super) const RULES: &[Rule] = &[
    rule(25, |body| query(body).map(drop)).with(Feature::RayQueries).when(|body| !body.spent()),
    rule(30, trace).when(|body| body.ray_payload.is_some()),
    rule(60, hit_object).when(|body| body.ray_payload.is_some()),
];

/// Some members of `RayIntersection`, by index.
const INTERSECTION: [(u32, Ty); 6] = [
    (0, Ty::Num(Num::U32)),
    (1, Ty::Num(Num::F32)),
    (6, Ty::Num(Num::U32)),
    (7, Ty::Num(Num::F32.by(2))),
    (8, Ty::Num(Num::BOOL)),
    (9, Ty::Matrix(Matrix { column: Num::F32.by(3), columns: 4 })),
];

/// An array of these is indexed only by constants: naga's validator panics on any other index.
fn scene(body: &mut Body, source: Opaque) -> Expr {
    let whole = body.global(source.global);
    let index = source.bindings.map(|length| body.dice.below(length.at_least()));
    index.map_or(whole, |index| body.part(whole, index))
}

fn descriptor(body: &mut Body) -> Expr {
    let ty = body.smith.module.generate_ray_desc_type();
    let members = [Num::U32, Num::U32, Num::F32, Num::F32, Num::F32.by(3), Num::F32.by(3)];
    let components = members.map(|num| body.shallow(|body| body.value(num).expr)).to_vec();
    body.append(Expression::Compose { ty, components })
}

fn keep_member(body: &mut Body, intersection: Expression) {
    body.smith.module.generate_ray_intersection_type();
    let (whole, (index, ty)) = (body.append(intersection), body.dice.pick(&INTERSECTION));
    body.maybe_name(whole);
    let member = Value::new(body.part(whole, index), ty);
    body.observe(member);
}

/// Looks at the candidate or the committed hit.
fn inspect(body: &mut Body, query: Expr, committed: bool, vertex_return: bool) {
    if vertex_return && body.dice.flip() {
        body.smith.module.generate_vertex_return_type();
        let corners = body.append(Expression::RayQueryVertexPositions { query, committed });
        let corner = Value::new(body.part(corners, 1), Num::F32.by(3));
        body.observe(corner);
    } else {
        keep_member(body, Expression::RayQueryGetIntersection { query, committed });
    }
}

/// A whole query, with any of its steps left out. Gives its variable.
fn query(body: &mut Body) -> Option<Expr> {
    let (scene, vertex_return) = body.smith.scene?;
    let ty = body.smith.intern(TypeInner::RayQuery { vertex_return });
    let query = body.local_of("query", ty, None);
    if body.flow.repeats > 1 || body.dice.percent(20) {
        body.push(Statement::RayQuery { query, fun: RayQueryFunction::Begin });
    }
    let (acceleration_structure, descriptor) = (self::scene(body, scene), descriptor(body));
    body.push(Statement::RayQuery {
        query,
        fun: RayQueryFunction::Initialize { acceleration_structure, descriptor },
    });
    let flow = Flow { may_break: false, may_continue: false, ..body.diverged() };
    let lap = body.block(flow, |body| {
        let condition = body.unemitted(Expression::RayQueryProceedResult);
        body.push(Statement::RayQuery {
            query,
            fun: RayQueryFunction::Proceed { result: condition },
        });
        body.push(Statement::If {
            condition,
            accept: Block::new(),
            reject: Block::from_vec(vec![Statement::Break]),
        });
        for _ in 0..body.dice.below(4) {
            let fun = match body.dice.below(5) {
                0 => RayQueryFunction::GenerateIntersection { hit_t: body.value(Num::F32).expr },
                1 => RayQueryFunction::ConfirmIntersection,
                2 => RayQueryFunction::Terminate,
                _ => {
                    inspect(body, query, false, vertex_return);
                    continue;
                }
            };
            body.push(Statement::RayQuery { query, fun });
        }
    });
    body.push(Statement::Loop { body: lap, continuing: Block::new(), break_if: None });
    if body.dice.percent(80) {
        inspect(body, query, true, vertex_return);
    }
    Some(query)
}

fn hint(body: &mut Body) -> ReorderHint {
    ReorderHint { hint: body.value(Num::U32).expr, bits: body.value(Num::U32).expr }
}

fn trace(body: &mut Body) -> Option<()> {
    let fun = if body.stage == Some(ShaderStage::RayGeneration) && body.dice.percent(25) {
        let ReorderHint { hint, bits } = hint(body);
        RayPipelineFunction::ReorderThread { hint, bits }
    } else {
        let (acceleration_structure, payload) =
            (scene(body, body.smith.scene?.0), body.global(body.ray_payload?));
        RayPipelineFunction::TraceRay {
            acceleration_structure,
            descriptor: descriptor(body),
            payload,
        }
    };
    body.push(Statement::RayPipelineFunction(fun));
    Some(())
}

fn hit_object(body: &mut Body) -> Option<()> {
    let ty = body.smith.intern(TypeInner::HitObject);
    let (hit_object, payload) = (body.local_of("hit", ty, None), body.global(body.ray_payload?));
    for _ in 0..body.dice.range(1..=4) {
        let fun = match body.dice.below(6) {
            0 => {
                let acceleration_structure = scene(body, body.smith.scene?.0);
                HitObjectFunction::TraceRay {
                    acceleration_structure,
                    descriptor: descriptor(body),
                    payload,
                }
            }
            1 => HitObjectFunction::RecordMiss { descriptor: descriptor(body) },
            2 => HitObjectFunction::RecordFromQuery { query: query(body)? },
            3 => HitObjectFunction::ExecuteShader { payload },
            4 if body.stage == Some(ShaderStage::RayGeneration) => {
                HitObjectFunction::Reorder { hint: body.dice.flip().then(|| hint(body)) }
            }
            _ => HitObjectFunction::RecordEmpty,
        };
        body.push(Statement::HitObject { hit_object, fun });
    }
    use HitObjectQuery::{Intersection, IsEmpty, IsHit, IsMiss};
    match body.dice.pick(&[IsEmpty, IsHit, IsMiss, Intersection, Intersection]) {
        Intersection => {
            keep_member(body, Expression::HitObjectQuery { hit_object, query: Intersection })
        }
        query => {
            let answer = Value::new(
                body.append(Expression::HitObjectQuery { hit_object, query }),
                Num::BOOL,
            );
            body.keep(answer);
        }
    }
    Some(())
}
