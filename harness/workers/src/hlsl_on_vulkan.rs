pub fn start(_adapter: Option<&str>) -> crate::Started {
    Err(naga_parity_protocol::Unavailable {
        reason: "not written yet".into(),
        remedy: "wait".into(),
    })
}
