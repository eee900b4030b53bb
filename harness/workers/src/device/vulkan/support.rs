//! The written list of what in a SPIR-V module a Vulkan device may lack.

use std::collections::{HashMap, HashSet};

use naga_parity_protocol::Failure;
use spirv::{Capability, Op, StorageClass};
use wgpu::{DownlevelFlags, Features};

use super::driver::Facts;
use crate::backend::skip;
use crate::device::limits;
use crate::spirv_binary::{instructions, version};

/// The most bytes of private and function variables. No API states a limit, and software devices
/// keep a copy for each lane on a thread's stack.
const INVOCATION_MEMORY: u64 = 256 << 10;

/// The most bytes that lavapipe is asked to move in whole arrays, to and from buffers and workgroup
/// memory. It compiles a loop for each scalar, in quadratic time: twice this takes over 10 s.
const LAVAPIPE_BULK: u64 = 6 << 10;
/// A smaller value is no more than a matrix or a short struct.
const BULKY: u64 = 256;

/// What a device was opened with.
pub struct Support {
    pub features: Features,
    pub downlevel: DownlevelFlags,
    pub workgroup_memory: u32,
    pub driver: Facts,
    pub is_lavapipe: bool,
}

impl Support {
    pub fn check(&self, module: &[u32]) -> Result<(), Failure> {
        let newest = match self.driver.minor_version {
            0 => (1, 0),
            1 => (1, 3),
            2 => (1, 5),
            _ => (1, 6),
        };
        limits::within("the SPIR-V version", version(module), newest)?;
        let mut sizes = Sizes::default();
        let (mut shared, mut private) = (0u64, 0u64);
        for instruction in instructions(module) {
            match instruction.parts() {
                (Op::Capability, &[number]) => self.check_capability(number)?,
                (Op::Variable, [pointer, _, class, initializer @ ..]) => {
                    match StorageClass::from_u32(*class) {
                        Some(StorageClass::Workgroup) => {
                            if !initializer.is_empty() && !self.driver.zeroes_workgroup_memory {
                                return skip("the device does not zero workgroup memory itself");
                            }
                            shared = shared.saturating_add(sizes.of(*pointer));
                        }
                        Some(StorageClass::Private | StorageClass::Function) => {
                            private = private.saturating_add(sizes.of(*pointer));
                        }
                        Some(StorageClass::Input | StorageClass::Output)
                            if sizes.is_narrow(*pointer) && !self.driver.narrow_varyings =>
                        {
                            return skip("the device passes no 16-bit values between stages");
                        }
                        _ => {}
                    }
                }
                (op, operands) => sizes.note(op, operands),
            }
        }
        limits::within("workgroup memory", shared, self.workgroup_memory.into())?;
        limits::within("private memory", private, INVOCATION_MEMORY)?;
        if self.is_lavapipe && bulk_moved(module, &sizes) > LAVAPIPE_BULK {
            return skip("lavapipe takes too long to compile copies of large arrays");
        }
        Ok(())
    }

    fn check_capability(&self, number: u32) -> Result<(), Failure> {
        match Capability::from_u32(number) {
            Some(capability) if self.allows(capability) => Ok(()),
            Some(capability) => skip(format!("the device is opened without {capability:?}")),
            None => skip("the module declares an unknown capability"),
        }
    }

    /// Follows what wgpu-hal enables in `vulkan/adapter.rs`.
    fn allows(&self, capability: Capability) -> bool {
        use Capability::*;
        let any_of = |features| self.features.intersects(features);
        match capability {
            Shader
            | Matrix
            | Sampled1D
            | Image1D
            | ImageQuery
            | DerivativeControl
            | StorageImageExtendedFormats => true,
            SampledCubeArray => self.downlevel.contains(DownlevelFlags::CUBE_ARRAY_TEXTURES),
            SampleRateShading => self.downlevel.contains(DownlevelFlags::MULTISAMPLED_SHADING),
            ClipDistance => any_of(Features::CLIP_DISTANCES),
            Geometry => any_of(Features::PRIMITIVE_INDEX),
            Float16 => any_of(Features::SHADER_F16),
            Float64 => any_of(Features::SHADER_F64),
            Int8 => self.driver.int8,
            Int16 => any_of(Features::SHADER_I16),
            Int64 => any_of(Features::SHADER_INT64),
            // naga declares the last with any 16-bit type, though a compute stage cannot use it.
            StorageBuffer16BitAccess
            | UniformAndStorageBuffer16BitAccess
            | StorageInputOutput16 => any_of(Features::SHADER_F16 | Features::SHADER_I16),
            Int64Atomics => any_of(Features::SHADER_INT64_ATOMIC_ALL_OPS),
            Int64ImageEXT => any_of(Features::TEXTURE_INT64_ATOMIC),
            AtomicFloat32AddEXT => any_of(Features::SHADER_FLOAT32_ATOMIC),
            StorageImageWriteWithoutFormat => any_of(Features::BGRA8UNORM_STORAGE),
            DotProduct
            | DotProductInputAll
            | DotProductInput4x8Bit
            | DotProductInput4x8BitPacked => self.driver.dot_product,
            GroupNonUniform
            | GroupNonUniformVote
            | GroupNonUniformArithmetic
            | GroupNonUniformBallot
            | GroupNonUniformShuffle
            | GroupNonUniformShuffleRelative
            | GroupNonUniformQuad => any_of(Features::SUBGROUP),
            _ => false,
        }
    }
}

