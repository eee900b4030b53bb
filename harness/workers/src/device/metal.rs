//! MSL on a Metal device.
//!
//! With passthrough, hal binds no sizes of runtime arrays and gives threadgroup arguments no
//! memory. So the sizes become one more buffer, and those arguments become local variables.

use std::sync::LazyLock;

use naga::{ImageClass, ShaderStage};
use naga_case::{Dispatch, Resource};
use naga_parity_protocol::layout::{Binding, Kind};
use naga_parity_protocol::{Answer, Code, EntryPoint, Failure, Layout, Request, Tool, Unavailable};
use regex::Regex;
use wgpu::Features;

use super::execution::{Execution, Shader};
use super::limits;
use super::open::Device;
use super::source_features::{Lacking, Need};
use crate::backend::{Backend, Started, skip};
use crate::{apple, resources};

/// The language versions that hal may compile with, the newest first.
const VERSIONS: [(u8, u8); 9] =
    [(4, 0), (3, 2), (3, 1), (3, 0), (2, 4), (2, 3), (2, 2), (2, 1), (2, 0)];

const NEEDS: [Need; 4] = [
    (Features::SHADER_INT64, "64-bit integers", r"u?long[2-4]?"),
    (Features::SHADER_INT64_ATOMIC_MIN_MAX, "64-bit atomics", r"atomic_u?long"),
    (Features::SHADER_FLOAT32_ATOMIC, "float atomics", r"atomic_float"),
    (Features::SUBGROUP, "subgroups", r"metal::(?:simd|quad)_\w+"),
];

const RECEIPT: &str = "kernel void probe(device unsigned& word [[buffer(0)]]) { word = ~word; }";

struct Metal {
    device: Device,
    newest_version: (u8, u8),
    lacking: Lacking,
}

pub fn start(adapter: Option<&str>) -> Started {
    let mut device = Device::open(wgpu::Backend::Metal, adapter, wgpu::BackendOptions::default())?;
    device.demand_receipts(Shader::Msl(RECEIPT));
    // hal compiles with the newest version that the system has, and does not tell which.
    let newest_version = VERSIONS.into_iter().find(|(major, minor)| {
        let test = format!("#if __METAL_VERSION__ < {major}{minor}0\n#error older\n#endif");
        device.accepts_probe(Shader::Msl(&format!("{test}\nkernel void probe() {{}}")))
    });
    let newest_version = newest_version.ok_or_else(|| Unavailable {
        reason: format!("{} runs no Metal 2 kernel", device.tool.name),
        remedy: "update macOS".into(),
    })?;
    let lacking = Lacking::new(&NEEDS, device.device.features());
    Ok(Box::new(Metal { device, newest_version, lacking }))
}

impl Backend for Metal {
    fn tool(&self) -> Tool {
        let (major, minor) = self.newest_version;
        let version = format!("{}, MSL {major}.{minor}", self.device.tool.version);
        Tool { version, ..self.device.tool.clone() }
    }

    fn handle(&mut self, request: Request) -> Result<Answer, Failure> {
        let of_fragment = match &request {
            Request::Draw(call) => {
                Some(resources::metal_sizes(&call.stages[1].layout, &call.dispatch, None))
            }
            _ => None,
        };
        let mut work = Execution::try_from(request)?;
        check_depth(&self.device.tool.name, &work.layout)?;
        let sources = work.stages.iter().map(|(code, entry)| self.admit(code, entry));
        let mut sources: Vec<_> = sources.collect::<Result<_, _>>()?;
        let Execution { layout, dispatch, draw, .. } = &mut work;
        let sizes = resources::metal_sizes(layout, dispatch, draw.as_ref().map(|it| &it.0));
        add_sizes_buffer(layout, dispatch, sizes);
        // Each stage lists its own buffers, so the fragment stage's sizes move to the next slot.
        if let Some(sizes) = of_fragment {
            let argument = |slot: u32| format!("_buffer_sizes [[buffer({slot})]]");
            let (told, next) = (layout.metal.sizes_buffer, layout.metal.sizes_buffer + 1);
            sources[1] = sources[1].replace(&argument(told), &argument(next));
            layout.metal.sizes_buffer = next;
            add_sizes_buffer(layout, dispatch, sizes);
        }
        let shaders: Vec<_> = sources.iter().map(|source| Shader::Msl(source)).collect();
        self.device.execute(&shaders, &work).map(Answer::Outputs).map_err(classify)
    }
}

