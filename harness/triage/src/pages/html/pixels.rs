//! A draw's wrong targets: as they should be and as they were, in colour and in numbers.

use maud::{Markup, html};
use naga_parity_pipeline::Picture;

/// More than this many pixels are shown only in colour.
const MOST_NUMBERED: usize = 64;

pub(super) fn pictures(pictures: &[Picture]) -> Markup {
    html! {
        @for picture in pictures {
            h3 { "Pixels of " code { (picture.name) } }
            div.pictures {
                (grid(picture, "expected", 0))
                (grid(picture, "actual", 1))
            }
            @if picture.rows.iter().flatten().count() <= MOST_NUMBERED { (numbers(picture)) }
        }
    }
}

/// `side` is 0 for the expected pixels, and 1 for the actual ones.
fn grid(picture: &Picture, caption: &str, side: usize) -> Markup {
    let style =
        |color: Option<[u8; 3]>| color.map(|[r, g, b]| format!("background: rgb({r} {g} {b})"));
    html! {
        table.pixels {
            caption { (caption) }
            @for row in &picture.rows {
                tr {
                    @for pixel in row {
                        @let (color, channels) = (pixel.colors[side], [&pixel.expected, &pixel.actual][side]);
                        td.wrong[pixel.wrong] style=[style(color)] title=(channels.join(", ")) {
                            @if color.is_none() { "?" }
                        }
                    }
                }
            }
        }
    }
}

fn numbers(picture: &Picture) -> Markup {
    html! {
        details {
            summary { h3 { "Every pixel in numbers" } }
            table.values {
                tr { th { "x, y" } th { "expected" } th { "actual" } }
                @for (y, row) in picture.rows.iter().enumerate() {
                    @for (x, pixel) in row.iter().enumerate() {
                        tr {
                            td { (x) ", " (y) }
                            td { code { (pixel.expected.join(", ")) } }
                            td.failed[pixel.wrong] { code { (pixel.actual.join(", ")) } }
                        }
                    }
                }
            }
        }
    }
}
