//! Finds a draw for each vertex and fragment stage of a shader, with inputs that put something on the target.

use naga::valid::ModuleInfo;
use naga_case::{Case, Topology};
use naga_parity_load::{self as load, Open, Seeding, Subject, draw_sources, seed_vertices};
use naga_parity_support::validate;

use super::fill::Fill;
use super::recipe::Pantry;
use crate::reference::interpret_with_fuel;

/// The most draws of one shader. Each is a case, in which the whole module is written and compiled.
const MOST_DRAWS: usize = 32;
/// A trial's fuel. All the trials of a draw take about a second.
const TRIAL_FUEL: u64 = 2_000_000;
/// A draw with this score is kept without looking further.
const ENOUGH: f64 = 4.0;

/// Draws that between them run every stage of `subject` that can be run.
pub fn draws_of(subject: &Subject) -> Vec<Subject> {
    let (mut draws, mut shown) = (Vec::new(), Vec::new());
    for entry in draw_sources(subject) {
        if shown.contains(&entry.entry_point) || draws.len() == MOST_DRAWS {
            continue;
        }
        let mut best: Option<(f64, Subject)> = None;
        for source in entry.sources {
            let no_assembler = &mut |_: &str| unreachable!("it is WGSL");
            let Ok(mut draw) = load::source(source, "shader", no_assembler) else { continue };
            let score = improve(&mut draw);
            if best.as_ref().is_none_or(|best| score > best.0) {
                best = Some((score, draw));
            }
            if score >= 1.0 {
                break;
            }
        }
        if let Some((score, draw)) = best {
            shown.extend(
                draw.case.draw.iter().filter(|_| score > 0.0).map(|it| it.vertex_stage.clone()),
            );
            draws.push(draw);
        }
    }
    draws
}

/// Tries plain resources, with identity matrices, under a few guesses at the vertices. Gives the best score.
fn improve(subject: &mut Subject) -> f64 {
    let (Ok(info), Some(open), Some(seeded), Some(outline)) = (
        validate(&subject.case.module),
        Open::of(subject),
        subject.case.dispatch.clone(),
        subject.case.draw.clone(),
    ) else {
        return 0.0;
    };
    let pantry = Pantry::new(&subject.case.module, &seeded, &open);
    let plain = [
        (1, Fill::below(2), Fill::UNIT),
        (0, Fill::Same(0.0), Fill::SIGNED),
        (4, Fill::below(4), Fill::SIGNED),
    ];
    let cooked = plain
        .map(|(count, integers, floats)| pantry.cook(&pantry.plain(count, integers, floats, 64)));
    let mut dispatches = [&cooked[..], &[seeded]].concat();
    dispatches.dedup();

    let guesses = [
        (0, 1.0, false),
        (0, 1.0, true),
        (1, 1.0, false),
        (0, 0.25, false),
        (2, 1.0, true),
        (0, 4.0, false),
    ];
    let shapes = [(Topology::Triangles, 3), (Topology::Triangles, 6), (Topology::Points, 3)];
    let mut draws = Vec::new();
    for ((topology, vertices), (position, scale, neutral)) in
        shapes.into_iter().flat_map(|it| guesses.map(|guess| (it, guess)))
    {
        let mut draw = outline.clone();
        // With an odd size, a point in the middle is in one pixel.
        let side = if topology == Topology::Points { 5 } else { 4 };
        (draw.topology, draw.vertices, draw.size) = (topology, 0..vertices, [side; 2]);
        seed_vertices(&mut draw, Seeding { position, scale, neutral });
        draws.push(draw);
    }
    draws.dedup();

    let (mut trial, mut best) = (subject.case.clone(), 0.0);
    for (draw, dispatch) in
        draws.iter().flat_map(|draw| dispatches.iter().map(move |it| (draw, it)))
    {
        (trial.draw, trial.dispatch) = (Some(draw.clone()), Some(dispatch.clone()));
        let score = score(&trial, &info);
        if score > best {
            best = score;
            (subject.case.draw, subject.case.dispatch) =
                (trial.draw.clone(), trial.dispatch.clone());
            draw.adjust(&mut subject.case.options);
        }
        if best >= ENOUGH {
            break;
        }
    }
    best
}

/// About the number of pixels in which a wrong value would show.
fn score(case: &Case, info: &ModuleInfo) -> f64 {
    let expected = interpret_with_fuel(case, info, None, TRIAL_FUEL).ok();
    expected.filter(|it| it.safe_to_dispatch()).map_or(0.0, |it| it.telling_pixels())
}
