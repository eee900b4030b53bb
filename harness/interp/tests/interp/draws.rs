//! What a draw leaves open. The values that it must give are in the conformance suite.

use naga::ResourceBinding;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga_interp::{Dispatch, Draw, Error, Options, Outcome, Resource, run_draw};

use crate::{OPEN, binding};

const COLOR: ResourceBinding = ResourceBinding { group: Draw::TARGETS, binding: 0 };
/// It covers three of 2 by 2 pixels, and not the last.
const THREE_PIXELS: &str = "vec4(-1.0, 1, 0.5, 1), vec4(1.0, 0.5, 0.5, 1), vec4(-0.5, -1, 0.5, 1)";

/// `body` has its `pixel`, from 0 to 3, and returns an `f32` to `output`.
fn try_draw(corners: &str, output: &str, body: &str, options: &Options) -> Result<Outcome, Error> {
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> marks: array<u32, 4>;
        @vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {{
            var corners = array({corners});
            return corners[index];
        }}
        @fragment fn main(@builtin(position) at: vec4f) -> {output} f32 {{
            let pixel = u32(at.x) + 2 * u32(at.y);
            {body}
        }}"
    );
    let module = naga::front::wgsl::parse_str(&source).unwrap();
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).unwrap();
    let (mut dispatch, mut draw) = (Dispatch::new("main"), Draw::new("corner"));
    dispatch.resources.insert(binding(0), Resource::Buffer(&[0; 16]));
    draw.size = [2, 2];
    run_draw(&module, &info, &dispatch, &draw, options)
}

/// The first channel of each pixel, or each word of a buffer.
fn shown(outcome: &Outcome, at: ResourceBinding) -> Vec<String> {
    let fields = outcome.outputs[&at].fields();
    fields.iter().step_by(fields.len() / 4).map(|field| field.show_accepted()).collect()
}

fn colors(corners: &str, body: &str) -> Vec<String> {
    shown(&try_draw(corners, "@location(0)", body, &Options::default()).unwrap(), COLOR)
}

#[test]
fn a_centre_on_an_edge_may_or_may_not_be_drawn() {
    let half = "vec4(-1.0, 1, 0.5, 1), vec4(1.0, 1, 0.5, 1), vec4(-1.0, -1, 0.5, 1)";
    let outcome =
        try_draw(half, "@location(0)", "marks[pixel] = 1; return 1;", &Options::default()).unwrap();
    assert_eq!(shown(&outcome, COLOR), ["1.0", "0.375 to 1.0", "0.375 to 1.0", "0.375"]);
    assert_eq!(shown(&outcome, binding(0)), ["1", "0 to 1", "0 to 1", "0"]);
}

#[test]
fn what_is_behind_the_eye_or_past_the_far_plane_is_not_drawn() {
    let body = "return 1;";
    assert_eq!(colors(&THREE_PIXELS.replace(", 1)", ", -1)"), body), ["0.375"; 4]);
    assert_eq!(colors(&THREE_PIXELS.replace("0.5, 1)", "1.5, 1)"), body), ["0.375"; 4]);
    assert_eq!(colors(&THREE_PIXELS.replacen(", 1)", ", -1)", 1), body), ["0.375 to 1.0"; 4]);
}

#[test]
fn a_derivative_is_open_unless_the_whole_quad_takes_it() {
    let slope = "return dpdxFine(at.x * at.y);";
    assert_eq!(colors(THREE_PIXELS, slope), ["0.5", "0.5", "1.5", "0.375"]);
    assert_eq!(colors(THREE_PIXELS, &slope.replace("Fine", ""))[0], "0.5 to 1.5");
    assert_eq!(colors(THREE_PIXELS, &format!("if pixel == 3 {{ return 0; }} {slope}"))[0], OPEN);
    assert_eq!(
        colors(THREE_PIXELS, &format!("if pixel == 1 {{ discard; }} {slope}"))[..2],
        [OPEN, "0.375"]
    );
}

#[test]
fn a_helper_writes_nothing_and_cannot_rely_on_what_it_reads_back() {
    let body = "marks[pixel] = pixel + 1; return dpdxFine(f32(marks[pixel]));";
    let outcome = try_draw(THREE_PIXELS, "@location(0)", body, &Options::default()).unwrap();
    assert_eq!(shown(&outcome, binding(0)), ["1", "2", "3", "0"]);
    assert_eq!(shown(&outcome, COLOR), ["1.0", "1.0", "-3.0000002 to 4294967300.0", "0.375"]);
}

#[test]
fn the_options_flip_the_picture_and_clamp_the_depth() {
    let mut options = Options::default();
    let depths = |options: &Options| {
        let outcome =
            try_draw(THREE_PIXELS, "@builtin(frag_depth)", "return f32(pixel);", options).unwrap();
        assert!(outcome.needed_checks);
        shown(&outcome, Draw::DEPTH)
    };
    assert_eq!(depths(&options), ["0.0", "1.0", "1.0", "0.375"]);
    (options.flip_y, options.clamp_frag_depth) = (true, false);
    assert_eq!(depths(&options), ["0.0", "0.375", OPEN, OPEN]);
}
