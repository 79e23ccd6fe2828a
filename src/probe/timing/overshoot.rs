//! The `overshoot` probe.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use glam::{DAffine3, DVec3};
use serde_json::json;

use super::hold_drift::unseen;
use super::signal::{Gauge, Of, Watched, curve_probe, scan};
use crate::base::mistake::Mistake;
use crate::base::quantity::Dimension;
use crate::base::window::{Marks, Moment};
use crate::base::yaml::Node;
use crate::probe::limbs::anatomy;
use crate::probe::viewpoint::Space;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Largest, Measurement, Need, Point, Probe, Recording, Refusal,
    Series, SpanKind, Violations,
};
use crate::rig::{Keyed, orientation};
use crate::schedule::{SAME_INSTANT, stored_time_error};
use crate::trace::Frame;
use crate::trace::shell::DEFAULT_SHELL;

/// Keys this many frames apart or less leave no room for a curve between them.
const BAKED: f64 = 1.5;

curve_probe! {
    /// Measures the furthest that a motion goes past two keys.
    ///
    /// The default limit is 0.1% of the rig's size, or 0.1° with `of: rotation`, or a weight of 0.001 for `channels`.
    /// Each span between two keys is judged along the line from one pose to the next.
    ///
    /// It cannot tell the key poses of a baked clip, a layer, FBX or Spine, so give their times in `keys`.
    pub struct Overshoot {
        /// The times of the key poses. By default they are the clip's own keys, and each bone is then judged in its
        /// parent's space.
        #[schemars(with = "Option<Vec<Moment>>")]
        keys: Option<Vec<Node>>,
    }
}

impl Documented for Overshoot {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length, Dimension::Angle, Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { prop: {} } }",
        "schedule: { drive: { prop.at.x: { handles: auto_clamped, 0s: 0, 0.3s: 1m, 0.7s: 1m, 1s: 0 } } }",
        "expect: [overshoot: { keys: [0s, 0.3s, 0.7s, 1s], max: 1mm }]",
    ];
    const FAULT: [&str; 2] = ["auto_clamped", "auto"];
}

/// The samples on either side of a key, which are one if the key is on a sample.
type Key = RangeInclusive<usize>;

/// Pairs of successive keys.
type Spans = Vec<[Key; 2]>;

/// How far past its keys a value is: along the line from one key to the other, so that an arc is no overshoot; or in
/// any direction, if the two are the same.
fn beyond(value: DVec3, [from, to]: &[Key; 2], at_keys: &HashMap<usize, DVec3>, noise: f64) -> f64 {
    let line = at_keys[to.start()] - at_keys[from.end()];
    let line = (line.length() > noise).then(|| line.normalize());
    let from_keys = || from.clone().chain(to.clone()).map(|sample| value - at_keys[&sample]);
    let past = |way: DVec3| from_keys().map(|offset| offset.dot(way)).fold(f64::INFINITY, f64::min);
    let distance = || from_keys().map(DVec3::length).fold(f64::INFINITY, f64::min);
    line.map_or_else(distance, |line| past(line).max(past(-line)).max(0.0))
}

/// For each gauge and each of its spans, the furthest past its keys that it is at a judged sample, and which that is.
/// One pass reads the keys, and a second what lies between them.
fn overshoots<'a>(
    evidence: &Evidence<'a>,
    (run, judged): (&'a Recording, &[usize]),
    gauges: &mut [Gauge],
    spans: &[Spans],
    series: &mut Series,
) -> Result<Vec<Vec<Largest<usize>>>, Refusal> {
    let keys: Vec<BTreeSet<_>> =
        spans.iter().map(|spans| spans.iter().flatten().cloned().flatten().collect()).collect();
    let mut at_keys = vec![HashMap::new(); gauges.len()];
    scan(evidence.frames_of(run)?, gauges, |sample, values| {
        for gauge in (0..values.len()).filter(|&gauge| keys[gauge].contains(&sample)) {
            at_keys[gauge].insert(sample, values[gauge]);
        }
    })?;
    let noises: Vec<_> = gauges.iter().map(|gauge| gauge.noise).collect();
    let mut found: Vec<Vec<_>> = spans.iter().map(|spans| spans.iter().map(|_| Largest::default()).collect()).collect();
    scan(evidence.frames_of(run)?, gauges, |sample, values| {
        if judged.binary_search(&sample).is_err() {
            return;
        }
        // A parent that is scaled to nothing leaves its child no place of its own.
        for (gauge, &value) in values.iter().enumerate().filter(|(_, value)| value.is_finite()) {
            let first = spans[gauge].partition_point(|[_, to]| *to.start() < sample);
            let holding = spans[gauge].iter().zip(&mut found[gauge]).skip(first);
            for (span, furthest) in holding.take_while(|([from, _], _)| *from.end() <= sample) {
                let amount = beyond(value, span, &at_keys[gauge], noises[gauge]);
                furthest.offer(amount, sample);
                series.raise_near(run.trace.times()[sample], amount);
            }
        }
    })?;
    Ok(found)
}