/// The bytes in all loads and stores of bulky values, except of those that one invocation owns.
fn bulk_moved(module: &[u32], sizes: &Sizes) -> u64 {
    let owned = [StorageClass::Private as u32, StorageClass::Function as u32];
    // Pointer types and pointers, each with the size of what it points to.
    let mut bulky = HashMap::new();
    let mut moved = 0u64;
    for instruction in instructions(module) {
        match instruction.parts() {
            (Op::TypePointer, &[id, class, _]) if !owned.contains(&class) => {
                bulky.extend(Some((id, sizes.of(id))).filter(|&(_, size)| size > BULKY));
            }
            (Op::Variable | Op::AccessChain, [ty, id, ..]) => {
                bulky.extend(bulky.get(ty).copied().map(|size| (*id, size)));
            }
            (Op::Load, [_, _, pointer, ..]) | (Op::Store, [pointer, ..]) => {
                moved = moved.saturating_add(bulky.get(pointer).copied().unwrap_or(0));
            }
            _ => {}
        }
    }
    moved
}

/// By id: the bytes of a type without padding (for a pointer, its pointee's), or a constant's value.
#[derive(Default)]
struct Sizes {
    of: HashMap<u32, u64>,
    /// The 16-bit scalars, their vectors, and pointers to either.
    narrow: HashSet<u32>,
}

impl Sizes {
    fn of(&self, id: u32) -> u64 {
        self.of.get(&id).copied().unwrap_or(0)
    }

    fn is_narrow(&self, id: u32) -> bool {
        self.narrow.contains(&id)
    }

    fn note(&mut self, op: Op, operands: &[u32]) {
        match (op, operands) {
            (Op::TypeInt | Op::TypeFloat, &[id, 16, ..]) => _ = self.narrow.insert(id),
            (Op::TypeVector, &[id, part, _]) | (Op::TypePointer, &[id, _, part])
                if self.is_narrow(part) =>
            {
                self.narrow.insert(id);
            }
            _ => {}
        }
        let (id, size) = match (op, operands) {
            (Op::Constant, &[_, id, value]) => (id, value.into()),
            (Op::TypeBool, &[id]) => (id, 4),
            (Op::TypeInt | Op::TypeFloat, &[id, bits, ..]) => (id, u64::from(bits / 8)),
            (Op::TypeVector | Op::TypeMatrix, &[id, part, count]) => {
                (id, self.of(part).saturating_mul(count.into()))
            }
            (Op::TypeArray, &[id, part, count]) => {
                (id, self.of(part).saturating_mul(self.of(count)))
            }
            (Op::TypeStruct, [id, members @ ..]) => {
                (*id, members.iter().map(|&member| self.of(member)).fold(0, u64::saturating_add))
            }
            (Op::TypePointer, &[id, _, pointee]) => (id, self.of(pointee)),
            _ => return,
        };
        self.of.insert(id, size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spirv_binary::{push, version_word};

    fn reason(version: (u8, u8), body: &[(Op, &[u32])]) -> Option<String> {
        let support = Support {
            features: Features::SHADER_INT64,
            downlevel: DownlevelFlags::empty(),
            workgroup_memory: 1024,
            driver: Facts { minor_version: 1, ..Facts::default() },
            is_lavapipe: true,
        };
        let mut module = vec![spirv::MAGIC_NUMBER, version_word(version), 0, 99, 0];
        body.iter().for_each(|(op, operands)| push(&mut module, *op, operands));
        support.check(&module).err().map(|failure| failure.to_string())
    }

    #[test]
    fn versions_and_capabilities_that_the_device_lacks_are_skipped() {
        let declare = |capability| reason((1, 3), &[(Op::Capability, &[capability as u32])]);
        assert_eq!(declare(Capability::Int64), None);
        assert!(declare(Capability::Float64).unwrap().ends_with("without Float64"));
        assert!(reason((1, 4), &[]).unwrap().ends_with("the SPIR-V version"));
    }

    #[test]
    fn lavapipe_is_spared_copies_of_large_arrays_in_buffers() {
        let load_array = |length, class: StorageClass| {
            let body: [(Op, &[u32]); 6] = [
                (Op::TypeInt, &[1, 32, 0]),
                (Op::Constant, &[1, 2, length]),
                (Op::TypeArray, &[3, 1, 2]),
                (Op::TypePointer, &[4, class as u32, 3]),
                (Op::Variable, &[4, 5, class as u32]),
                (Op::Load, &[3, 6, 5]),
            ];
            reason((1, 0), &body)
        };
        assert_eq!(load_array(1536, StorageClass::StorageBuffer), None);
        assert_eq!(load_array(1537, StorageClass::Private), None);
        assert!(load_array(1537, StorageClass::StorageBuffer).unwrap().contains("large arrays"));
    }

    #[test]
    fn workgroup_memory_is_measured_and_needs_the_feature_for_an_initializer() {
        let workgroup = StorageClass::Workgroup as u32;
        let with_array = |length, initializer: &[u32]| {
            let body: [(Op, &[u32]); 6] = [
                (Op::TypeInt, &[1, 32, 0]),
                (Op::TypeVector, &[2, 1, 4]),
                (Op::Constant, &[1, 3, length]),
                (Op::TypeArray, &[4, 2, 3]),
                (Op::TypePointer, &[5, workgroup, 4]),
                (Op::Variable, &[&[5, 6, workgroup], initializer].concat()),
            ];
            reason((1, 0), &body)
        };
        assert_eq!(with_array(64, &[]), None);
        assert!(with_array(65, &[]).unwrap().ends_with("limit on workgroup memory"));
        assert!(with_array(64, &[7]).unwrap().contains("does not zero"));
    }
}
