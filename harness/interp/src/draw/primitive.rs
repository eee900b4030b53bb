//! Which places a triangle or a point covers, and what it interpolates there.
//!
//! A device snaps vertices to a grid and interpolates in floats. So each vertex has some slack, and
//! an answer holds for every position within it.

use std::array::from_fn;

/// The least and greatest value. `None` is any value.
pub type Interval = Option<(f64, f64)>;
/// A place in pixels, from the top left corner.
pub type Place = [f64; 2];

/// The coarsest grid that Vulkan allows, in steps for each pixel.
const SUBPIXELS: f64 = 16.0;
/// The slack of a vertex that lies on the grid, for the rounding of a device's floats.
const LEAST_SLACK: f64 = 1.0 / 4096.0;
/// How far off an interpolated value may be, relative to the largest at a vertex.
const VALUE_ERROR: f64 = 1.0 / 16384.0;

pub fn hull(a: Interval, b: Interval) -> Interval {
    a.zip(b).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1)))
}

/// Both hold, where `None` is "perhaps".
pub fn both(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    if a == Some(false) || b == Some(false) { Some(false) } else { a.and(b) }
}

/// Whether a value is at least zero.
pub fn is_inside(value: Interval) -> Option<bool> {
    value.and_then(|(low, high)| (low >= 0.0 || high < 0.0).then_some(low >= 0.0))
}

/// A vertex in front of the eye.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    place: Place,
    slack: f64,
    pub depth: (f64, f64),
    pub inverse_w: (f64, f64),
    /// It is sure to lie within the sides of the viewport.
    on_screen: bool,
}

impl Corner {
    pub fn new(position: [Interval; 4], [width, height]: [u32; 2]) -> Option<Self> {
        let w = position[3].filter(|w| w.0 > 1e-6)?;
        let inverse_w = (1.0 / w.1, 1.0 / w.0);
        let divided = |axis: usize| {
            let (low, high) = position[axis]?;
            Some(((low / w.0).min(low / w.1), (high / w.0).max(high / w.1)))
        };
        let (x, y, depth) = (divided(0)?, divided(1)?, divided(2)?);
        let (half_width, half_height) = (f64::from(width) / 2.0, f64::from(height) / 2.0);
        let place =
            [(1.0 + (x.0 + x.1) / 2.0) * half_width, (1.0 - (y.0 + y.1) / 2.0) * half_height];
        let spread = ((x.1 - x.0) * half_width).max((y.1 - y.0) * half_height) / 2.0;
        let on_grid = spread == 0.0 && place.iter().all(|it| (it * SUBPIXELS).fract() == 0.0);
        let rounding = place[0].abs().max(place[1].abs()) * f64::from(f32::EPSILON) * 4.0;
        let snapping = if on_grid { 0.0 } else { 0.5 / SUBPIXELS };
        let on_screen = [x, y].iter().all(|it| it.0 >= -1.0 && it.1 <= 1.0);
        Some(Self {
            place,
            slack: LEAST_SLACK + spread + rounding + snapping,
            depth,
            inverse_w,
            on_screen,
        })
    }

    fn is_unclipped(&self) -> bool {
        self.on_screen && self.depth.0 >= 0.0 && self.depth.1 <= 1.0
    }
}

#[derive(Clone, Debug)]
pub enum Primitive {
    Point(Corner),
    Triangle {
        corners: [Corner; 3],
        slack: f64,
        area: f64,
    },
    /// Too thin to say anything of, or partly behind the eye. It lies between these two places.
    Unknown([Place; 2]),
}

impl Primitive {
    /// `cut` says that a clip distance may cut it.
    pub fn new(corners: &[Option<Corner>], cut: bool) -> Self {
        let corners = match *corners {
            [Some(point)] => return Self::Point(point),
            [Some(a), Some(b), Some(c)] => [a, b, c],
            _ => return Self::Unknown([[f64::NEG_INFINITY; 2], [f64::INFINITY; 2]]),
        };
        let mut slack = corners.iter().map(|it| it.slack).fold(0.0, f64::max);
        // Clipping makes new vertices, which are snapped in their turn.
        if cut || !corners.iter().all(Corner::is_unclipped) {
            slack += 0.5 / SUBPIXELS;
        }
        let [a, b, c] = corners.map(|it| it.place);
        let area = edge(a, b, c);
        if 4.0 * slack * (span(a, b) + span(b, c) + span(c, a)) < area.abs() {
            return Self::Triangle { corners, slack, area };
        }
        let low = from_fn(|axis| a[axis].min(b[axis]).min(c[axis]) - slack);
        Self::Unknown([low, from_fn(|axis| a[axis].max(b[axis]).max(c[axis]) + slack)])
    }

    /// Whether a device may split it into several triangles.
    pub fn may_be_split(&self) -> bool {
        match *self {
            Self::Triangle { slack, .. } => slack > 0.5 / SUBPIXELS,
            Self::Point(_) | Self::Unknown(_) => true,
        }
    }

