//! Each version of the format has a stored sample, which must stay readable.

use std::fs;
use std::path::{Path, PathBuf};

use naga_parity_pipeline::Kind;
use naga_parity_triage::FORMAT;
use serde_json::Value;

use crate::support::{Folder, division, faulty, finding_of, to_operator};

fn sample(format: u64) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/format-{format}"))
}

#[test]
fn every_format_still_merges_and_replays() {
    for format in 1..=FORMAT {
        let folder = Folder::new();
        let merged = folder.store().merge(&sample(format)).unwrap();
        assert_eq!((merged.reports, merged.campaigns), (1, 1), "{:?}", merged.passed_over);

        let report = &folder.reports()[0];
        assert_eq!((report.hits(), report.finding().kind), (1, Kind::TextDiff));
        assert_eq!(report.replay(&mut faulty(), 1).unwrap().repeats.len(), 1);
    }
}

#[test]
fn what_is_written_has_the_signature_and_fields_of_the_latest_sample() {
    let folder = Folder::new();
    let written = folder.run(&division(0), Some(&to_operator));
    let fields = |report: &Path| {
        let json: Value =
            serde_json::from_slice(&fs::read(report.join("report.json")).unwrap()).unwrap();
        let keys = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
        ([&json, &json["finding"], &json["setup"], &json["hits"]].map(keys), json["files"].clone())
    };
    let ((keys, files), (stored, stored_files)) =
        (fields(&written), fields(&sample(FORMAT).join(written.file_name().unwrap())));
    assert_eq!(files, stored_files);
    // Readers ignore the fields that they do not know, so a format may gain some.
    for (keys, stored) in keys.iter().zip(&stored) {
        assert!(stored.iter().all(|key| keys.contains(key)), "{keys:?} lacks some of {stored:?}");
    }
}

#[test]
fn a_report_without_typed_details_gets_them_from_its_message() {
    let folder = Folder::new();
    folder.store().merge(&sample(1)).unwrap();
    assert_eq!(folder.reports()[0].finding().detail, finding_of(&division(0)).detail);
}
