//! What the routes that execute share about a dispatch's resources.

use naga::{ImageClass, ResourceBinding, StorageAccess};
use naga_case::{Dispatch, Draw, Resource};
use naga_parity_protocol::Layout;
use naga_parity_protocol::layout::{Binding, Kind, Register};

/// Whether a shader can change the resource, so that it is one of the outputs.
pub fn is_writable(kind: Kind) -> bool {
    match kind {
        Kind::Storage { writable } => writable,
        Kind::Texture { class: ImageClass::Storage { access, .. }, .. } => {
            access.intersects(StorageAccess::STORE | StorageAccess::ATOMIC)
        }
        _ => false,
    }
}

/// The contents of MSL's sizes buffer: the byte length of each runtime-sized buffer, and then of
/// each vertex buffer.
pub fn metal_sizes(layout: &Layout, dispatch: &Dispatch, draw: Option<&Draw>) -> Vec<u8> {
    let length = |at| match dispatch.resources.get(at) {
        Some(Resource::Buffer(bytes)) => bytes.len() as u32,
        _ => 0,
    };
    let pulled = draw.iter().flat_map(|draw| &draw.buffers).map(|it| it.bytes.len() as u32);
    layout.metal.sized.iter().map(length).chain(pulled).flat_map(u32::to_le_bytes).collect()
}

/// A uniform buffer at a number of `group` that `layout` leaves free. The caller gives it its place
/// in the API that it is for.
pub fn extra_uniform(layout: &Layout, group: u32) -> Binding {
    let at = (0..)
        .map(|binding| ResourceBinding { group, binding })
        .find(|&at| layout.bindings.iter().all(|binding| binding.at != at))
        .expect("there are more numbers than bindings");
    Binding {
        at,
        kind: Kind::Uniform,
        count: None,
        vulkan: 0,
        dx12: Register::default(),
        dx12_offset_index: None,
        metal: 0,
        parameters: None,
    }
}
