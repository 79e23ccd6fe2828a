//! What a probe of curves watches: bones' positions, their rotations, or channels, each in its own units.

use std::ops::Range;

use glam::{DQuat, DVec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::maths::atan2;
use crate::base::quantity::Dimension;
use crate::base::selector::Selector;
use crate::probe::limbs::anatomy;
use crate::probe::subject::{Point, Subject};
use crate::probe::viewpoint::{Space, Viewpoint};
use crate::probe::{Frames, Reads, Recording, Refusal, Sketch};
use crate::rig::{orientation, short_name};
use crate::trace::Frame;

/// The largest changes that are only rounding: of a weight, and in degrees.
const CHANNEL_NOISE: f64 = 1e-5;
const DEGREE_NOISE: f64 = 1e-3;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Of {
    #[default]
    Position,
    Rotation,
}

/// Declares a probe with the arguments that every probe of curves takes.
macro_rules! curve_probe {
    ($(#[$description:meta])* pub struct $name:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$description])*
        #[derive(Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default)]
        pub struct $name {
            /// The bones to watch, each at its origin and at its tip or 3 cm out. By default they are all that are
            /// seen.
            bones: Option<crate::base::selector::Selector>,
            /// Morph weights to watch, in place of bones.
            channels: Option<crate::base::selector::Selector>,
            /// `position`, the default, measures lengths. `rotation` measures the bones' turning, in degrees.
            of: super::signal::Of,
            /// The space in which the motion is judged: `world`, which is the default, `root` or `camera`.
            space: crate::probe::viewpoint::Space,
            /// With `space: root`, the bone whose travel is taken out. By default it is the schedule's `root_motion`
            /// bone, or else the highest bone above that is keyed to travel.
            root: Option<crate::base::selector::Selector>,
            $($(#[$about])* $field: $type,)*
        }

        impl $name {
            fn watched(&self) -> super::signal::Watched<'_> {
                super::signal::Watched {
                    bones: self.bones.as_ref(),
                    channels: self.channels.as_ref(),
                    of: self.of,
                    space: (self.space, self.root.as_ref()),
                }
            }
        }
    };
}

pub(super) use curve_probe;

pub struct Watched<'a> {
    pub bones: Option<&'a Selector>,
    pub channels: Option<&'a Selector>,
    pub of: Of,
    pub space: (Space, Option<&'a Selector>),
}

/// Reads one value from each frame of a run, in order: in metres, in degrees about each axis, or as a number in X.
pub struct Gauge<'a> {
    pub name: String,
    pub bone: Option<usize>,
    /// Set if it reads a position.
    pub point: Option<Point>,
    /// The largest change that is only rounding.
    pub noise: f64,
    pub read: Read<'a>,
}

type Read<'a> = Box<dyn FnMut(&Frame) -> Result<DVec3, Refusal> + 'a>;

/// What a gauge reads at every sample of a run.
pub struct Signal {
    pub name: String,
    pub bone: Option<usize>,
    pub values: Vec<DVec3>,
    pub noise: f64,
}

/// The axis of the shortest turn, as long as its angle in degrees.
pub fn turn_vector(turn: DQuat) -> DVec3 {
    let degrees = 2.0 * atan2(turn.xyz().length(), turn.w.abs()).to_degrees();
    turn.xyz().normalize_or_zero() * degrees * turn.w.signum()
}

impl<'a> Gauge<'a> {
    pub fn of_channel(run: &Recording, channel: usize) -> Self {
        let bone = run.rig.channels.get(channel).map(|channel| channel.bone);
        let read = Box::new(move |frame: &Frame| Ok(DVec3::X * frame.channels[channel]));
        Self { name: run.trace.channels[channel].clone(), bone, point: None, noise: CHANNEL_NOISE, read }
    }

    /// The turns are added up frame by frame, so that nothing jumps at half a turn. A degree reads as `per_degree`.
    pub fn of_turns(run: &Recording, bone: usize, per_degree: f64, rotation: impl Fn(&Frame) -> DQuat + 'a) -> Self {
        let (mut before, mut sum) = (DQuat::IDENTITY, DVec3::ZERO);
        let read = move |frame: &Frame| {
            let now = rotation(frame);
            let turn = Some(turn_vector(now * before.conjugate())).filter(|turn| turn.is_finite());
            (before, sum) = (now, if frame.sample == 0 { DVec3::ZERO } else { sum + turn.unwrap_or_default() });
            Ok(sum * per_degree)
        };
        let name = run.trace.bones[bone].clone();
        Self { name, bone: Some(bone), point: None, noise: DEGREE_NOISE * per_degree, read: Box::new(read) }
    }

    /// Marks what it reads through these samples.
    pub fn sketch(&self, sketch: &mut Sketch, samples: Range<usize>) {
        match (self.point, self.bone) {
            (Some(point), _) => sketch.path_of(point, samples),
            (None, Some(bone)) => sketch.joint(bone),
            (None, None) => {}
        }
    }

    /// The run must have its poses.
    fn into_signal(mut self, run: &Recording) -> Result<Signal, Refusal> {
        let values = (0..run.trace.times().len()).map(|sample| (self.read)(&run.trace.frame(sample)));
        Ok(Signal { values: values.collect::<Result<_, _>>()?, name: self.name, bone: self.bone, noise: self.noise })
    }
}

/// One pass over a run. `visit` gets each sample, and what each gauge reads there.
pub fn scan(frames: Frames, gauges: &mut [Gauge], mut visit: impl FnMut(usize, &[DVec3])) -> Result<(), Refusal> {
    let mut values = vec![DVec3::ZERO; gauges.len()];
    frames.for_each(|frame| {
        for (value, gauge) in values.iter_mut().zip(&mut *gauges) {
            *value = (gauge.read)(frame)?;
        }
        visit(frame.sample, &values);
        Ok(())
    })
}

impl Signal {
    pub fn of_channel(run: &Recording, channel: usize) -> Self {
        let Gauge { name, bone, noise, .. } = Gauge::of_channel(run, channel);
        let values = (0..run.trace.times().len()).map(|sample| DVec3::X * run.trace.channel_values(sample)[channel]);
        Self { name, bone, values: values.collect(), noise }
    }
}

impl Watched<'_> {
    pub fn dimension(&self) -> Dimension {
        match (self.channels, self.of) {
            (Some(_), _) => Dimension::Ratio,
            (_, Of::Position) => Dimension::Length,
            (_, Of::Rotation) => Dimension::Angle,
        }
    }

    /// A channel goes by its whole name, or by the morph's alone.
    pub fn chosen_channels(run: &Recording, selector: &Selector) -> Result<Vec<usize>, Refusal> {
        let whole: Vec<_> = run.trace.channels.iter().map(String::as_str).collect();
        let short: Vec<_> = whole.iter().map(|name| short_name(name)).collect();
        let chosen = selector.choose_among("channel", &short).map(|chosen| {
            (0..short.len()).filter(|&channel| chosen.iter().any(|&one| short[one] == short[channel])).collect()
        });
        chosen.or_else(|_| selector.choose_among("channel", &whole)).map_err(Refusal::no_evidence)
    }

    /// Any other space than the world's is worked out from other samples too.
    pub fn reads(&self) -> Reads<'static> {
        if self.space.0 == Space::World { Reads::Passes } else { Reads::Everything }
    }

    pub fn signals(&self, run: &Recording, judged: &[usize]) -> Result<Vec<Signal>, Refusal> {
        self.gauges(run, judged)?.into_iter().map(|gauge| gauge.into_signal(run)).collect()
    }

    /// `judged` are the samples that must have a value. At any other, one that cannot be said is NaN.
    pub fn gauges<'a>(&self, run: &'a Recording, judged: &'a [usize]) -> Result<Vec<Gauge<'a>>, Refusal> {
        if let Some(channels) = self.channels {
            if self.bones.is_some() || self.of == Of::Rotation {
                return Err(Refusal::no_evidence("`channels` goes with neither `bones` nor `of`"));
            }
            let chosen = Self::chosen_channels(run, channels)?;
            return Ok(chosen.into_iter().map(|channel| Gauge::of_channel(run, channel)).collect());
        }
        let (bones, noise, space) = (anatomy::chosen(run, self.bones)?, run.least_motion()?, self.space.0);
        if self.of == Of::Rotation {
            judged.iter().try_for_each(|&sample| space.axes(run, sample).map(drop))?;
            let gauge = |bone: usize| {
                Gauge::of_turns(run, bone, 1.0, move |frame| {
                    orientation(&(space.axes(run, frame.sample).unwrap_or_default() * frame.world[bone]))
                })
            };
            return Ok(bones.into_iter().map(gauge).collect());
        }
        let gauge = |point: Point| {
            let viewpoint = Viewpoint::new(run, self.space, point, judged.first().copied().unwrap_or(0))?;
            let read = move |frame: &Frame| viewpoint.see_if_judged(frame.sample, point.in_pose(frame.world), judged);
            Ok(Gauge {
                name: run.trace.bones[point.bone].clone(),
                bone: Some(point.bone),
                point: Some(point),
                noise,
                read: Box::new(read),
            })
        };
        Subject::of_bones(run, bones).points.into_iter().map(gauge).collect()
    }
}
