//! Takes, as clips. ufbx evaluates their curves and layers at each sample, so nothing is baked.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use super::morph::Morph;
use super::{FbxError, File, layers, node};
use crate::rig::clip::{self, Motion};
use crate::rig::span::hull;
use crate::rig::{Clip, Pose};

/// A rate outside these says nothing of how the take was made, and is ignored.
const RATES: std::ops::Range<f64> = 1e-3..1e6;

/// A rate this near a standard one is short for it, as 29.97 is for 30,000 / 1,001.
const RATE_SLACK: f64 = 1e-3;

/// In seconds. It puts a sample that falls on a step of a repeating curve after that step.
const NUDGE: f64 = 1e-12;

/// In seconds. Keys lie on whole ticks, and at 29.97 or 72 fps a frame does not, so a key may be a tick from its
/// frame; or a tick for each frame before it, if its exporter rounded the length of a frame.
const KEY_SLACK: f64 = 1e-6;

struct Take {
    file: Arc<File>,
    morphs: Arc<[Morph]>,
    /// The layers that are played.
    anim: ufbx::AnimRoot,
    /// Where the take starts and ends, in the file's own time.
    start: f64,
    end: f64,
    /// The ids of the elements that have keys, or follow one that has.
    keyed: HashSet<u32>,
    /// The times of the keys at which a curve may jump, rising.
    steps: Vec<f64>,
}

pub fn read(file: &Arc<File>, morphs: &Arc<[Morph]>, oddities: &mut Vec<String>) -> Result<Vec<Arc<Clip>>, FbxError> {
    let stacks = &file.scene.anim_stacks;
    let names = file.unique_names("clip", stacks.into_iter().map(|stack| &stack.element))?;
    let written_rate = Some(file.scene.settings.frames_per_second).filter(|rate| RATES.contains(rate));
    let rate =
        written_rate.map(|rate| clip::standard_rates().find(|exact| (exact - rate).abs() < RATE_SLACK).unwrap_or(rate));
    let mut clips = Vec::new();
    for (stack, name) in stacks.into_iter().zip(names) {
        let anim = layers::played(file, stack, oddities)?;
        // Some exporters leave an empty take beside the real one.
        if curves(&anim).next().is_none() {
            continue;
        }
        let (start, end) = declared_span(file, stack).unwrap_or_else(|| span_of_keys(&anim));
        if !(end - start).is_finite() {
            return Err(FbxError::Span(name));
        }
        let (keyed, steps) = (keyed(&anim), steps(&anim));
        let take = Take { file: file.clone(), morphs: morphs.clone(), anim, start, end, keyed, steps };
        clips.push(Arc::new(Clip::of_motion(name, end - start, rate, take)));
    }
    Ok(clips)
}

/// The animation's curves that have keys.
fn curves(anim: &ufbx::Anim) -> impl Iterator<Item = &ufbx::AnimCurve> {
    let values = anim.layers.into_iter().flat_map(|layer| &layer.anim_values);
    values
        .flat_map(|value| value.curves.iter().flatten())
        .map(|curve| &**curve)
        .filter(|curve| curve.keyframes.count > 0)
}

/// The take's own start and end. A file leaves out a property that has its default, which for these is 0.
fn declared_span(file: &File, stack: &ufbx::AnimStack) -> Option<(f64, f64)> {
    let ticks = |name| stack.element.props.find_prop(name).map(|time| time.value_int);
    let pairs = [["LocalStart", "LocalStop"], ["ReferenceStart", "ReferenceStop"]].map(|pair| pair.map(ticks));
    let pair = pairs.into_iter().find(|pair| *pair != [None; 2])?;
    let [start, end] = pair.map(|ticks| ticks.unwrap_or(0) as f64 / file.scene.metadata.ktime_second as f64);
    (end > start).then_some((start, end))
}

fn span_of_keys(anim: &ufbx::Anim) -> (f64, f64) {
    hull(curves(anim).flat_map(|curve| &curve.keyframes).map(|key| (key.time, key.time))).unwrap_or_default()
}