impl Overshoot {
    fn given(keys: &[Node], run: &Recording, marks: &Marks) -> Result<Spans, Refusal> {
        let times = run.trace.times();
        let key = |node: &Node| {
            let time = run.timeline.clock.seconds(marks.time(node)?);
            let after = times.partition_point(|&known| known < time - SAME_INSTANT);
            match times.partition_point(|&known| known <= time + SAME_INSTANT).checked_sub(1) {
                Some(before) if after < times.len() => Ok(before.min(after)..=after),
                _ => Err(Refusal::no_evidence(format!("the key at frame {} is outside the run", run.frame_at(time)))),
            }
        };
        let mut keys = keys.iter().map(key).collect::<Result<Vec<_>, _>>()?;
        keys.sort_by_key(|key| *key.start());
        Ok(keys.windows(2).map(|pair| [pair[0].clone(), pair[1].clone()]).collect())
    }

    /// Each keyed value as it is in its parent's space, with the spans between its keys.
    fn keyed<'a>(&self, run: &'a Recording) -> Result<Vec<(Gauge<'a>, Spans)>, Refusal> {
        if self.space != Space::World {
            return Err(Refusal::no_evidence(
                "a clip's own keys are judged in each bone's parent's space; give `keys`",
            ));
        }
        let times = run.trace.times();
        let channels = self.channels.as_ref().map(|channels| Watched::chosen_channels(run, channels)).transpose()?;
        let bones = if channels.is_none() { anatomy::chosen(run, self.bones.as_ref())? } else { Vec::new() };
        let playing = |&time: &f64| match run.timeline.keyed_at(time).clips[..] {
            [only] => Some((only.clip, only.time)),
            _ => None,
        };
        let playing: Vec<_> = times.iter().map(playing).collect();
        let signal = |keyed: Keyed| match keyed {
            Keyed::Channel(channel) => channels.as_ref()?.contains(&channel).then(|| Gauge::of_channel(run, channel)),
            Keyed::At(bone) if self.of == Of::Position && bones.contains(&bone) => {
                let mut parent = DAffine3::IDENTITY;
                let read = move |frame: &Frame| {
                    if frame.sample == 0 {
                        parent = run.rig.above(bone, run.timeline.root_at(0.0), frame.world);
                    }
                    Ok(parent.transform_vector3(run.local_in(frame, bone).translation))
                };
                let (name, noise) = (run.trace.bones[bone].clone(), run.least_motion().ok()?);
                Some(Gauge { name, bone: Some(bone), point: Some(Point::origin(bone)), noise, read: Box::new(read) })
            }
            Keyed::Turn(bone) if bones.contains(&bone) => {
                let per_degree = if self.of == Of::Position { lever(run, bone).to_radians() } else { 1.0 };
                Some(Gauge::of_turns(run, bone, per_degree, move |frame| orientation(&run.local_in(frame, bone))))
            }
            _ => None,
        };
        let mut clips: Vec<_> = playing.iter().flatten().map(|&(clip, _)| clip).collect();
        clips.sort_unstable();
        clips.dedup();
        let mut keyed = Vec::new();
        for clip in clips {
            let least = BAKED / run.rig.clips[clip].rate.unwrap_or(f64::INFINITY);
            for (target, keys) in run.rig.clips[clip].keys_by_target() {
                let spans = spans(&playing, clip, &keys, least);
                keyed.extend((!spans.is_empty()).then(|| signal(target)).flatten().map(|signal| (signal, spans)));
            }
        }
        Ok(keyed)
    }
}

/// How far from a joint its turning is measured: at its tip or its furthest child.
fn lever(run: &Recording, bone: usize) -> f64 {
    let rig = &run.rig;
    let children = rig.bones.iter().filter(|child| child.parent == Some(bone)).map(|child| child.rest.at);
    let lengths = children.chain(rig.bones[bone].tip).map(|end| rig.rest_world()[bone].transform_vector3(end).length());
    lengths.reduce(f64::max).filter(|&length| length > 0.0).unwrap_or(DEFAULT_SHELL) * run.root_scale()
}

