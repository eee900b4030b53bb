pub fn start_vulkan(_adapter: Option<&str>) -> crate::Started {
    Err(naga_parity_protocol::Unavailable {
        reason: "not written yet".into(),
        remedy: "wait".into(),
    })
}
pub fn start_dx12(_adapter: Option<&str>) -> crate::Started {
    Err(naga_parity_protocol::Unavailable {
        reason: "not written yet".into(),
        remedy: "wait".into(),
    })
}
pub fn start_metal(_adapter: Option<&str>) -> crate::Started {
    Err(naga_parity_protocol::Unavailable {
        reason: "not written yet".into(),
        remedy: "wait".into(),
    })
}