/// One property may follow another's. Up to FBX 7.1, a blend shape's weight follows keys on its geometry.
fn keyed(anim: &ufbx::Anim) -> HashSet<u32> {
    let properties = anim.layers.into_iter().flat_map(|layer| &layer.anim_props);
    let mut waiting: Vec<&ufbx::Element> = properties.map(|property| &*property.element).collect();
    let mut keyed = HashSet::new();
    while let Some(element) = waiting.pop() {
        if keyed.insert(element.element_id) {
            let links = element.connections_src.iter();
            waiting.extend(
                links.filter(|link| !link.src_prop.is_empty() && !link.dst_prop.is_empty()).map(|link| &*link.dst),
            );
        }
    }
    keyed
}

fn steps(anim: &ufbx::Anim) -> Vec<f64> {
    use ufbx::Interpolation::{ConstantNext, ConstantPrev};
    let spans = curves(anim).flat_map(|curve| curve.keyframes.windows(2));
    let stepped = spans.filter(|pair| matches!(pair[0].interpolation, ConstantPrev | ConstantNext));
    let mut times: Vec<_> = stepped.flat_map(|pair| [pair[0].time, pair[1].time]).collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    times
}

impl Take {
    /// The file's time for one of the clip's. A frame shows the stepped key that is on it, whichever way either
    /// was rounded.
    fn file_time(&self, time: f64) -> f64 {
        let time = (self.start + time).clamp(self.start, self.end);
        let latest = self.steps[..self.steps.partition_point(|&step| step <= time + KEY_SLACK)].last();
        // The steps of a curve that repeats are not listed.
        latest.copied().filter(|&step| step >= time - KEY_SLACK).unwrap_or(time + NUDGE)
    }

    fn is_keyed(&self, element: &ufbx::Element) -> bool {
        self.keyed.contains(&element.element_id)
    }
}

impl Motion for Take {
    fn apply(&self, time: f64, pose: &mut Pose) {
        let (anim, time) = (&*self.anim, self.file_time(time));
        let locals = node::locals(&self.file, |node| match self.is_keyed(&node.element) {
            true => ufbx::evaluate_transform(anim, node, time),
            false => node.local_transform,
        });
        pose.locals[..locals.len()].copy_from_slice(&locals);
        for (value, morph) in pose.channels.iter_mut().zip(&*self.morphs) {
            let source = &self.file.scene.blend_channels[morph.source];
            if self.is_keyed(&source.element) {
                *value = morph.value(source, ufbx::evaluate_blend_weight(anim, source, time));
            }
        }
    }

    fn activity(&self) -> Option<(f64, f64)> {
        let changes = |pair: &&[ufbx::Keyframe]| {
            let bulges = pair[0].right.dy != 0.0 || pair[1].left.dy != 0.0;
            pair[0].value != pair[1].value || pair[0].interpolation == ufbx::Interpolation::Cubic && bulges
        };
        let of_curve = |curve: &ufbx::AnimCurve| {
            let spans = curve.keyframes.windows(2).filter(changes).map(|pair| (pair[0].time, pair[1].time));
            let carries_on = |side: &ufbx::Extrapolation| side.mode != ufbx::ExtrapolationMode::Constant;
            let (from, to) = hull(spans)?;
            let from = if carries_on(&curve.pre_extrapolation) { self.start } else { from.max(self.start) };
            let to = if carries_on(&curve.post_extrapolation) { self.end } else { to.min(self.end) };
            (from < to).then_some((from - self.start, to - self.start))
        };
        hull(curves(&self.anim).filter_map(of_curve))
    }

    fn bones(&self) -> Vec<usize> {
        let moves = |node: &ufbx::Node| self.is_keyed(&node.element) || !node::inherits_plainly(node);
        self.file.nodes().enumerate().filter(|(_, node)| moves(node)).map(|(bone, _)| bone).collect()
    }
}

impl fmt::Debug for Take {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "FBX take from {} s to {} s", self.start, self.end)
    }
}