/// The stretches of a run in which the clip plays from one key to the next, of `least` seconds or more.
fn spans(playing: &[Option<(usize, f64)>], clip: usize, keys: &[f64], least: f64) -> Spans {
    let time = |sample: usize| playing.get(sample)?.filter(|playing| playing.0 == clip).map(|playing| playing.1);
    if keys.windows(2).all(|pair| pair[1] - pair[0] < least) {
        return Vec::new();
    }
    let is_on = |time: f64, key: usize| keys.get(key).is_some_and(|key| (time - key).abs() <= stored_time_error(time));
    // The index of the key before, for a sample that is on no key.
    let span = |sample: usize| {
        let time = time(sample)?;
        let before = keys.partition_point(|&key| key < time).checked_sub(1)?;
        (*keys.get(before + 1)? - keys[before] >= least && !is_on(time, before) && !is_on(time, before + 1))
            .then_some(before)
    };
    let samples: Vec<_> = (0..playing.len()).map(|sample| (sample, span(sample))).collect();
    let whole = |inside: &[(usize, Option<usize>)]| {
        let (first, last, before) = (inside[0].0, inside[inside.len() - 1].0, inside[0].1?);
        let [entry, exit] = [time(first.checked_sub(1)?)?, time(last + 1)?];
        // One that a loop's seam, a turn of a ping-pong or a cut interrupts never reaches its other key.
        let crosses = |a: f64, b: f64| a < time(first).unwrap_or(a) && time(last).unwrap_or(b) < b;
        let returns = |a: f64, b: f64| a > time(first).unwrap_or(a) && time(last).unwrap_or(b) > b;
        let key = |outer: usize, inner: usize, time: f64| match is_on(time, before) || is_on(time, before + 1) {
            true => outer..=outer,
            false => outer.min(inner)..=outer.max(inner),
        };
        (crosses(entry, exit) || returns(entry, exit))
            .then(|| [key(first - 1, first, entry), key(last + 1, last, exit)])
    };
    samples.chunk_by(|a, b| a.1 == b.1).filter_map(whole).collect()
}

impl Probe for Overshoot {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            reads: self.watched().reads(),
            need: Need::EveryStep,
            principle: Some("follow-through is keyed on purpose; an overshoot that the curve invents reads as rubbery"),
            fix: Some("clamp the tangents of the two keys; if a settle is wanted, key its extreme"),
            ..Descriptor::of(self.watched().dimension())
        }
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        self.keys.iter().flatten().try_for_each(|key| marks.time(key).map(drop))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let (run, stretches) = evidence.finely();
        let judged: Vec<_> = stretches.into_iter().flatten().collect();
        let keyed: Vec<_> = match &self.keys {
            Some(keys) => {
                let spans = Self::given(keys, run, evidence.marks)?;
                self.watched().gauges(run, &judged)?.into_iter().map(|signal| (signal, spans.clone())).collect()
            }
            None => self.keyed(run)?,
        };
        let (natural_max, mut worst, mut found) =
            (unseen(run, self.describe().dimension)?, Largest::default(), Vec::new());
        let mut violations = Violations::default();
        let (mut gauges, mut spans): (Vec<_>, Vec<Spans>) = keyed.into_iter().unzip();
        for spans in &mut spans {
            spans.retain(|[from, to]| from.end() + 1 < *to.start());
        }
        let mut series = evidence.series(Course::Worst);
        let is_idle = spans.iter().all(Vec::is_empty);
        let each =
            if is_idle { Vec::new() } else { overshoots(evidence, (run, &judged), &mut gauges, &spans, &mut series)? };
        for (signal, (spans, furthest)) in gauges.iter().zip(spans.iter().zip(each)) {
            for ([from, to], furthest) in spans.iter().zip(furthest) {
                let Some((amount, sample)) = furthest.0 else { continue };
                let frames = [*from.end(), *to.start()];
                worst.offer(amount, (signal, sample, frames));
                if amount > evidence.max.unwrap_or(natural_max) {
                    violations.add(&signal.name, frames.map(|sample| run.trace.times()[sample]), amount);
                }
                found.extend(
                    (amount > natural_max / 10.0)
                        .then(|| (amount, &signal.name, frames.map(|sample| run.frame(sample)))),
                );
            }
        }
        let (value, (signal, sample, [first, last])) = worst.or_refuse(match self.keys {
            Some(_) => "no judged sample lies between two of the `keys`",
            None => "no curve of this clip is known to have room between its keys, as none has once it is baked; give the times of the key poses in `keys`",
        })?;
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut listed = std::collections::HashSet::new();
        found.retain(|&(_, name, frames)| listed.insert((name, frames)));
        let found =
            found.iter().map(|(amount, name, frames)| json!({ "name": name, "frames": frames, "amount": amount }));
        let illustration = evidence.illustrate(run, sample, |sketch| {
            signal.sketch(sketch, first..last + 1);
            sketch.span(SpanKind::Move, signal.bone, run.times_of(&(first..last + 1)), true);
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, signal.bone)),
            seen: format!(
                "`{}` goes {} past its keys in {}",
                signal.name,
                run.reported(self.describe().dimension).show(value),
                run.frames(first, last)
            ),
            likely: Some("smooth tangents that are not clamped".to_owned()),
            natural_max: Some(natural_max),
            violations,
            series,
            illustration,
            details: json!({ "found": found.collect::<Vec<_>>() }),
            ..Measurement::default()
        })
    }
}
