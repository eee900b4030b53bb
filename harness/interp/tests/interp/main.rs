//! What the interpreter leaves open, and what it refuses. The values that it must give are in the
//! conformance suite.

mod draws;
mod floats;
mod limits;
mod sharing;
mod textures;
mod uncertainty;

use naga::ResourceBinding;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga_interp::{Dispatch, Error, Hazard, Options, Outcome, Resource};

const fn binding(binding: u32) -> ResourceBinding {
    ResourceBinding { group: 0, binding }
}

/// A shader around `body`, which has `src`, `out`, its `lane` and its `group`.
struct Shader<'a> {
    declarations: &'a str,
    body: &'a str,
    /// The type of the elements of `src` and `out`.
    element: &'a str,
    invocations: u32,
    workgroups: u32,
    src: &'a [u32],
    /// Bound from binding 2 on.
    resources: &'a [Resource<'a>],
    options: Options,
}

impl<'a> Shader<'a> {
    fn new(body: &'a str) -> Self {
        Self {
            declarations: "",
            body,
            element: "u32",
            invocations: 1,
            workgroups: 1,
            src: &[0, 1, 2, 3],
            resources: &[],
            options: Options::default(),
        }
    }

    fn try_run(&self) -> Result<Outcome, Error> {
        let Self { declarations, body, element, invocations, .. } = self;
        let source = format!(
            "{declarations}
            @group(0) @binding(0) var<storage> src: array<{element}>;
            @group(0) @binding(1) var<storage, read_write> out: array<{element}>;
            @compute @workgroup_size({invocations})
            fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {{
                {body}
            }}"
        );
        let module = naga::front::wgsl::parse_str(&source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
        let info = validator.validate(&module).unwrap();
        let src: Vec<u8> = self.src.iter().flat_map(|word| word.to_le_bytes()).collect();
        let buffers = [Resource::Buffer(&src), Resource::Buffer(&[0; 32])];
        let mut dispatch = Dispatch::new("main");
        dispatch.workgroups[0] = self.workgroups;
        dispatch.resources =
            (0..).map(binding).zip(buffers.iter().chain(self.resources).copied()).collect();
        naga_interp::run(&module, &info, &dispatch, &self.options)
    }

    /// Checks what `out` starts with, and every hazard.
    #[track_caller]
    fn gives(&self, values: &[&str], hazards: &[Hazard]) -> Outcome {
        let outcome = self.try_run().unwrap();
        let fields = &outcome.outputs[&binding(1)].fields()[..values.len()];
        assert_eq!(fields.iter().map(|field| field.show_accepted()).collect::<Vec<_>>(), values);
        assert_eq!(outcome.hazards.iter().cloned().collect::<Vec<_>>(), hazards);
        outcome
    }
}

const OPEN: &str = "anything";
