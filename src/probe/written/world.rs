//! Answers an expression's questions from a trace.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DAffine3, DVec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::combinations::{self, Joining, Matched};
use super::summary::Window;
use crate::base::expression::{Expression, Part, Query, Summary, World};
use crate::base::maths;
use crate::base::selector::{Selector, matching};
use crate::base::text::suggestion;
use crate::probe::subject::{Point, Subject};
use crate::probe::timing::signal::turn_vector;
use crate::probe::viewpoint::{Space, Viewpoint};
use crate::probe::{Evidence, Recording, Refusal};
use crate::rig::{orientation, short_name};

/// The keys that choose an expression's space.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpaceKeys {
    /// The space in which the motion is judged: `world`, which is the default, `root` or `camera`.
    pub space: Space,
    /// With `space: root`, the bone whose travel is taken out. By default it is the schedule's `root_motion` bone, or
    /// else the highest bone above that is keyed to travel.
    pub root: Option<Selector>,
}

impl SpaceKeys {
    fn viewpoint<'a>(&self, evidence: &Evidence<'a>, bones: &[usize]) -> Result<Option<Viewpoint<'a>>, Refusal> {
        let of = |&bone: &usize| {
            Viewpoint::new(evidence.run, (self.space, self.root.as_ref()), Point::origin(bone), evidence.judged[0])
        };
        let viewpoints = bones.iter().map(of).collect::<Result<Vec<_>, _>>()?;
        for viewpoint in viewpoints.iter().filter(|_| self.space == Space::Camera) {
            viewpoint.whole_run(evidence.judged)?;
        }
        let depth =
            |viewpoint: &Viewpoint| viewpoint.root.map_or(usize::MAX, |root| evidence.run.rig.lineage(root).count());
        Ok(viewpoints.into_iter().min_by_key(depth).filter(|_| self.space != Space::World))
    }
}

/// An expression's names, each tied to one bone or channel of a run.
pub struct Binding<'a> {
    run: &'a Recording,
    pub bones: Vec<usize>,
    channels: Vec<usize>,
    /// Whether the expression has other bindings too.
    pub has_choice: bool,
    size: f64,
    /// One for all its bones: that with the highest root, or else the first. None in the world.
    viewpoint: Option<Viewpoint<'a>>,
    /// The judged stretches.
    windows: Vec<Range<usize>>,
    /// By window and part.
    summaries: RefCell<BTreeMap<(usize, usize), DVec3>>,
    /// Why the last summary that had no value had none.
    missing: Cell<Option<&'static str>>,
}

/// A sample, and the window that is being judged.
struct Instant<'a>(&'a Binding<'a>, usize, usize);

/// A share of the way from an instant to the next sample.
struct Between<'a>(Instant<'a>, f64);

impl<'a> Binding<'a> {
    /// One for each way of choosing among the bones and channels that the patterns match.
    pub fn all(
        expression: &Expression,
        joining: Joining,
        evidence: &Evidence<'a>,
        space: &SpaceKeys,
    ) -> Result<Vec<Self>, Refusal> {
        let run = evidence.run;
        let find = |noun: &str, pattern: &String, names: &[&str]| {
            let missing = || {
                Refusal::no_evidence(format!(
                    "no {noun} matches `{pattern}`: {}",
                    suggestion(pattern, names.iter().copied())
                ))
            };
            Some(matching(pattern, names)).filter(|found| !found.is_empty()).ok_or_else(missing)
        };
        let (bone_names, channel_names) =
            (run.trace.bone_names(), Vec::from_iter(run.trace.channels.iter().map(String::as_str)));
        let inactive: Vec<_> = run.trace.inactive.iter().map(String::as_str).collect();
        if let Some(bone) = expression.bones.iter().flat_map(|pattern| matching(pattern, &inactive)).next() {
            return Err(Refusal::no_evidence(format!("`{}` is null in some samples", inactive[bone])));
        }
        if expression.needs_camera && run.rig.physics.camera.is_none() {
            return Err(Refusal::no_evidence("`screen` needs the rig to have a `camera`"));
        }
        let mut patterns = Vec::new();
        for pattern in &expression.bones {
            let found = find("bone", pattern, &bone_names)?.into_iter().map(|bone| (bone, bone_names[bone]));
            patterns.push(Matched { pattern, found: found.collect() });
        }
        for pattern in &expression.channels {
            let found = match find("channel", pattern, &channel_names) {
                Ok(found) => found.into_iter().map(|channel| (channel, channel_names[channel])).collect(),
                // A morph goes by its own name too, without its bone's.
                Err(missing) => {
                    let found = find("channel", &format!("*.morph.{pattern}"), &channel_names).or(Err(missing))?;
                    found.into_iter().map(|channel| (channel, short_name(channel_names[channel]))).collect()
                }
            };
            patterns.push(Matched { pattern, found });
        }
        let has_choice = patterns.iter().any(|matched| matched.found.len() > 1);
        let choices = combinations::all(&patterns, joining).ok_or_else(|| {
            Refusal::no_evidence(format!("the patterns match over {} combinations", combinations::MOST))
        })?;
        let size = if expression.needs_size { run.size()? } else { 0.0 };
        let windows: Vec<_> = evidence.stretches().collect();
        let bind = |mut bones: Vec<usize>| {
            let channels = bones.split_off(expression.bones.len());
            let (viewpoint, windows) = (space.viewpoint(evidence, &bones)?, windows.clone());
            let (summaries, missing) = Default::default();
            Ok(Self { run, bones, channels, has_choice, size, viewpoint, windows, summaries, missing })
        };
        choices.into_iter().map(bind).collect()
    }

