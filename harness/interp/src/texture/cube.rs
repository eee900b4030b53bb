//! From a direction to a face of a cube and a place on it.

use crate::ops::float;
use crate::value::{Cell, Format, Real};

/// The face and the coordinates on it, unless the direction is too close to an edge to tell.
pub fn project(direction: &[Cell]) -> Option<(usize, [Real; 2])> {
    let [x, y, z] = [0, 1, 2].map(|axis| direction[axis].real(Format::Single));
    let lengths = [x, y, z].map(float::abs);
    let is_major = |axis: &usize| {
        [1, 2]
            .iter()
            .all(|next| float::is_less(lengths[(axis + next) % 3], lengths[*axis]) == Some(true))
    };
    let axis = (0..3).find(is_major)?;
    let negative = float::is_less([x, y, z][axis], x.constant(0.0))?;
    let face = 2 * axis + usize::from(negative);
    let across = [[-z, -y], [z, -y], [x, z], [x, -z], [x, -y], [-x, -y]][face];
    let half = x.constant(0.5);
    Some((face, across.map(|it| it / lengths[axis] * half + half)))
}
