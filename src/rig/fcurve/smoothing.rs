//! Continuous acceleration: the slopes of automatic and vector handles, solved together.

use glam::DVec2;

use super::handles::{is_automatic, is_clamped};
use super::{Handle, Key};

/// Each sweep at least halves the error.
const SWEEPS: usize = 64;

/// A key's index, and 0 for its left handle or 1 for its right.
type Side = (usize, usize);

/// One slope to find, and the handles that share it. Each of them faces a segment.
struct Unknown {
    sides: Vec<Side>,
    is_clamped: bool,
}

fn segment_of((key, side): Side) -> usize {
    key + side - 1
}

fn facing((key, side): Side) -> Side {
    (key + 2 * side - 1, 1 - side)
}

/// `level` marks the keys whose automatic handles stay flat.
pub fn apply(keys: &[Key], segments: &[DVec2], level: &[bool], is_closed: bool, reaches: &mut [[DVec2; 2]]) {
    let unknowns = unknowns(keys, level, is_closed);
    let mut is_unknown = vec![[false; 2]; keys.len()];
    for &(key, side) in unknowns.iter().flat_map(|unknown| &unknown.sides) {
        is_unknown[key][side] = true;
    }
    for unknown in (0..SWEEPS).flat_map(|_| &unknowns) {
        // The accelerations on the key's two sides differ by `stiffness * slope - pull`.
        let (mut stiffness, mut pull) = (0.0, 0.0);
        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        for &side in &unknown.sides {
            let DVec2 { x: width, y: rise } = segments[segment_of(side)];
            let (far_key, far_side) = facing(side);
            let mut far = reaches[far_key][far_side];
            if !is_unknown[far_key][far_side] && far.x + width / 3.0 > width {
                far *= width / (far.x + width / 3.0);
            }
            stiffness += (width - far.x) / (width * width);
            pull += (rise - far.y) / (width * width);
            if unknown.is_clamped {
                let steepest = 3.0 * rise / width;
                (least, most) = (least.max(steepest.min(0.0)), most.min(steepest.max(0.0)));
            }
        }
        let slope = (pull / stiffness).max(least).min(most);
        for &(key, side) in &unknown.sides {
            reaches[key][side].y = slope * reaches[key][side].x;
        }
    }
    for (key, outer) in [(0, 0), (keys.len() - 1, 1)] {
        if is_unknown[key][1 - outer] && !matches!(keys[key].handle(outer), Handle::Free(_)) {
            reaches[key][outer] = reaches[key][1 - outer];
        }
    }
}

fn unknowns(keys: &[Key], level: &[bool], is_closed: bool) -> Vec<Unknown> {
    let last = keys.len() - 1;
    let mut unknowns = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let sides = [(index > 0).then_some((index, 0)), (index < last).then_some((index, 1))].into_iter().flatten();
        if !is_automatic(key) {
            let vectors = sides.filter(|&(_, side)| key.handle(side) == Handle::Vector);
            unknowns.extend(vectors.map(|side| Unknown { sides: vec![side], is_clamped: false }));
        } else if is_closed && index == last && !level[index] {
            let seam = &mut unknowns[0];
            seam.sides.extend(sides);
            seam.is_clamped |= is_clamped(key);
        } else if !level[index] {
            unknowns.push(Unknown { sides: sides.collect(), is_clamped: is_clamped(key) });
        }
    }
    unknowns
}
