//! From stepped blocking to curves, keeping each pose held until its move begins.

use schemars::JsonSchema;
use serde::Deserialize;

use super::draft::{ClipDraft, is_same_time};
use crate::author::written_keys::HandleKind;
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::quantity::Time;
use crate::base::schema::written_as;
use crate::base::selector::Selector;
use crate::base::yaml::{Node, OneOrMany, Placed};
use crate::rig::fcurve::{FCurve, Handle, Interpolation, Key, ROUNDING};

/// Three frames at 24 fps.
const DEFAULT_TRANSITION: f64 = 0.125;

#[derive(Clone, Debug)]
pub struct Spline(Placed<Keys>);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Keys {
    /// Names or patterns of the bones to edit. By default they are all that are keyed.
    bones: Option<Placed<Selector>>,
    /// How long a move takes. The default is 0.125 s.
    transition: Option<Placed<Time>>,
    /// From a pose's time to the length of the move out of it.
    #[schemars(with = "Option<std::collections::BTreeMap<String, Time>>")]
    transitions: Option<Node>,
    /// Poses that are passed through, and not held.
    unheld: Option<OneOrMany<Placed<Time>>>,
    /// The holds, in place of those that would be found.
    holds: Option<Vec<[Placed<Time>; 2]>>,
    /// The handles of the keys that have none of their own. The default is `auto_clamped`.
    handles: Option<HandleKind>,
}

/// A time at which some track has a key.
struct Column {
    time: f64,
    is_pose: bool,
}

written_as!(Spline: bool, Keys);

impl Spline {
    /// `None` for `false`.
    pub fn read(node: &Node) -> Result<Option<Self>, Mistake> {
        if node.is_map() {
            return node.parse().map(Self).map(Some);
        }
        Ok(node.parse::<bool>()?.then(|| Self(Placed { value: Keys::default(), origin: node.origin.clone() })))
    }

    pub fn apply(&self, draft: &mut ClipDraft) -> Result<(), Mistake> {
        let chosen = draft.chosen(self.0.bones.as_ref(), &self.0)?;
        let columns = columns(chosen.iter().filter_map(|&track| draft.tracks[track].curve()));
        let holds = self.holds(draft, &columns)?;
        let most_keys = (chosen.len() * (columns.len() + holds.len())) as u64;
        limits::ASSET_BYTES.check(most_keys * size_of::<Key>() as u64).map_err(|over| self.0.mistake(over))?;
        // Every track is keyed on every column, so that the body starts and stops as one.
        let copies: Vec<_> = columns.iter().map(|column| (column.time, column.time)).chain(holds).collect();
        let handle = self.0.handles.map(Handle::from);
        for track in chosen {
            let Some(curve) = draft.tracks[track].curve_mut() else { continue };
            let copy = |&(from, time): &(f64, f64)| {
                let before = curve.keys()[curve.key_before(time)];
                Key { time, value: curve.value(from), handles: [None; 2], ..before }
            };
            let copies: Vec<_> = copies.iter().map(copy).collect();
            curve.edit(|keys| {
                // The sort is stable, so a key that was there wins over a copy.
                keys.extend(copies);
                keys.sort_by_key(|key| (key.time / ROUNDING).round() as i64);
                keys.dedup_by(|copy, key| is_same_time(copy.time, key.time));
                for key in keys {
                    key.interpolation = Interpolation::Bezier;
                    key.handles = key.handles.map(|own| own.or(handle));
                }
            });
        }
        Ok(())
    }

    /// The start and end of each.
    fn holds(&self, draft: &ClipDraft, columns: &[Column]) -> Result<Vec<(f64, f64)>, Mistake> {
        let keys = &self.0;
        if let Some(holds) = &keys.holds {
            let hold = |[from, to]: &[Placed<Time>; 2]| match (draft.time(from)?, draft.time(to)?) {
                (start, end) if start < end => Ok((start, end)),
                _ => Err(to.mistake("a hold must end after it starts")),
            };
            return holds.iter().map(hold).collect();
        }
        let pose_at = |time: &Placed<Time>| {
            let seconds = draft.time(time)?;
            let found = columns.iter().position(|column| column.is_pose && is_same_time(column.time, seconds));
            found.ok_or_else(|| time.mistake("the splined bones have no pose at this time"))
        };
        let usual = keys.transition.as_ref().map_or(Ok(DEFAULT_TRANSITION), |time| draft.time(time))?;
        let mut transitions = vec![usual; columns.len()];
        for (pose, length) in keys.transitions.as_ref().map_or(Ok(&[][..]), Node::entries)? {
            transitions[pose_at(&pose.parse()?)?] = draft.time(&length.parse()?)?;
        }
        if transitions.contains(&0.0) {
            return Err(keys.mistake("a transition needs some time"));
        }
        for pose in super::each(&keys.unheld) {
            transitions[pose_at(pose)?] = f64::INFINITY;
        }
        // A move that has a breakdown in it has been timed by hand.
        let moves = columns.windows(2).zip(transitions).filter(|(pair, _)| pair[0].is_pose && pair[1].is_pose);
        let holds = moves.map(|(pair, transition)| (pair[0].time, pair[1].time - transition));
        Ok(holds.filter(|(start, end)| end - start > ROUNDING).collect())
    }
}

fn columns<'a>(curves: impl Iterator<Item = &'a FCurve>) -> Vec<Column> {
    let keys = curves.flat_map(FCurve::keys);
    let mut columns: Vec<_> = keys.map(|key| Column { time: key.time, is_pose: !key.is_breakdown }).collect();
    columns.sort_by(|a, b| a.time.total_cmp(&b.time));
    columns.dedup_by(|next, kept| {
        let is_same = is_same_time(next.time, kept.time);
        kept.is_pose |= is_same && next.is_pose;
        is_same
    });
    columns
}