    /// Of its bones, then its channels.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let trace = &self.run.trace;
        let bones = self.bones.iter().map(|&bone| trace.bones[bone].as_str());
        bones.chain(self.channels.iter().map(|&channel| trace.channels[channel].as_str()))
    }

    /// What a violation is of.
    pub fn subject(&self) -> String {
        self.names().collect::<Vec<_>>().join(", ")
    }

    fn see(&self, sample: usize, world: DVec3) -> DVec3 {
        self.viewpoint.map_or(world, |viewpoint| viewpoint.see(sample, world).unwrap_or(DVec3::NAN))
    }

    /// A bone's transform, along the axes of the space.
    fn facing(&self, sample: usize, bone: usize) -> Option<DAffine3> {
        let world = self.run.trace.pose(sample)[bone];
        self.viewpoint.map_or(Some(world), |viewpoint| Some(viewpoint.space.axes(self.run, sample).ok()? * world))
    }

    /// The furthest that a point of the bone is from where it is at `start`.
    fn moved(&self, bone: usize, sample: usize, start: usize) -> f64 {
        let (run, subject) = (self.run, Subject::of_bones(self.run, vec![bone]));
        if self.viewpoint.is_none() {
            return subject.distance(run, sample, start).0;
        }
        let seen = |point: &Point, sample: usize| self.see(sample, point.at(run, sample));
        subject.points.iter().map(|point| seen(point, sample).distance(seen(point, start))).fold(0.0, f64::max)
    }

    pub fn value(&self, expression: &Expression, sample: usize) -> Result<f64, Refusal> {
        let window = self.windows.partition_point(|window| window.end <= sample);
        Some(expression.value(&Instant(self, sample, window))).filter(|value| value.is_finite()).ok_or_else(|| {
            if let Some(why) = self.missing.get() {
                let Range { start, end } = self.windows[window];
                return Refusal::no_evidence(format!("in {}, {why}", self.run.frames(start, end - 1)));
            }
            let causes =
                "a division by zero, a direction of no length, a bone with no tip, or too few samples for a speed";
            Refusal::no_evidence(format!(
                "the expression is NaN or infinite at frame {}: {causes}",
                self.run.frame(sample)
            ))
        })
    }
}

