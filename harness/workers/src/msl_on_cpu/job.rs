//! A dispatch as the runner reads it (`runner/main.cpp`, `runner/runner.h`), and its results.

use naga::{ImageDimension, ResourceBinding, StorageFormat};
use naga_case::{Address, Compare, Dispatch, Draw, Resource, Sampler, Texture};
use naga_parity_protocol::layout::{Binding, Kind};
use naga_parity_protocol::{Failure, Layout, Outputs};

use super::errors::own_fault;
use crate::resources;

/// The words of the runner's `TextureState`, which is larger than its `SamplerState`.
const STATE_WORDS: usize = 12;
/// Where the number of resources stands: after the sizes of the grid and of a threadgroup.
const COUNT_WORD: usize = 6;
/// Vertex buffers are bound downwards from here.
const LAST_SLOT: u32 = 30;
// Slots that no shader names, from `header/stages.h`.
const INPUT_RECORDS: u32 = 1000;
const HELPERS_COPY: u32 = 2000;

pub const RECORDS: ResourceBinding = ResourceBinding { group: u32::MAX, binding: u32::MAX };

enum Table {
    Buffers,
    Textures,
    Samplers,
}

enum Encoding {
    Unorm,
    Snorm,
    Uint,
    Sint,
    Float,
}

pub struct RunnerInput {
    bytes: Vec<u8>,
    resources: u32,
    /// The writable resources and their lengths, in the order in which they come back.
    writable: Vec<(ResourceBinding, usize)>,
}

impl RunnerInput {
    /// `grid` is the number of threadgroups, and their size.
    pub fn new(
        grid: [[u32; 3]; 2],
        layout: &Layout,
        dispatch: &Dispatch,
        draw: Option<&Draw>,
    ) -> Result<Self, Failure> {
        let mut job = Self { bytes: Vec::new(), resources: 0, writable: Vec::new() };
        job.words(grid.as_flattened());
        job.words(&[0]);
        for binding in &layout.bindings {
            let resource = dispatch.resources.get(&binding.at);
            let resource = resource.ok_or_else(|| own_fault("the dispatch lacks a resource"))?;
            let output = resources::is_writable(binding.kind).then_some(binding.at);
            job.bind(binding, binding.metal, output, resource);
            if draw.is_some() && output.is_some() {
                job.bind(binding, binding.metal + HELPERS_COPY, None, resource);
            }
        }
        for (buffer, slot) in draw.iter().flat_map(|it| &it.buffers).zip((0..=LAST_SLOT).rev()) {
            job.resource(Table::Buffers, slot, None, &[], &buffer.bytes);
        }
        if let Some(slot) = layout.metal.immediates {
            job.resource(Table::Buffers, slot, None, &[], &dispatch.immediates);
        }
        let sizes = resources::metal_sizes(layout, dispatch, draw);
        job.resource(Table::Buffers, layout.metal.sizes_buffer, None, &[], &sizes);
        Ok(job)
    }

