pub fn start() -> crate::Started {
    Err(naga_parity_protocol::Unavailable {
        reason: "not written yet".into(),
        remedy: "wait".into(),
    })
}