impl Instant<'_> {
    /// `count` neighbouring samples, as nearly centred on this one as the run allows.
    fn around<const COUNT: usize>(&self) -> Option<[usize; COUNT]> {
        let first = self.1.saturating_sub(COUNT / 2).min(self.0.run.trace.times().len().checked_sub(COUNT)?);
        Some(std::array::from_fn(|index| first + index))
    }

    fn of_bone(&self, query: Query, bone: usize) -> Option<DVec3> {
        let (Recording { rig, trace, .. }, sample) = (self.0.run, self.1);
        let (world, times, start) = (&trace.pose(sample)[bone], trace.times(), self.0.windows[self.2].start);
        let position = |sample: usize, bone: usize| self.0.see(sample, trace.position(sample, bone));
        let velocity = |from: usize, to: usize| (position(to, bone) - position(from, bone)) / (times[to] - times[from]);
        Some(match query {
            Query::Tip(_) => match rig.bones[bone].tip {
                Some(tip) => self.0.see(sample, world.transform_point3(tip)),
                None => position(sample, trace.parents.iter().position(|parent| *parent == Some(bone))?),
            },
            Query::Velocity(_) => velocity(sample.saturating_sub(1), (sample + 1).min(times.len() - 1)),
            Query::Acceleration(_) => {
                self.around().map(|[a, b, c]| (velocity(b, c) - velocity(a, b)) * 2.0 / (times[c] - times[a]))?
            }
            // Over one step, since a flip and its return would cancel over two.
            Query::Spin(_) => {
                let [from, to] = self.around()?;
                let [before, after] =
                    [self.0.facing(from, bone)?, self.0.facing(to, bone)?].map(|pose| orientation(&pose));
                DVec3::splat(maths::angle_between(before, after) / (times[to] - times[from]))
            }
            Query::Scale(_) => {
                let [now, rest] = [world, &rig.rest_world()[bone]]
                    .map(|world| DVec3::from_array(maths::axes(world).map(DVec3::length)));
                now / rest
            }
            Query::Axis(_, axis) => maths::axes(&self.0.facing(sample, bone)?)[axis].normalize(),
            Query::Screen(_) => {
                rig.physics.camera.as_ref()?.view(trace.pose(sample)).pixel(world.translation)?.extend(0.0)
            }
            Query::Moved(_) => DVec3::splat(self.0.moved(bone, sample, start)),
            Query::OwnMotion(_) => {
                DVec3::splat(Subject::of_bones(self.0.run, vec![bone]).own_distance(self.0.run, sample, start).0)
            }
            Query::Turn(_) => {
                let [first, now] = [start, sample].map(|sample| orientation(&self.0.run.local(sample, bone)));
                turn_vector(first.conjugate() * now).map(f64::to_radians)
            }
            _ => position(sample, bone),
        })
    }
}

impl World for Instant<'_> {
    fn answer(&self, query: Query) -> DVec3 {
        let &Self(Binding { run, bones, channels, size, .. }, sample, _) = self;
        match query {
            Query::Time => DVec3::splat(run.trace.times()[sample]),
            Query::Size => DVec3::splat(*size),
            Query::Channel(index) => DVec3::splat(run.trace.channel_values(sample)[channels[index]]),
            Query::Position(index)
            | Query::Tip(index)
            | Query::Velocity(index)
            | Query::Acceleration(index)
            | Query::Spin(index)
            | Query::Scale(index)
            | Query::Axis(index, _)
            | Query::Moved(index)
            | Query::OwnMotion(index)
            | Query::Turn(index)
            | Query::Screen(index) => self.of_bone(query, bones[index]).unwrap_or(DVec3::NAN),
        }
    }

    /// Before the run it is as at its start, and after it as at its end.
    fn at(&self, time: f64, part: Part) -> DVec3 {
        let times = self.0.run.trace.times();
        let sample = times.partition_point(|&known| known <= time).saturating_sub(1);
        let instant = Instant(self.0, sample, self.2);
        match times.get(sample + 1).filter(|_| time > times[sample]) {
            Some(next) => part.evaluate(&Between(instant, (time - times[sample]) / (next - times[sample]))),
            None => part.evaluate(&instant),
        }
    }

    fn summary(&self, summary: Summary, part: Part) -> DVec3 {
        let (binding, key) = (self.0, (self.2, part.id()));
        if let Some(&known) = binding.summaries.borrow().get(&key) {
            return known;
        }
        let times = &binding.run.trace.times()[binding.windows[self.2].clone()];
        let value = Window { times, value: &|time| self.at(time, part) }.summary(summary).unwrap_or_else(|why| {
            binding.missing.set(Some(why));
            DVec3::NAN
        });
        binding.summaries.borrow_mut().insert(key, value);
        value
    }
}

impl World for Between<'_> {
    fn answer(&self, query: Query) -> DVec3 {
        let &Self(Instant(binding, sample, window), share) = self;
        let [before, after] = [sample, sample + 1].map(|sample| Instant(binding, sample, window).answer(query));
        before + (after - before) * share
    }

    fn at(&self, time: f64, part: Part) -> DVec3 {
        self.0.at(time, part)
    }

    fn summary(&self, summary: Summary, part: Part) -> DVec3 {
        self.0.summary(summary, part)
    }
}