    /// Adds the inputs of a stage's invocations, and room for their outputs, which come back at [`RECORDS`].
    pub fn add_records(&mut self, inputs: &[u32], outputs: usize) {
        self.resource(Table::Buffers, INPUT_RECORDS, None, &[], bytemuck::cast_slice(inputs));
        self.resource(Table::Buffers, INPUT_RECORDS + 1, Some(RECORDS), &[], &vec![0; 4 * outputs]);
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Splits what the runner printed.
    pub fn outputs(&self, mut printed: &[u8]) -> Result<Outputs, Failure> {
        let next = |&(at, length)| Some((at, printed.split_off(..length)?.to_vec()));
        let outputs: Option<Outputs> = self.writable.iter().map(next).collect();
        outputs.ok_or_else(|| own_fault("the stand-in's runner gave too few bytes"))
    }

    fn bind(
        &mut self,
        binding: &Binding,
        slot: u32,
        output: Option<ResourceBinding>,
        resource: &Resource,
    ) {
        match resource {
            Resource::Buffer(bytes) => self.resource(Table::Buffers, slot, output, &[], bytes),
            Resource::Texture(texture) => {
                let is_volume =
                    matches!(binding.kind, Kind::Texture { dim: ImageDimension::D3, .. });
                let state = texture_state(texture, is_volume);
                self.resource(Table::Textures, slot, output, &state, &texture.texels);
            }
            Resource::Sampler(sampler) => {
                self.resource(Table::Samplers, slot, None, &sampler_state(*sampler), &[]);
            }
        }
    }

    fn resource(
        &mut self,
        table: Table,
        slot: u32,
        output: Option<ResourceBinding>,
        state: &[u32],
        bytes: &[u8],
    ) {
        self.words(&[table as u32, slot, output.is_some().into(), bytes.len() as u32]);
        self.words(state);
        self.words(&[0; STATE_WORDS][state.len()..]);
        self.bytes.extend(bytes);
        self.resources += 1;
        self.bytes[4 * COUNT_WORD..][..4].copy_from_slice(&self.resources.to_ne_bytes());
        self.writable.extend(output.map(|at| (at, bytes.len())));
    }

    fn words(&mut self, words: &[u32]) {
        self.bytes.extend(bytemuck::cast_slice::<_, u8>(words));
    }
}

fn sampler_state(sampler: Sampler) -> [u32; 3] {
    let address = match sampler.address {
        Address::ClampToEdge => 0,
        Address::Repeat => 1,
        Address::MirrorRepeat => 2,
    };
    let compare = match sampler.compare {
        None => 0,
        Some(Compare::Less) => 1,
        Some(Compare::GreaterEqual) => 2,
    };
    [sampler.linear.into(), address, compare]
}

fn texture_state(texture: &Texture, is_volume: bool) -> [u32; STATE_WORDS] {
    let &Texture { format, size: [width, height, depth], levels, samples, .. } = texture;
    let (encoding, [r, g, b, a]) = (encoding(format) as u32, channel_bits(format));
    let is_bgra = format == StorageFormat::Bgra8Unorm;
    [width, height, depth, levels, samples, is_volume.into(), encoding, r, g, b, a, is_bgra.into()]
}

fn encoding(format: StorageFormat) -> Encoding {
    use StorageFormat::*;
    match format {
        R8Unorm | Rg8Unorm | Rgba8Unorm | Bgra8Unorm | Rgb10a2Unorm => Encoding::Unorm,
        R16Unorm | Rg16Unorm | Rgba16Unorm => Encoding::Unorm,
        R8Snorm | Rg8Snorm | Rgba8Snorm | R16Snorm | Rg16Snorm | Rgba16Snorm => Encoding::Snorm,
        _ => match naga::Scalar::from(format).kind {
            naga::ScalarKind::Uint => Encoding::Uint,
            naga::ScalarKind::Sint => Encoding::Sint,
            _ => Encoding::Float,
        },
    }
}

fn channel_bits(format: StorageFormat) -> [u32; 4] {
    use StorageFormat::*;
    match format {
        R8Unorm | R8Snorm | R8Uint | R8Sint => [8, 0, 0, 0],
        Rg8Unorm | Rg8Snorm | Rg8Uint | Rg8Sint => [8, 8, 0, 0],
        Rgba8Unorm | Rgba8Snorm | Rgba8Uint | Rgba8Sint | Bgra8Unorm => [8; 4],
        R16Unorm | R16Snorm | R16Uint | R16Sint | R16Float => [16, 0, 0, 0],
        Rg16Unorm | Rg16Snorm | Rg16Uint | Rg16Sint | Rg16Float => [16, 16, 0, 0],
        Rgba16Unorm | Rgba16Snorm | Rgba16Uint | Rgba16Sint | Rgba16Float => [16; 4],
        R32Uint | R32Sint | R32Float => [32, 0, 0, 0],
        Rg32Uint | Rg32Sint | Rg32Float => [32, 32, 0, 0],
        Rgba32Uint | Rgba32Sint | Rgba32Float => [32; 4],
        R64Uint => [64, 0, 0, 0],
        Rgb10a2Uint | Rgb10a2Unorm => [10, 10, 10, 2],
        Rg11b10Ufloat => [11, 11, 10, 0],
    }
}
