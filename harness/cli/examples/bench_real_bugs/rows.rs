//! The bugs. Each has a reproducer in `corpus/regressions`, whose number is that of its report in
//! gfx-rs/wgpu.

use std::ops::RangeInclusive;

use naga_parity_emitters::BackEnd;
use naga_parity_load::FrontEnd;
use naga_parity_pipeline::Kind::{Invalid, Mismatch, Panic};
use naga_parity_pipeline::{Finding, Kind, Target};

use crate::mechanisms::{self, Shown};

const SPV: Target = Target::BackEnd(BackEnd::Spv);
const HLSL: Target = Target::BackEnd(BackEnd::Hlsl);
const MSL: Target = Target::BackEnd(BackEnd::Msl);
const SPV_IN: Target = Target::FrontEnd(FrontEnd::Spv);

pub struct Row {
    pub file: &'static str,
    /// The major versions in which it is sought.
    releases: RangeInclusive<u32>,
    kind: Kind,
    targets: &'static [Target],
    /// The message holds one of these, if there are any.
    says: &'static [&'static str],
    pub mechanism: fn(&Shown) -> bool,
}

impl Row {
    pub fn is_in(&self, release: &str) -> bool {
        self.releases.clone().any(|major| release.starts_with(&format!("{major}.")))
    }

    pub fn has_symptom(&self, finding: &Finding) -> bool {
        finding.kind == self.kind
            && self.targets.contains(&finding.target)
            && (self.says.is_empty() || self.says.iter().any(|part| finding.message.contains(part)))
    }
}

macro_rules! rows {
    ($($file:literal, $releases:expr, $kind:ident in $targets:expr, $says:expr, $mechanism:ident;)*) => {
        &[$(Row {
            file: $file,
            releases: $releases,
            kind: $kind,
            targets: &$targets,
            says: &$says,
            mechanism: mechanisms::$mechanism,
        }),*]
    };
}

pub const ROWS: &[Row] = rows! {
    "signed-dot-overflow.wgsl", 24..=31,
        Invalid in [MSL], ["signed integer overflow"], only_a_dot_product_can_overflow;
    "4558-break-if-body-let.wgsl", 24..=31,
        Mismatch in [HLSL], [], break_if_tests_a_value_of_the_body;
    "4449-loop-exit-from-switch.spvasm", 24..=31,
        Mismatch in [SPV_IN], [], a_case_leaves_its_loop;
    "10266-pointer-to-element-argument.wgsl", 24..=31,
        Panic in [SPV], ["is not cached"], an_argument_points_at_a_part;
    "7415-pointer-to-matrix-member.wgsl", 24..=31,
        Invalid in [HLSL], ["no matching function for call"], an_argument_points_at_a_split_matrix;
    "8025-name-image-helper.wgsl", 24..=31,
        Invalid in [HLSL], ["called object type", "call operator", "redefinition of"], a_name_is_an_image_query_s;
    "7696-workgroup-array-stride.wgsl", 24..=31,
        Invalid in [SPV], ["VUID-StandaloneSpirv-None-10684"], an_array_is_outside_buffers;
    "10277-i64-divide.wgsl", 25..=30,
        Invalid in [MSL], ["in naga_div", "in naga_mod"], long_integers_are_divided;
    "9355-packed-vec3-arithmetic.wgsl", 25..=29,
        Invalid in [MSL], ["as_type"], a_packed_vector_is_reinterpreted;
    "7378-metal-keyword-member.wgsl", 24..=29,
        Invalid in [MSL], [], a_stage_input_is_named_by_a_keyword;
    "7437-i32-minimum-literal.wgsl", 24..=24,
        Invalid in [MSL], ["as_type"], the_least_i32_is_a_literal;
    "7012-divide-by-zero.wgsl", 24..=24,
        Mismatch in [SPV, HLSL], [], a_division_needs_its_guard;
    "4371-uniform-matrix-stride.wgsl", 24..=28,
        Invalid in [SPV], ["is a matrix with stride"], a_uniform_matrix_has_two_rows;
    "4423-store-struct-with-matrix.wgsl", 24..=26,
        Invalid in [HLSL], ["no member named"], a_split_matrix_is_stored_to_a_buffer;
    "6845-return-array.wgsl", 24..=24,
        Invalid in [HLSL], [], a_function_returns_an_array;
    "7358-loop-value-call-argument.spvasm", 24..=24,
        Panic in [SPV_IN, SPV], ["src/proc/emitter.rs"], an_argument_comes_out_of_a_loop;
};
