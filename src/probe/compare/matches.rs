//! The `matches` probe.

use glam::DAffine3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::pairing::Pairing;
use crate::author::RigSpec;
use crate::base::maths;
use crate::base::quantity::{Amount, Dimension, Distance, Ratio, written_in};
use crate::base::schema::{ENGINE, schema_by};
use crate::base::selector::Selector;
use crate::base::text::{counted, rounded};
use crate::base::yaml::{Entries, Node, deserialize_from_node};
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Fold, Folding, Form, Frames, Lack, Largest, Limiting,
    Measurement, Need, Overlay, Probe, Reads, Recording, Refusal, Remarks, Series, Sketch, Violations,
};
use crate::schedule::ScheduleSpec;
use crate::trace::{Frame, shell};

/// Keys of a variant's schedule that give its run no reason to be longer or shorter.
const KEEP_LENGTH: [&str; 5] = ["fps", "dt", "root", "substeps", "physics"];

/// In seconds. Resampling may pad a clip to its next frame.
const LENGTH_TOLERANCE: f64 = 0.05;

/// Measures the largest distance between the run and a variant of it.
///
/// The default limit is 0, which asks for the same bits. The variant may have another file, rate or root, or nothing
/// changed at all. A failure names the first frame and bone that differ, and the worst; a tiny difference is also given
/// in ulps.
///
/// It compares the instants that both runs sampled, and reports how many. It never interpolates, so it cannot see
/// between those instants. A variant keeps the case's frame rate unless it sets one. Runs whose lengths differ by more
/// than 50 ms fail, unless the variant's schedule asks for that.
///
/// Bones are paired by name, and an unpaired one fails unless `bones` leaves it out; gltfpack, for one, adds a node for
/// each mesh. The transform of a node that only holds a skinned mesh is left out, as glTF says, unless `bones` chooses
/// nothing else; its morph weights are compared.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Matches {
    /// The variant's rig, which is laid over the case's as a case is laid over its defaults.
    #[schemars(with = "Option<RigSpec>")]
    rig: Option<Node>,
    /// The variant's engine, which is laid over the case's.
    #[schemars(extend("$ref" = ENGINE))]
    engine: Option<Node>,
    /// The variant's schedule, which is laid over the case's.
    #[schemars(with = "Option<ScheduleSpec>")]
    schedule: Option<Node>,
    /// The bones to compare. By default they are all.
    bones: Option<Selector>,
    /// The largest distance allowed: a length, or a count of last bits such as `4ulp`. The default is 0, which asks for
    /// the same bits, the sign of zero included.
    within: Within,
    /// The largest difference allowed in a morph weight. The default is 0.001, or 0 if `within` is 0.
    channel_within: Option<Ratio>,
    /// `world`, the default, compares the runs as they are. `root` undoes the schedule's `root` and its drives.
    space: SolidSpace,
    /// The distance is taken at each bone's origin and this far along its axes, as they are scaled at rest. The default
    /// is 3 cm.
    shell: Option<Distance>,
    /// A map from a bone's name in this run to its name in the variant.
    rename: Entries<String>,
}

impl Documented for Matches {
    const FAMILY: Family = Family::Core;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length, Dimension::Ulps];
    const EXAMPLE: &[&str] = &["rig: { generate: walk }", "expect: [matches: { schedule: { fps: 120 } }]"];
    const FAULT: [&str; 2] = ["fps: 120", "speed: 1.01"];
}

#[derive(Clone, Copy)]
struct Within(Dimension, Amount);

impl Default for Within {
    fn default() -> Self {
        Self(Dimension::Length, Amount::Fixed(0.0))
    }
}

deserialize_from_node!(Within, |node| match written_in(node, "ulp") {
    Some(ulps) => Ok(Within(Dimension::Ulps, Amount::Fixed(ulps))),
    None => node.parse().map(|Distance(amount)| Within(Dimension::Length, amount)),
});
schema_by!(Within, |_| Amount::schema(&[Dimension::Length, Dimension::Ulps]));

/// A sample and a bone of this run.
type Place = (usize, usize);

#[derive(Default)]
struct Differences {
    worst: Largest<Place>,
    /// These two have the number that differs most, too.
    most_ulps: Largest<(Place, usize)>,
    first_over: Option<(Place, usize)>,
    samples_over: usize,
    /// With its sample and channel.
    widest_channel: Largest<(usize, usize)>,
    violations: Violations,
}

/// The most ulps between two like numbers, and which those are.
fn ulps_between(a: &DAffine3, b: &DAffine3) -> (f64, usize) {
    let pairs = a.to_cols_array().into_iter().zip(b.to_cols_array());
    pairs.map(|(a, b)| maths::ulps_apart(a, b) as f64).zip(0..).collect::<Largest<_>>().0.unwrap_or_default()
}