impl Metal {
    /// The source to give to the device, if that can run it.
    fn admit(&self, code: &Code, entry: &EntryPoint) -> Result<String, Failure> {
        let Code::Msl { source, version } = code else {
            return skip("Metal takes only MSL");
        };
        limits::within("the MSL version", apple::version(source, *version), self.newest_version)?;
        self.lacking.check(source)?;
        if entry.stage != ShaderStage::Compute {
            return Ok(source.clone());
        }
        with_threadgroup_locals(source, &entry.name)
            .map_or_else(|| skip("the kernel's arguments are not laid out as naga writes them"), Ok)
    }
}

/// hal offers `Depth16Unorm` on every Mac, but a virtual GPU may abort on it:
/// <https://github.com/gfx-rs/wgpu/issues/5016>. hal too knows such a GPU by its name.
fn check_depth(adapter: &str, layout: &Layout) -> Result<(), Failure> {
    let is_depth =
        |it: &Binding| matches!(it.kind, Kind::Texture { class: ImageClass::Depth { .. }, .. });
    if adapter.to_lowercase().contains("virtual") && layout.bindings.iter().any(is_depth) {
        return skip("a virtual GPU may lack 16-bit depth textures");
    }
    Ok(())
}

/// Turns each `threadgroup T& name` argument of a kernel into a variable at the top of its body.
/// naga writes one argument on each line, so every later line keeps its number.
fn with_threadgroup_locals(source: &str, kernel: &str) -> Option<String> {
    let opening = format!("kernel void {kernel}(\n");
    let (before, rest) = source.split_once(&opening)?;
    let (list, body) = rest.split_once(") {\n").filter(|(list, _)| !list.contains('{'))?;
    let (mut arguments, mut locals) = (String::new(), String::new());
    for argument in list.lines().map(|line| line.trim_start_matches([',', ' '])) {
        match argument.strip_prefix("threadgroup ").and_then(|rest| rest.split_once("& ")) {
            Some((ty, name)) => locals += &format!("    threadgroup {ty} {name};\n"),
            None if arguments.is_empty() => arguments += &format!("  {argument}\n"),
            None => arguments += &format!(", {argument}\n"),
        }
    }
    Some(format!("{before}{opening}{arguments}) {{\n{locals}{body}"))
}

/// Binds the byte length of each runtime-sized buffer after every other binding, which gives it
/// the slot that naga was told. Metal ignores binding numbers, so its own need only be free.
fn add_sizes_buffer(layout: &mut Layout, dispatch: &mut Dispatch, mut sizes: Vec<u8>) {
    sizes.resize(sizes.len().max(4), 0);
    let uniform =
        resources::extra_uniform(layout, layout.bindings.last().map_or(0, |last| last.at.group));
    dispatch.resources.insert(uniform.at, Resource::Buffer(sizes));
    layout.bindings.push(Binding { metal: layout.metal.sizes_buffer, ..uniform });
}

/// Tells compile errors and Metal's own limits from other failures. wgpu logs the former as the
/// debug form of an `NSError`, where a line may end in a written `\n`.
fn classify(failure: Failure) -> Failure {
    static ERROR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#":\d+:\d+: (?:fatal )?error: ((?:[^\n\\"]|\\[\\"'])+)"#)
            .expect("a valid pattern")
    });
    let Failure::Crash { error, log } = failure else { return failure };
    if let Some(first) = ERROR.captures(&log).map(|found| found[1].replace('\\', "")) {
        apple::refusal(first, log)
    } else if ["exceeds the maximum", "exceeds available stack"].iter().any(|e| error.contains(e)) {
        Failure::ToolLimit { error, log }
    } else {
        Failure::Crash { error, log }
    }
}

