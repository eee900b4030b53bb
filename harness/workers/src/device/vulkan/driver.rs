//! What must be said to Vulkan drivers, and asked of them, past wgpu.

#![expect(unsafe_code, reason = "wgpu has no safe call for either")]

use std::env;
use std::path::Path;

/// Where browsers keep SwiftShader, which gives a second opinion when a driver is suspected.
const SWIFTSHADER: [&str; 4] = [
    "/usr/lib/chromium/vk_swiftshader_icd.json",
    "/usr/lib/chromium-browser/vk_swiftshader_icd.json",
    "/usr/lib64/chromium-browser/vk_swiftshader_icd.json",
    "/opt/google/chrome/vk_swiftshader_icd.json",
];
const DRIVER_CHOICES: [&str; 3] = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES"];

/// Settings for drivers, unless the user has made them.
const SETTINGS: [(&str, &str); 4] = [
    // No shader comes twice, so the caches of Mesa and NVIDIA would only fill the disk.
    ("MESA_SHADER_CACHE_DISABLE", "true"),
    ("__GL_SHADER_DISK_CACHE", "0"),
    // Dispatches are small, and each job has its own worker.
    ("LP_NUM_THREADS", "0"),
    // A shader runs once, and without the optimiser lavapipe compiles it in half the time.
    ("GALLIVM_PERF", "nopt"),
];

/// The manifest of a browser's SwiftShader, unless the user has chosen the drivers.
pub fn swiftshader() -> Option<&'static str> {
    let is_free = DRIVER_CHOICES.iter().all(|name| env::var_os(name).is_none());
    SWIFTSHADER.into_iter().find(|manifest| is_free && Path::new(manifest).exists())
}

/// Tunes the drivers, and adds SwiftShader to them. Call it before any is loaded.
pub fn prepare_environment() {
    set_unless_set(swiftshader().map(|manifest| ("VK_ADD_DRIVER_FILES", manifest)));
    tune_drivers();
}

pub fn tune_drivers() {
    set_unless_set(SETTINGS);
}

fn set_unless_set(settings: impl IntoIterator<Item = (&'static str, &'static str)>) {
    for (name, value) in settings.into_iter().filter(|(name, _)| env::var_os(name).is_none()) {
        // SAFETY: a worker's other threads only serve pipes, and read the environment through std.
        unsafe { env::set_var(name, value) };
    }
}

/// What wgpu turns on where the adapter has it, and does not tell. The default is Vulkan 1.0.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// The second number of the Vulkan version.
    pub minor_version: u32,
    pub int8: bool,
    pub dot_product: bool,
    /// Stages may pass 16-bit values.
    pub narrow_varyings: bool,
    pub zeroes_workgroup_memory: bool,
}

impl Facts {
    #[cfg(target_vendor = "apple")]
    pub fn of(_: &wgpu::Adapter) -> Self {
        Self::default()
    }

    #[cfg(not(target_vendor = "apple"))]
    pub fn of(adapter: &wgpu::Adapter) -> Self {
        use ash::vk;

        // SAFETY: the adapter is only asked questions.
        let Some(adapter) = (unsafe { adapter.as_hal::<wgpu::hal::api::Vulkan>() }) else {
            return Self::default();
        };
        let (device, instance) =
            (adapter.physical_device_capabilities(), adapter.shared_instance());
        let minor_version = vk::api_version_minor(device.properties().api_version);
        let mut small = vk::PhysicalDeviceShaderFloat16Int8Features::default();
        let mut narrow = vk::PhysicalDevice16BitStorageFeatures::default();
        if minor_version >= 2 && instance.instance_api_version() >= vk::API_VERSION_1_1 {
            let mut features =
                vk::PhysicalDeviceFeatures2::default().push_next(&mut small).push_next(&mut narrow);
            let (instance, device) = (instance.raw_instance(), adapter.raw_physical_device());
            // SAFETY: at these versions the call and the structures are part of Vulkan's core.
            unsafe { instance.get_physical_device_features2(device, &mut features) };
        }
        // Vulkan 1.3 requires both of these.
        let has = |extension| minor_version >= 3 || device.supports_extension(extension);
        Self {
            minor_version,
            int8: small.shader_int8 == vk::TRUE,
            narrow_varyings: narrow.storage_input_output16 == vk::TRUE,
            dot_product: has(ash::khr::shader_integer_dot_product::NAME),
            zeroes_workgroup_memory: has(ash::khr::zero_initialize_workgroup_memory::NAME),
        }
    }
}