    pub fn faces_front(&self) -> Option<bool> {
        match *self {
            Self::Point(_) => Some(true),
            // Y points down here, so counter-clockwise is negative.
            Self::Triangle { area, .. } => Some(area < 0.0),
            Self::Unknown(_) => None,
        }
    }

    /// One value of each corner.
    pub fn at_corners(&self, value: impl Fn(&Corner) -> (f64, f64)) -> Vec<Interval> {
        match self {
            Self::Point(corner) => vec![Some(value(corner))],
            Self::Triangle { corners, .. } => corners.iter().map(|it| Some(value(it))).collect(),
            Self::Unknown(_) => vec![None],
        }
    }

    pub fn covers(&self, at: Place) -> Option<bool> {
        let within = match *self {
            Self::Point(Corner { place, slack, on_screen, .. }) => {
                let room = 0.5 - (at[0] - place[0]).abs().max((at[1] - place[1]).abs());
                both(is_inside(Some((room - slack, room + slack))), on_screen.then_some(true))
            }
            Self::Triangle { corners, slack, area } => {
                let weights = weights(&corners, area, at);
                let side = |index: usize| {
                    let length =
                        span(corners[(index + 1) % 3].place, corners[(index + 2) % 3].place);
                    let margin = reach(slack, weights) * length / area.abs();
                    is_inside(Some((weights[index] - margin, weights[index] + margin)))
                };
                (0..3).map(side).fold(Some(true), both)
            }
            Self::Unknown([low, high]) => {
                return (0..2)
                    .any(|axis| at[axis] < low[axis] || at[axis] > high[axis])
                    .then_some(false);
            }
        };
        let near = self.passes(&self.at_corners(|it| it.depth), false, at);
        let far =
            self.passes(&self.at_corners(|it| (1.0 - it.depth.1, 1.0 - it.depth.0)), false, at);
        both(within, both(near, far))
    }

    /// Whether a place inside it is on the kept side of a plane, given each corner's distance.
    pub fn passes(&self, distances: &[Interval], perspective: bool, at: Place) -> Option<bool> {
        if distances.iter().all(|&it| is_inside(it) == Some(true)) {
            return Some(true);
        }
        is_inside(self.interpolate(distances, perspective, at))
    }

    /// What `values`, one for each corner, come to at a place, which may lie outside it.
    pub fn interpolate(&self, values: &[Interval], perspective: bool, at: Place) -> Interval {
        let values: Vec<_> = values.iter().copied().collect::<Option<_>>()?;
        let largest = values.iter().map(|it| it.1.max(-it.0)).fold(0.0, f64::max);
        let (corners, slack, area) = match *self {
            Self::Point(_) => {
                return Some((
                    values[0].0 - largest * VALUE_ERROR,
                    values[0].1 + largest * VALUE_ERROR,
                ));
            }
            Self::Triangle { corners, slack, area } => (corners, slack, area),
            Self::Unknown(_) => return None,
        };
        let doubt = |it: &Corner| it.inverse_w.1 / it.inverse_w.0 - 1.0;
        let w_error =
            if perspective { 4.0 * corners.iter().map(doubt).fold(0.0, f64::max) } else { 0.0 };
        let value_at = |at: Place| {
            let mut weights = weights(&corners, area, at);
            if perspective {
                weights = from_fn(|index| weights[index] * corners[index].inverse_w.0);
            }
            let (sum, size) =
                (weights.iter().sum::<f64>(), weights.iter().map(|it| it.abs()).sum::<f64>());
            // Outside the triangle the divisor can come near zero.
            let growth =
                Some(size / sum).filter(|it| (0.0..64.0).contains(it) && it * w_error < 0.5)?;
            let (mut middle, mut error) =
                (0.0, largest * growth * growth * (VALUE_ERROR + w_error));
            for (weight, (low, high)) in weights.iter().zip(&values) {
                middle += weight / sum * (low + high) / 2.0;
                error += weight.abs() / sum * (high - low) / 2.0;
            }
            Some((middle - error, middle + error))
        };
        // Moving the corners is moving the place. A quotient of linear functions is extreme at a box's corners.
        let by = reach(slack, weights(&corners, area, at));
        [[-by, -by], [-by, by], [by, -by], [by, by]]
            .map(|[x, y]| value_at([at[0] + x, at[1] + y]))
            .into_iter()
            .reduce(hull)?
    }
}

/// Twice the signed area of a triangle.
fn edge(a: Place, b: Place, c: Place) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn span(a: Place, b: Place) -> f64 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs()
}

fn weights(corners: &[Corner; 3], area: f64, at: Place) -> [f64; 3] {
    from_fn(|index| edge(corners[(index + 1) % 3].place, corners[(index + 2) % 3].place, at) / area)
}

/// How far the slack of the corners can move a place with these weights.
fn reach(slack: f64, weights: [f64; 3]) -> f64 {
    1.5 * slack * weights.iter().map(|it| it.abs()).sum::<f64>()
}