impl Matches {
    /// A clip that an optimiser cut short matches perfectly as far as it goes.
    fn length_breach(&self, runs: [&Recording; 2]) -> Option<String> {
        let retimed = |schedule: &Node| schedule.without(&KEEP_LENGTH).entries().is_ok_and(|rest| !rest.is_empty());
        let [ours, theirs] = runs.map(|run| run.timeline.duration());
        let differs = (ours - theirs).abs() > LENGTH_TOLERANCE && !self.schedule.as_ref().is_some_and(retimed);
        differs.then(|| {
            format!(
                "this run lasts {} s and the other {} s; set `duration` to compare a part",
                rounded(ours),
                rounded(theirs)
            )
        })
    }

    fn channel_breach(&self, this: &Recording, widest: Largest<(usize, usize)>, exact: bool) -> Option<String> {
        let allowed = self.channel_tolerance(exact);
        let (gap, (sample, channel)) = widest.0.filter(|&(gap, _)| gap > allowed)?;
        let (name, frame) = (&this.trace.channels[channel], this.frame(sample));
        if this.rig.channels_are_digests() {
            // A digest can only be the same or not, so a tolerance leaves it out.
            return exact.then(|| format!("`{name}` differ at frame {frame}"));
        }
        Some(format!("`{name}` differs by {} at frame {frame}, and `channel_within` is {allowed}", rounded(gap)))
    }

    /// Marks the point of a bone's shell that is furthest from where the other run has it.
    fn sketch(
        &self,
        sketch: &mut Sketch,
        other: &Recording,
        pairing: &Pairing,
        reaches: &[f64],
        bone: usize,
    ) -> Option<()> {
        let (run, sample) = (sketch.run, sketch.sample);
        let &(_, their_sample) = pairing.samples.iter().find(|pair| pair.0 == sample)?;
        let (&(_, their_bone), &reach) = pairing.bones.iter().zip(reaches).find(|(pair, _)| pair.0 == bone)?;
        let undo = |run, sample| self.space.undo(run, sample).ok().flatten().unwrap_or_default();
        let carried =
            undo(run, sample).inverse() * undo(other, their_sample) * *other.trace.world(their_sample, their_bone);
        let [ours, theirs] = [run.trace.world(sample, bone), &carried].map(|world| shell::points(world, reach));
        let gaps = ours.into_iter().zip(theirs).map(|(ours, theirs)| (ours.distance(theirs), (ours, theirs)));
        let (_, (ours, theirs)) = gaps.collect::<Largest<_>>().0?;
        sketch.subject(Form::Point(ours));
        sketch.gap(theirs, ours);
        Some(())
    }

    fn channel_tolerance(&self, exact: bool) -> f64 {
        self.channel_within.map_or(if exact { 0.0 } else { shell::DEFAULT_CHANNEL_TOLERANCE }, f64::from)
    }
}

impl Probe for Matches {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Within(self.within.1),
            need: Need::Variant(Overlay {
                rig: self.rig.clone(),
                engine: self.engine.clone(),
                schedule: self.schedule.clone(),
            }),
            reads: Reads::Frames(self),
            ..Descriptor::of(self.within.0)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        evidence.fold(self)
    }
}

impl Folding for Matches {
    fn start<'a>(&'a self, evidence: Evidence<'a>) -> Result<Box<dyn Fold + 'a>, Refusal> {
        let runs @ [this, other] =
            [evidence.run, evidence.other.ok_or_else(|| Refusal::no_evidence("there is no other run"))?];
        let pairing = Pairing::new(runs, evidence.judged, self.bones.as_ref(), &self.rename)?;
        let shell = self.shell.map_or(Ok(shell::DEFAULT_SHELL), |shell| this.resolve(shell.0))?;
        let reach = |run: &Recording, bone: usize| shell::reach(shell, &run.rig.rest_world()[bone]);
        let reaches = pairing.bones.iter().map(|&(a, b)| reach(this, a).min(reach(other, b))).collect();
        let (theirs, found) = (evidence.frames_of(other)?, Differences::default());
        Ok(Box::new(InStep {
            probe: self,
            evidence,
            runs,
            series: evidence.series(Course::Worst).sparse(),
            pairing,
            reaches,
            theirs,
            compared: 0,
            found,
        }))
    }
}

/// Plays the other run as far as this one has got.
struct InStep<'a> {
    probe: &'a Matches,
    evidence: Evidence<'a>,
    runs: [&'a Recording; 2],
    series: Series,
    pairing: Pairing,
    /// For each pair of bones.
    reaches: Vec<f64>,
    theirs: Frames<'a>,
    /// How many of the shared instants have been seen.
    compared: usize,
    found: Differences,
}

