//! Shaders that give new findings with the real emitters, and need no tool.

use std::path::PathBuf;

use crate::program::Scratch;

/// Its `expect:` line is wrong, in a different way for each `n`.
pub fn wrong_expectation(n: u32) -> String {
    format!(
        "// expect: {n}
         @group(0) @binding(1) var<storage, read_write> out: array<u32>;
         @compute @workgroup_size(1) fn main() {{ out[0] = 1000u; }}"
    )
}

/// Passes a pointer to an element, which panics the SPIR-V back end, amid `padding` statements.
pub fn panicking(padding: usize) -> String {
    let padding: String = (0..padding)
        .map(|n| format!("if out[0] > {n}u {{ out[1] /= bins[1] + {n}u; }}\n"))
        .collect();
    format!(
        "@group(0) @binding(1) var<storage, read_write> out: array<u32>;
         fn deposit(bin: ptr<function, u32>) {{ *bin += 1u; }}
         @compute @workgroup_size(1) fn main() {{
             var bins: array<u32, 2>;
             {padding} deposit(&bins[out[0]]); {padding}
         }}"
    )
}

impl Scratch {
    /// Overrides a shipped known finding, so that its bug goes by its signature.
    pub fn forget(&self, known: &str) {
        let manifest = "format = 1\ntitle = 'Nothing'\n[match]\nmessage = '^$'";
        self.write(&format!("reports/known/{known}/finding.toml"), manifest);
    }

    /// Checks a shader that gives one new finding, and gives the folder of its report.
    #[track_caller]
    pub fn report(&self, shader: &str, options: &str) -> PathBuf {
        self.write("shader.wgsl", shader);
        let summary = self.run(&format!("check shader.wgsl --format json {options}")).json(1);
        self.path(summary["findings"][0]["report"].as_str().unwrap())
    }

    /// The report of [`panicking`], not reduced.
    pub fn panic_report(&self) -> PathBuf {
        self.forget("10266-pointer-to-element-argument");
        self.report(&panicking(5), "--checks emit --reduce-time 0s --include-known")
    }
}

/// Changes the `report.json` in `report`.
pub fn edit_record(report: &std::path::Path, edit: impl FnOnce(&mut serde_json::Value)) {
    let path = report.join("report.json");
    let mut record = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    edit(&mut record);
    std::fs::write(path, record.to_string()).unwrap();
}

pub fn signature(report: &std::path::Path) -> &str {
    report.file_name().unwrap().to_str().unwrap()
}
