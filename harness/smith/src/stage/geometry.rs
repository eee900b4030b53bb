//! What is drawn: a few primitives whose corners every device places exactly, and which never overlap.

use naga_case::Topology;

use crate::Draw;
use crate::dice::Dice;

/// A draw without its vertex stage and its buffers.
pub(crate) fn outline(mut dice: Dice) -> Draw {
    let mut draw = Draw::new("");
    let (vertices, instances) = match dice.below(20) {
        0..6 => {
            (draw.size, draw.samples) = ([2, 2], 4);
            (3, 1)
        }
        6 => {
            draw.topology = Topology::Points;
            (3, 2)
        }
        _ => dice.pick(&[(6, 1), (3, 2)]),
    };
    let [vertex, instance] = [(); 2].map(|()| dice.pick(&[0, 0, 1, 2, 5]));
    (draw.vertices, draw.instances) = (vertex..vertex + vertices, instance..instance + instances);
    draw
}

/// The clip position of each vertex of each instance. Without `perspective`, all have one `w`.
pub(super) fn positions(dice: &mut Dice, draw: &Draw, perspective: bool) -> Vec<[f64; 4]> {
    let side = f64::from(draw.size[0]);
    let mut places = match draw.topology {
        Topology::Points => {
            let mut pixels: Vec<_> =
                (0..16).map(|at| [at % 4, at / 4].map(|it| f64::from(it) + 0.5)).collect();
            dice.shuffle(&mut pixels);
            pixels[..6].to_vec()
        }
        Topology::Triangles if draw.samples > 1 => {
            let [a, b, c, d, e, f] = [6, 6, 6, 20, 20, 6].map(|steps| sixteenths(dice, steps));
            vec![[a, b], [side - c, d], [e, side - f]]
        }
        // Two halves of the target, with a gap along a diagonal that no pixel's centre is in.
        Topology::Triangles => {
            [false, true].into_iter().flat_map(|far| half(dice, side, far)).collect()
        }
    };
    places.chunks_mut(3).for_each(|corners| dice.shuffle(corners));
    let mirrors = [(); 2].map(|()| dice.pick(&[1.0, -1.0]));
    let position = |place: [f64; 2]| {
        let (w, depth) = (
            dice.pick(&[2.0, 1.0, 4.0, 0.5][..if perspective { 4 } else { 1 }]),
            f64::from(dice.range(1..=7)) / 8.0,
        );
        let [x, y] = [0, 1].map(|axis| (2.0 * place[axis] / side - 1.0) * mirrors[axis]);
        [x * w, y * w, depth * w, w]
    };
    places.into_iter().map(position).collect()
}

fn half(dice: &mut Dice, side: f64, far: bool) -> [[f64; 2]; 3] {
    let [a, b, c, d] = [(); 4].map(|()| sixteenths(dice, 7));
    // The sum of the two coordinates along its long edge, seen from its own corner.
    let edge = if far { side - 0.5 } else { side + 0.25 };
    let long = edge.min(side);
    let corners = [[a, b], [long - c, edge - long + c], [edge - long + d, long - d]];
    corners.map(|corner| corner.map(|it| if far { side - it } else { it }))
}

fn sixteenths(dice: &mut Dice, steps: u32) -> f64 {
    f64::from(dice.below(steps)) / 16.0
}

/// Four distances for each vertex. Each plane cuts off one corner, or none.
pub(super) fn clip_distances(dice: &mut Dice, draw: &Draw) -> Vec<[f64; 4]> {
    let count = (draw.vertices.len() * draw.instances.len()) as u32;
    let cut = [count, count, 2 * count, 2 * count].map(|range| dice.below(range));
    (0..count)
        .map(|vertex| cut.map(|it| if it == vertex { -1.5 } else { dice.pick(&[1.0, 2.0, 3.0]) }))
        .collect()
}