impl Fold for InStep<'_> {
    fn see(&mut self, ours @ &Frame { sample, .. }: &Frame) -> Result<(), Refusal> {
        let Self {
            probe, runs: [this, other], evidence: Evidence { max, .. }, series, pairing, reaches, found, ..
        } = self;
        let Some(&(_, their_sample)) = pairing.samples.get(self.compared).filter(|pair| pair.0 == sample) else {
            return Ok(());
        };
        self.compared += 1;
        let Some(theirs) = self.theirs.advance_to(their_sample)? else { return Ok(()) };
        let (undo_this, undo_other) = (probe.space.undo(this, sample)?, probe.space.undo(other, their_sample)?);
        let mut over = Vec::new();
        for (&(bone, their_bone), &reach) in pairing.bones.iter().zip(&*reaches) {
            let [a, b] = [(undo_this, ours.world[bone]), (undo_other, theirs.world[their_bone])]
                .map(|(undo, world)| undo.map_or(world, |undo| undo * world));
            let (ulps, component) = ulps_between(&a, &b);
            let value = match probe.within.0 {
                Dimension::Ulps => ulps,
                _ => shell::distance(shell::points(&a, reach), shell::points(&b, reach)),
            };
            found.worst.offer(value, (sample, bone));
            series.raise(sample, value);
            found.most_ulps.offer(ulps, ((sample, bone), component));
            if max.is_some_and(|max| value > max || max == 0.0 && ulps > 0.0) {
                over.push((bone, component));
                found.violations.add_sample(this, &this.trace.bones[bone], sample, value);
            }
        }
        found.samples_over += usize::from(!over.is_empty());
        if found.first_over.is_none() {
            // Children follow their parent, so the highest bone is where the runs part.
            let highest = over.into_iter().min_by_key(|&(bone, _)| this.rig.lineage(bone).count());
            found.first_over = highest.map(|(bone, component)| ((sample, bone), component));
        }
        for &(channel, their_channel) in &pairing.channels {
            let gap = (ours.channels[channel] - theirs.channels[their_channel]).abs();
            found.widest_channel.offer(gap, (sample, channel));
            if gap > probe.channel_tolerance(*max == Some(0.0)) && !this.rig.channels_are_digests() {
                found.violations.add_sample(this, &this.trace.channels[channel], sample, gap);
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Measurement, Refusal> {
        let Self { probe, runs: runs @ [run, _], evidence, series, pairing, reaches, theirs, mut found, .. } = *self;
        let max = evidence.max;
        // A NaN in the rest of the other run counts too.
        theirs.for_each(|_| Ok(()))?;
        let no_bone = || Lack::NoBone.because("the runs have no bone in common");
        let ((value, worst), (ulps, most_ulps)) = found.worst.0.zip(found.most_ulps.0).ok_or_else(no_bone)?;
        let exact = max == Some(0.0);
        let only_bits = exact && value == 0.0 && ulps > 0.0;
        let (sample, bone) = if only_bits { most_ulps.0 } else { worst };
        let place = |(sample, bone): Place| format!("`{}` at frame {}", run.trace.bones[bone], run.frame(sample));
        let components = run.trace.component_names();
        let number = |(at, component): (Place, usize)| format!("`{}` of {}", components[component], place(at));
        let instants = counted(pairing.samples.len(), "shared instant");
        let seen = match found.first_over {
            Some(first) => format!(
                "the runs differ most in {}; they first part in {}, and differ at {} of {instants}",
                place((sample, bone)),
                if exact { number(first) } else { place(first.0) },
                found.samples_over
            ),
            None if ulps == 0.0 => format!("the runs are the same to the bit at {instants}"),
            None => format!("the runs differ most in {}, over {instants}", place((sample, bone))),
        };
        let tiny = ulps > 0.0 && value < 1e-9 && probe.within.0 == Dimension::Length;
        let seen = if tiny {
            format!("{seen}; the largest difference in a number is {ulps} ulp, in {}", number(most_ulps))
        } else {
            seen
        };
        let breach = match max {
            _ if only_bits => Some(format!("{} differs in its last bits or in the sign of a zero", number(most_ulps))),
            Some(_) => {
                let length = probe.length_breach(runs);
                if length.is_some() {
                    let gap = (runs[0].timeline.duration() - runs[1].timeline.duration()).abs();
                    found.violations.add_breach("length", "", [0.0; 2], gap);
                }
                length.or_else(|| probe.channel_breach(run, found.widest_channel, exact))
            }
            None => None,
        };
        let likely = match found.first_over {
            _ if exact && probe.within.0 == Dimension::Length && value < 1e-6 => {
                "rounding: `within` is 0 unless given, which asks for the same bits"
            }
            Some(((first, _), _)) if first == pairing.samples[0].0 => {
                "the runs differ from the start: compare rest poses, units and first keys"
            }
            _ => "the runs start alike: compare keys and interpolation where they first part",
        };
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(bone))),
            seen,
            likely: Some(likely.to_owned()),
            breach,
            violations: found.violations,

            series,
            illustration: evidence.illustrate(run, sample, |sketch| {
                probe.sketch(sketch, runs[1], &pairing, &reaches, bone);
            }),
            remarks: Remarks { is_exact: exact, ..Remarks::default() },
            details: json!({
                "exact": exact,
                "instants": pairing.samples.len(),
                "bones": pairing.bones.len(),
                "channels": pairing.channels.len(),
                "ulps": tiny.then_some(ulps),
                "instants_over": found.samples_over,
                "first": found.first_over.map(|((sample, bone), _)| run.spot(sample, Some(bone))),
                "component": found.first_over.map(|(_, component)| components[component]), }),
            ..Measurement::default()
        })
    }
}
