//! Finds points at distances along a path of cubic Béziers.

use glam::DVec2;

use crate::rig::spine::attachment::PathShape;
use crate::rig::spine::curve::{TENTHS, differences};
use crate::rig::spine::plane::{angle, heading};

const QUARTERS: [f64; 3] = [0.75, 0.1875, 0.09375];

/// On an open path it never goes back, so a distance short of the last is found on the same piece, extended.
pub struct Walk {
    curves: Vec<[DVec2; 4]>,
    is_closed: bool,
    has_constant_speed: bool,
    /// The distance to the end of each curve.
    ends: Vec<f64>,
    curve: usize,
    tenth: usize,
    /// A curve, and the distance along it to the end of each tenth.
    table: Option<(usize, [f64; 10])>,
}

impl Walk {
    pub fn new(shape: &PathShape, vertices: &[DVec2]) -> Self {
        let curve = |index: usize| [1, 2, 3, 4].map(|point| vertices[(3 * index + point) % vertices.len()]);
        let curves: Vec<_> = (0..shape.curves(vertices.len())).map(curve).collect();
        let measure = |total: &mut f64, &curve: &[DVec2; 4]| {
            for step in differences(curve, QUARTERS).take(4) {
                *total += step.length();
            }
            Some(*total)
        };
        let ends = match &shape.lengths {
            Some(lengths) => lengths[..curves.len()].to_vec(),
            None => curves.iter().scan(0.0, measure).collect(),
        };
        Self {
            curves,
            is_closed: shape.is_closed,
            has_constant_speed: shape.lengths.is_none(),
            ends,
            curve: 0,
            tenth: 0,
            table: None,
        }
    }

    pub fn length(&self) -> f64 {
        self.ends[self.ends.len() - 1]
    }

    /// The point, and the path's direction there in radians. An open path runs straight on past its ends.
    pub fn at(&mut self, mut distance: f64) -> (DVec2, f64) {
        let beyond = |end: DVec2, way: DVec2, distance: f64| (end + heading(angle(way)) * distance, angle(way));
        let ([start, leaving, ..], [.., arriving, end]) = (self.curves[0], self.curves[self.curves.len() - 1]);
        if self.is_closed {
            distance %= self.length();
            if distance < 0.0 {
                distance += self.length();
            }
            (self.curve, self.tenth) = (0, 0);
        } else if distance < 0.0 {
            return beyond(start, leaving - start, distance);
        } else if distance > self.length() {
            return beyond(end, end - arriving, distance - self.length());
        }
        let share = advance(&mut self.curve, &self.ends, distance);
        let parameter = if self.has_constant_speed { self.evened(share) } else { share };
        point_on(self.curves[self.curve], parameter)
    }

    /// The curve's parameter at this share of its length.
    fn evened(&mut self, share: f64) -> f64 {
        let table = self.table.filter(|&(curve, _)| curve == self.curve).map(|(_, table)| table).unwrap_or_else(|| {
            self.tenth = 0;
            let (mut steps, mut total) = (differences(self.curves[self.curve], TENTHS), 0.0);
            [(); 10].map(|()| {
                total += steps.next().unwrap_or_default().length();
                total
            })
        });
        self.table = Some((self.curve, table));
        let within = advance(&mut self.tenth, &table, share * table[9]);
        (if self.tenth == 0 { within } else { self.tenth as f64 + within }) * 0.1
    }
}

/// Moves `piece` on to the one that holds `distance`, and gives the share of it that is covered.
fn advance(piece: &mut usize, ends: &[f64], distance: f64) -> f64 {
    while distance > ends[*piece] && *piece + 1 < ends.len() {
        *piece += 1;
    }
    let start = piece.checked_sub(1).map_or(0.0, |before| ends[before]);
    (distance - start) / (ends[*piece] - start)
}

fn point_on([p0, p1, p2, p3]: [DVec2; 4], t: f64) -> (DVec2, f64) {
    if t.is_nan() {
        return (p0, angle(p1 - p0));
    }
    let rest = 1.0 - t;
    let middle = rest * t * 3.0;
    let point = p0 * (rest * rest * rest) + p1 * (rest * middle) + p2 * (middle * t) + p3 * (t * t * t);
    let way = if t < 0.001 { p1 - p0 } else { point - (p0 * (rest * rest) + p1 * (rest * t) * 2.0 + p2 * (t * t)) };
    (point, angle(way))
}
