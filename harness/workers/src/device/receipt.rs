//! Proof that a device did the work that it was given.
//!
//! hal reports a Metal command buffer that failed as complete, so the results would read as wrong
//! ones. It puts the upload, the pass and the download in separate command buffers. The receipt is
//! a word that goes through all three: a kernel inverts it after the case's own, in the same pass.

use naga_parity_protocol::Failure;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::errors;

const SENT: u32 = 0x1234_5678;

/// The layout of a kernel that inverts the first word of its one storage buffer.
pub fn layout(device: &wgpu::Device) -> wgpu::PipelineLayout {
    let ty = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Storage { read_only: false },
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let visibility = wgpu::ShaderStages::COMPUTE;
    let entries = &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }];
    let group =
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &[Some(&group)],
        immediate_size: 0,
    })
}

pub struct Receipt {
    word: wgpu::Buffer,
    copy: wgpu::Buffer,
}

impl Receipt {
    /// Ends `pass` with `kernel`.
    pub fn sign(
        device: &wgpu::Device,
        kernel: &wgpu::ComputePipeline,
        pass: &mut wgpu::ComputePass,
    ) -> Self {
        let buffer = |usage| {
            let contents = &SENT.to_le_bytes();
            let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
            device.create_buffer_init(&descriptor)
        };
        let word = buffer(BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &kernel.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: word.as_entire_binding() }],
        });
        pass.set_pipeline(kernel);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        Self { word, copy: buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST) }
    }

    /// Must follow the copies of the results.
    pub fn download(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.copy_buffer_to_buffer(&self.word, 0, &self.copy, 0, None);
        encoder.map_buffer_on_submit(&self.copy, wgpu::MapMode::Read, .., drop);
    }

    /// The device must have finished.
    pub fn check(self) -> Result<(), Failure> {
        if *self.copy.get_mapped_range(..).map_err(errors::crash)? == (!SENT).to_le_bytes() {
            Ok(())
        } else {
            Err(errors::crash("the device dropped the work and gave no error"))
        }
    }
}

#[cfg(test)]
mod tests {
    use naga::back::spv;
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    use naga_case::{Dispatch, Resource};
    use naga_parity_protocol::Layout;

    use super::super::execution::{Shader, probe_entry_point};
    use super::super::open::Device;
    use super::*;

    fn kernel(body: &str) -> (Vec<u32>, Layout) {
        let text = format!(
            "@group(0) @binding(0) var<storage, read_write> word: u32;
            @compute @workgroup_size(1) fn probe() {{ {body} }}"
        );
        let module = naga::front::wgsl::parse_str(&text).unwrap();
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
        let info = validator.validate(&module).unwrap();
        let words = spv::write_vec(&module, &info, &spv::Options::default(), None).unwrap();
        (words, Layout::new(&module, |_| true, &Default::default()))
    }

    /// A kernel that does nothing stands for a command buffer that was dropped before it.
    #[test]
    fn work_that_did_not_run_to_its_end_is_a_crash_and_no_result() {
        let mut device = Device::open(wgpu::Backend::Vulkan, None, Default::default()).unwrap();
        let (case, layout) = kernel("word += 1u;");
        let at = layout.bindings[0].at;
        let mut dispatch = Dispatch { workgroups: [1; 3], ..Dispatch::default() };
        dispatch.resources.insert(at, Resource::Buffer(vec![6, 0, 0, 0]));
        let mut run_with = |body| {
            device.demand_receipts(Shader::Spirv(&kernel(body).0));
            device.run(Shader::Spirv(&case), &probe_entry_point(), &layout, &dispatch)
        };
        assert_eq!(run_with("word = ~word;").unwrap()[&at], [7, 0, 0, 0]);
        let Err(Failure::Crash { error, .. }) = run_with("") else { panic!("it was missed") };
        assert_eq!(error, "wgpu: the device dropped the work and gave no error");
    }
}
