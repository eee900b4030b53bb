//! The HTML page, in headless Chromium, and the Markdown summary.

use std::fs;
use std::io::{ErrorKind, Write};
use std::process::Command;

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

use crate::findings::{edit_record, wrong_expectation};
use crate::program::Scratch;

const HOSTILE: &str = "</pre></td>\"'><img src=x onerror=alert(1)><script>window.ran=1</script> \
                       ``` [link](x) | *loud*";

/// A panic seen on Windows, and a mismatch in which every text is hostile.
fn triaged() -> (Scratch, std::path::PathBuf) {
    let scratch = Scratch::new();
    edit_record(&scratch.panic_report(), |record| record["setup"]["system"] = "windows".into());
    let shader = format!("{}\n/*\n```\n{HOSTILE}\n*/", wrong_expectation(1));
    let report = scratch.report(&shader, "--checks reference");
    let diff = format!("--- a\n+++ b\n@@ -1 +1 @@\n-old {HOSTILE}\n+new {HOSTILE}\n");
    for (name, text) in [("tool.log", HOSTILE), ("baseline.txt", HOSTILE), ("outputs.diff", &diff)]
    {
        fs::write(report.join(name), text).unwrap();
    }
    edit_record(&report, |record| {
        record["files"].as_array_mut().unwrap().push("tool.log".into());
        for field in [
            "/finding/message",
            "/finding/tool",
            "/finding/values/0/path",
            "/origin",
            "/setup/candidate",
            "/setup/system",
        ] {
            *record.pointer_mut(field).unwrap() = HOSTILE.into();
        }
    });
    let manifest = format!(
        "format = 1\ntitle = '''{HOSTILE}'''\nupstream = 'javascript:alert(1)'\n[match]\nmessage = 'not cached'"
    );
    scratch.write("reports/known/hostile/finding.toml", manifest);
    assert_eq!(scratch.run("triage --html page.html --markdown summary.md").status, Some(1));
    (scratch, report)
}

/// Opens the page with `probe.js` after it, and gives what that saw. `None` without a browser.
fn in_browser(scratch: &Scratch) -> Option<Value> {
    let page = fs::read_to_string(scratch.path("page.html")).unwrap();
    scratch
        .write("probed.html", format!("{page}<script>{}</script>", include_str!("page/probe.js")));
    let output = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()))
        .args(["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"])
        .args(["--no-first-run", "--disable-component-update", "--dump-dom"])
        .arg(format!("--user-data-dir={}", scratch.path("profile").display()))
        .arg(scratch.path("probed.html"))
        .output();
    if output.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return None;
    }
    let dom = String::from_utf8(output.unwrap().stdout).unwrap();
    let seen =
        dom.split(['«', '»']).nth(1).unwrap_or_else(|| panic!("the probe did not run: {dom}"));
    Some(serde_json::from_str(seen).unwrap())
}

#[test]
fn the_page_filters_and_keeps_hostile_text_as_text() {
    let Some(seen) = in_browser(&triaged().0) else {
        return writeln!(std::io::stderr(), "SKIPPED: the page needs `chromium`, or CHROMIUM")
            .unwrap();
    };
    let expected = json!({
        "all": ["mismatch", "panic"],
        "kind": ["panic"],
        "target": ["mismatch"],
        "blame": ["mismatch", "panic"],
        "system": ["panic"],
        "status": ["mismatch"],
        "text": ["panic"],
        "contradictory": [],
        "marked": ["old", "new"],
        "points": 2,
        "literal": [true, true, true, true, true],
        "injected": 0,
    });
    assert_eq!(seen, expected);
}

#[test]
fn markdown_keeps_hostile_text_as_text() {
    let (scratch, report) = triaged();
    for path in [scratch.path("summary.md"), report.join("README.md")] {
        let markdown = fs::read_to_string(path).unwrap();
        let mut text = String::new();
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Text(part) => text += &part,
                Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::Link { .. } | Tag::Emphasis) => {
                    panic!("{event:?} in {markdown}")
                }
                _ => {}
            }
        }
        assert!(text.contains(HOSTILE), "{markdown}");
    }
}
