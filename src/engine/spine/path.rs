//! Path constraints: bones strung along the path that a slot shows.

use glam::DVec2;

use super::body::Body;
use super::curve_walk::Walk;
use super::faults::Faults;
use crate::base::v8;
use crate::rig::spine::constraint::{Path, Settings, Spacing, Turning};
use crate::rig::spine::plane::{EPSILON, TO_RADIANS, angle, heading, wrap_radians};

/// Where one bone starts, or the last one ends.
#[derive(Clone, Copy, Default)]
struct Station {
    /// From the station before.
    gap: f64,
    /// Of the bone that ends here, in the world.
    bone_length: f64,
    point: DVec2,
    direction: f64,
}

impl<F: Faults> Body<'_, F> {
    pub fn run_path(&mut self, path: &Path, settings: &Settings) {
        let [position, spacing, mix_rotate, mix_x, mix_y, ..] = settings.values;
        let shape =
            self.slot_states[path.slot].attachment.and_then(|shown| self.skeleton.attachments[shown].path.as_ref());
        let Some(shape) = shape.filter(|_| [mix_rotate, mix_x, mix_y] != [0.0; 3]) else { return };
        let mut walk = Walk::new(shape, &self.vertices(path.slot));
        let mut stations = self.spaced(path, spacing);
        let unit = match path.spacing {
            Spacing::Percent => walk.length(),
            Spacing::Proportional => walk.length() / stations.len() as f64,
            Spacing::Length | Spacing::Fixed => 1.0,
        };
        let mut distance = if path.position_is_share { position * walk.length() } else { position };
        for station in &mut stations {
            distance += station.gap * unit;
            (station.point, station.direction) = walk.at(distance);
        }
        self.string_bones(path, &stations, DVec2::new(mix_x, mix_y), mix_rotate);
    }

    fn spaced(&self, path: &Path, spacing: f64) -> Vec<Station> {
        let measured = path.bones.len().saturating_sub(usize::from(path.turning == Turning::Tangent));
        let station = |&bone: &usize| {
            let length = self.skeleton.bones[bone].length;
            let in_world = (self.bones[bone].world.x * length).length();
            let (gap, bone_length) = match path.spacing {
                Spacing::Percent => (spacing, in_world),
                _ if length < EPSILON => (spacing, 0.0),
                Spacing::Length => (v8::at_least(0.0, length + spacing) * in_world / length, in_world),
                Spacing::Fixed => (spacing * in_world / length, in_world),
                Spacing::Proportional => (in_world, in_world),
            };
            Station { gap, bone_length, ..Station::default() }
        };
        let mut stations: Vec<_> =
            [Station::default()].into_iter().chain(path.bones[..measured].iter().map(station)).collect();
        let total = stations.iter().fold(0.0, |total, station| total + station.bone_length);
        if path.spacing == Spacing::Proportional && total > 0.0 {
            let factor = stations.len() as f64 / total * spacing;
            for station in stations[1..].iter_mut() {
                station.gap *= factor;
            }
        }
        stations
    }

    fn string_bones(&mut self, path: &Path, stations: &[Station], mix: DVec2, mix_rotate: f64) {
        let joins_tips = path.turning == Turning::Chain && path.rotation == 0.0;
        let offset = match self.bones[self.skeleton.slots[path.slot].bone].world.determinant() > 0.0 {
            _ if path.rotation == 0.0 => 0.0,
            true => path.rotation * TO_RADIANS,
            false => path.rotation * -TO_RADIANS,
        };
        let mut start = stations[0].point;
        for (index, &bone) in path.bones.iter().enumerate() {
            let (length, world) = (self.skeleton.bones[bone].length, self.edit_world(bone));
            world.origin += (start - world.origin) * mix;
            let next = stations.get(index + 1).copied().unwrap_or_default();
            let chord = next.point - start;
            start = next.point;
            if path.turning == Turning::ChainScale && next.bone_length != 0.0 {
                world.x *= (chord.length() / next.bone_length - 1.0) * mix_rotate + 1.0;
            }
            if mix_rotate > 0.0 {
                let wanted = match path.turning {
                    Turning::Tangent => stations[index].direction,
                    _ if next.gap == 0.0 => next.direction,
                    _ => angle(chord),
                };
                let mut turn = wanted - angle(world.x);
                if joins_tips {
                    start += (heading(turn).rotate(world.x) * length - chord) * mix_rotate;
                } else {
                    turn += offset;
                }
                let turn = heading(wrap_radians(turn) * mix_rotate);
                (world.x, world.y) = (turn.rotate(world.x), turn.rotate(world.y));
            }
        }
    }
}