#[cfg(test)]
mod tests {
    use naga::back::msl;
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    const SHADER: &str = "
        var<workgroup> tile: array<u32, 4>;
        @group(1) @binding(0) var<storage, read_write> out: array<u32>;
        @group(0) @binding(3) var<storage> unused: array<u32>;
        var<workgroup> count: atomic<u32>;
        fn f() -> u32 { return tile[1]; }
        @compute @workgroup_size(2) fn main() { out[0] = f() + atomicAdd(&count, 1u); }";

    #[test]
    fn threadgroup_arguments_of_the_kernel_become_locals() {
        let module = naga::front::wgsl::parse_str(SHADER).unwrap();
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
        let info = validator.validate(&module).unwrap();
        let options =
            msl::Options { zero_initialize_workgroup_memory: false, ..Default::default() };
        let (source, _) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        assert!(source.contains("main_(\n  threadgroup "), "{source}");

        let rewritten = with_threadgroup_locals(&source, "main_").unwrap();
        let (helpers, kernel) = rewritten.split_once("kernel void main_(\n").unwrap();
        let (arguments, body) = kernel.split_once(") {\n").unwrap();
        assert!(source.starts_with(helpers) && helpers.contains("threadgroup type_1& tile"));
        assert!(arguments.starts_with("  device ") && !arguments.contains("threadgroup"));
        let locals = "    threadgroup type_1 tile;\n    threadgroup metal::atomic_uint count;\n";
        assert!(body.starts_with(locals), "{body}");
        assert_eq!(rewritten.lines().count(), source.lines().count());
        assert_eq!(with_threadgroup_locals(&source, "other"), None);
    }

    #[test]
    fn the_sizes_buffer_comes_last_and_lists_unused_buffers_too() {
        let module = naga::front::wgsl::parse_str(SHADER).unwrap();
        let used = |handle: naga::Handle<_>| handle.index() != 2;
        let mut layout = Layout::new(&module, used, &Default::default());
        let mut dispatch = Dispatch::default();
        dispatch.resources.insert(layout.bindings[0].at, Resource::Buffer(vec![0; 12]));
        let sizes = resources::metal_sizes(&layout, &dispatch, None);
        add_sizes_buffer(&mut layout, &mut dispatch, sizes);

        let [out, sizes] = &layout.bindings[..] else { panic!("{layout:?}") };
        assert_eq!((sizes.at.group, sizes.metal), (out.at.group, out.metal + 1));
        assert_eq!(dispatch.resources[&sizes.at], Resource::Buffer(vec![12, 0, 0, 0, 0, 0, 0, 0]));
    }

    #[test]
    fn the_first_compile_error_is_read_from_the_log_and_a_limit_is_no_finding() {
        let crash = |log: &str| Failure::Crash { error: "wgpu: failed".into(), log: log.into() };
        let logged = |text: &str| {
            format!("Shader error: MSL: NSError {{ code: 3, localizedDescription: {text:?} }}")
        };
        for (text, first) in [
            (
                "program_source:7:5: error: use of 'b'\n b;\nprogram_source:8:1: error: a",
                "use of 'b'",
            ),
            ("/System/metal_texture:9:3: error: failed \"no depth\"\n", "failed \"no depth\""),
        ] {
            let (errors, log) = (vec![first.into()], logged(text));
            assert_eq!(classify(crash(&log)), Failure::Invalid { errors, log });
        }
        let nested = logged("program_source:1:9: fatal error: bracket nesting level exceeded 256");
        assert!(matches!(classify(crash(&nested)), Failure::ToolLimit { .. }));
        assert_eq!(classify(crash("the device was lost")), crash("the device was lost"));
    }

    #[test]
    fn a_virtual_gpu_skips_only_depth_textures() {
        let runs = |adapter, ty| {
            let text = format!("@group(0) @binding(0) var t: {ty};");
            let module = naga::front::wgsl::parse_str(&text).unwrap();
            check_depth(adapter, &Layout::new(&module, |_| true, &Default::default())).is_ok()
        };
        assert!(!runs("Apple Paravirtual device", "texture_depth_multisampled_2d"));
        assert!(runs("Apple Paravirtual device", "texture_2d<f32>"));
        assert!(runs("Apple M2", "texture_depth_2d"));
    }
}
