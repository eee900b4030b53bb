//! Finds the adapters of one API, names them, and picks one.

use naga_parity_protocol::{Tool, Unavailable};
use wgpu::{AdapterInfo, Backend, DeviceType};

/// Software adapters, the best first: part of what each calls itself, and what people call it.
const SOFTWARE: [(&str, &str); 3] = [
    ("llvmpipe", "lavapipe"),
    ("SwiftShader", "SwiftShader"),
    ("Microsoft Basic Render Driver", "WARP"),
];

/// Fails where this build of wgpu lacks the API, before any tool is started for it.
pub fn require(backend: Backend) -> Result<(), Unavailable> {
    if wgpu::Instance::enabled_backend_features().contains(backend.into()) {
        return Ok(());
    }
    let (api, systems, _) = describe(backend);
    let remedy = format!("run this check on {systems}");
    Err(Unavailable { reason: format!("this system has no {api}"), remedy })
}

pub fn choose(
    backend: Backend,
    wanted: Option<&str>,
    backend_options: wgpu::BackendOptions,
) -> Result<(wgpu::Adapter, Tool), Unavailable> {
    require(backend)?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: backend.into(),
        // This build has debug assertions, which by default turn on every debug layer.
        flags: wgpu::InstanceFlags::empty(),
        backend_options,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let mut adapters = pollster::block_on(instance.enumerate_adapters(backend.into()));
    adapters.sort_by_cached_key(|adapter| {
        let info = adapter.get_info();
        rank(info.device_type, &info.name)
    });
    let full_names: Vec<_> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
    let names = short_names(&full_names);
    let Some(index) = pick(wanted, &names, &full_names) else {
        let (api, _, remedy) = describe(backend);
        return Err(match wanted {
            Some(wanted) if !names.is_empty() => Unavailable {
                reason: format!("no {api} adapter matches `{wanted}`"),
                remedy: format!("give --adapter one of: {}", names.join(", ")),
            },
            _ => Unavailable { reason: format!("no {api} adapter"), remedy: remedy.into() },
        });
    };
    let adapter = adapters.swap_remove(index);
    let AdapterInfo { name, driver, driver_info, .. } = adapter.get_info();
    let version = format!("{name}, {driver} {driver_info}").trim_end_matches([',', ' ']).to_owned();
    Ok((adapter, Tool { name: names[index].clone(), version, adapters: names }))
}

/// An API's name, the systems that have it, and how to get an adapter there.
fn describe(backend: Backend) -> (&'static str, &'static str, &'static str) {
    match backend {
        Backend::Dx12 => ("DX12", "Windows", "install a GPU driver, or WARP, with shader model 6"),
        Backend::Metal => ("Metal", "macOS", "use a Mac that has a Metal GPU"),
        _ if cfg!(windows) => ("Vulkan", "Linux or Windows", "install a GPU driver"),
        _ => (
            "Vulkan",
            "Linux or Windows",
            "install a driver, such as lavapipe: `sudo apt-get install mesa-vulkan-drivers`",
        ),
    }
}

fn software(name: &str) -> Option<usize> {
    SOFTWARE.iter().position(|(part, _)| name.contains(part))
}

/// The least is the best.
fn rank(kind: DeviceType, name: &str) -> (u8, usize) {
    match (software(name), kind) {
        (Some(place), _) => (4, place),
        (None, DeviceType::DiscreteGpu) => (0, 0),
        (None, DeviceType::IntegratedGpu) => (1, 0),
        (None, DeviceType::VirtualGpu) => (2, 0),
        (None, DeviceType::Other) => (3, 0),
        (None, DeviceType::Cpu) => (5, 0),
    }
}

/// One name for each adapter, no two the same.
fn short_names(full_names: &[String]) -> Vec<String> {
    let plain: Vec<_> =
        full_names.iter().map(|name| software(name).map_or(&**name, |i| SOFTWARE[i].1)).collect();
    let numbered = |(index, name): (usize, &&str)| match plain[..index]
        .iter()
        .filter(|earlier| *earlier == name)
        .count()
    {
        0 => name.to_string(),
        earlier => format!("{name} #{}", earlier + 1),
    };
    plain.iter().enumerate().map(numbered).collect()
}

/// The adapter whose short name is `wanted`, else the best with `wanted` in either of its names.
fn pick(wanted: Option<&str>, names: &[String], full_names: &[String]) -> Option<usize> {
    let wanted = wanted.unwrap_or_default().to_lowercase();
    let holds = |name: &String| name.to_lowercase().contains(&wanted);
    let exact = names.iter().position(|name| name.to_lowercase() == wanted);
    exact.or_else(|| (0..names.len()).find(|&i| holds(&names[i]) || holds(&full_names[i])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_comes_before_lavapipe_and_lavapipe_before_swiftshader() {
        let ranks = [
            rank(DeviceType::DiscreteGpu, "NVIDIA H100"),
            rank(DeviceType::IntegratedGpu, "Intel(R) UHD Graphics"),
            rank(DeviceType::Cpu, "llvmpipe (LLVM 15.0.6, 256 bits)"),
            rank(DeviceType::Cpu, "SwiftShader Device (Subzero)"),
        ];
        assert!(ranks.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn adapters_are_picked_by_part_of_either_name_in_any_letter_case() {
        let full = ["Radeon Pro", "Radeon", "Radeon", "llvmpipe (LLVM 15)"].map(String::from);
        let names = short_names(&full);
        assert_eq!(names, ["Radeon Pro", "Radeon", "Radeon #2", "lavapipe"]);
        let picked = ["rad", "RADEON", "radeon #2", "LavaPipe", "llvm", "warp"]
            .map(|wanted| pick(Some(wanted), &names, &full));
        assert_eq!(picked, [Some(0), Some(1), Some(2), Some(3), Some(3), None]);
        assert_eq!((pick(None, &names, &full), pick(None, &[], &[])), (Some(0), None));
    }
}
