//! Names: plain ones that read well in a report, and hostile ones.

use super::smith::Smith;
use crate::dice::Dice;
use crate::{Feature, Fence};

/// Words that mean something in one of the languages.
const KEYWORDS: &str = "\
    kernel vertex fragment device constant thread threadgroup metal using namespace template \
    typename class this new delete operator auto register signed unsigned long short char half \
    uint int float double bool float4 half2 uint3 int2 float4x4 packed_float3 texture sampler \
    main inline static const volatile goto asm not and or xor compl NAN INFINITY M_PI FLT_MAX \
    INT_MAX assert size_t as_type mesh object_data ray_data simd access array \
    in out inout cbuffer groupshared linear centroid sample point line triangle precise matrix \
    vector row_major snorm unorm Buffer Texture2D TEXTURE2D technique Pass SamplerState dword \
    min16float uint64_t float16_t mul lerp frac asuint asfloat saturate clamp min max abs select \
    dot rsqrt countbits indices vertices primitives payload export interface \
    fn let var loop override alias enable f32 vec4 ptr bitcast self gl_Position";

/// Names that the back ends give to their own functions, types and variables.
const GENERATED: &str = "\
    naga_div naga_mod naga_neg naga_abs naga_f2i32 naga_f2u32 naga_modf naga_frexp naga_dot_int2 \
    naga_extractBits naga_insertBits naga_atomic_compare_exchange_weak_explicit nagaSamplerHeap \
    nagaTextureSampleBaseClampToEdge nagaTextureLoadExternal \
    DefaultConstructible LoadedStorageValueFromfloat loop_bound loop_init should_continue oob \
    _tmp _e1 _e2 _e3 _e5 _e11 _e13 _value2 _result inner member local global unnamed type param \
    varyings lhs rhs val value ret arg0 tex obj buffer input output main_ main_Input main_Output \
    __local_invocation_index local_invocation_index zero_index";

/// Names of the HLSL helpers that query an image.
const IMAGE_QUERIES: &str = "\
    NagaDimensions1D NagaDimensions2D NagaDimensions3D NagaDimensionsCube NagaDimensions2DArray \
    NagaMipDimensions2D NagaNumLevels2D NagaNumLayers2DArray NagaMSNumSamples2D \
    NagaDepthDimensions2D NagaRWDimensions2D";

/// Names of other HLSL helpers.
const HLSL_HELPERS: &str = "\
    NagaBufferLength NagaBufferLengthRW ZeroValueuint ZeroValueint ZeroValuefloat ZeroValuebool \
    ConstructResults";

/// Names that a back end is known to leave as they are, with their weights.
const FENCED: [(u32, Fence, &str); 4] = [
    (8, Fence::ImageQueryNames, IMAGE_QUERIES),
    (3, Fence::HlslHelperNames, HLSL_HELPERS),
    (1, Fence::SpecialConstantNames, "NagaConstants _NagaConstants"),
    (1, Fence::MslUlongName, "ulong"),
];

/// Names that a namer has to repair, or that collide once it has.
const MALFORMED: &[&str] = &[
    "", "_", "__", "a", "a", "a_", "a_1", "a1", "a__b", "1a", "42", "a b", "a.b", "S<T,U>", "é",
    "θ2", "名前", "🦀", "u00e9",
];

impl Smith<'_> {
    /// `stem` and `index`, unless the case has hostile names.
    pub fn name(&self, dice: &mut Dice, stem: &str, index: usize) -> Option<String> {
        let dice = &mut dice.fork();
        if !self.has(Feature::HostileNames) || dice.percent(35) {
            return Some(format!("{stem}{index}"));
        }
        let fenced =
            FENCED.map(|(weight, fence, list)| (if self.fenced(fence) { 0 } else { weight }, list));
        let lists = [(32, KEYWORDS), (20, GENERATED)].into_iter().chain(fenced);
        match dice.below(10) {
            0 => None,
            1 | 2 => Some(dice.pick(MALFORMED).to_owned()),
            _ => dice.weighted(lists).map(|list| word(dice, list).to_owned()),
        }
    }
}

/// The word at a drawn position in `list`, which is found without reading the rest.
fn word<'a>(dice: &mut Dice, list: &'a str) -> &'a str {
    let rest = &list[dice.below(list.len() as u32) as usize..];
    let next = rest.split_once(' ').map_or(list, |(_, next)| next);
    next.split_once(' ').map_or(next, |(word, _)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_list_of_words_holds_an_empty_one() {
        for list in FENCED.map(|(.., list)| list).into_iter().chain([KEYWORDS, GENERATED]) {
            assert!(list.split(' ').all(|word| !word.is_empty()), "{list}");
        }
    }
}
