//! The `ballistic` probe.

use std::ops::Range;

use glam::{DMat3, DVec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::flights::Flyer;
use crate::base::maths::GRAVITY;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, Distance};
use crate::base::schema::schema_by;
use crate::base::selector::Selector;
use crate::base::window::{Marks, Windows};
use crate::base::yaml::deserialize_from_node;
use crate::probe::viewpoint::Space;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Form, Largest, Limiting, Limits, Measurement, Probe, Recording,
    Refusal, SpanKind, Values, Violations,
};

/// Any three points lie on a parabola.
const FEWEST_SAMPLES: usize = 4;

/// How far a flight may stray, as a share of its height or its length. A body, whose centre is only
/// estimated, may also stray by a share of its size.
const STRAY: f64 = 0.05;
const BODY_STRAY: f64 = 0.015;

/// A body that covers less than this share of its size in a flight leaps on the spot.
const IN_PLACE: f64 = 0.25;

/// One shot has one gravity: no flight's may be more than this many times another's.
const SPREAD: f64 = 1.25;

/// Measures the fitted gravity over the true gravity, in the worst flight.
///
/// The default limits are 0.8 and 1.25. A parabola is fitted to each flight. Whatever the ratio, the probe fails if a
/// flight strays from its parabola or from a steady pace over the ground, or if one object's gravity is a quarter more
/// in one flight than in another.
///
/// It needs the rig's true `units`. It takes any object that rises and falls to be in the air, so do not aim it at one
/// that is carried. For a throw in a lift, give `space: root`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ballistic {
    /// What flies. By default it is a body's centre of mass, estimated from its skeleton, or else what rises and falls
    /// by itself.
    bones: Option<Selector>,
    /// Windows of four samples or more; `during` also serves. By default a body's flights are 0.2 s or more off the
    /// floor, with a rise and a fall, and an object's go from each low point to the next.
    flights: Option<Windows>,
    /// How far a flight may stray. By default it is 5% of the flight's height or length, and for a body at least 1.5%
    /// of its size.
    residual: Option<Distance>,
    /// The true gravity. The default is `9.81m/s^2`.
    gravity: Option<Gravity>,
    /// The space in which the motion is judged: `world`, which is the default, `root` or `camera`.
    space: Space,
    /// With `space: root`, the bone whose travel is taken out. By default it is the schedule's `root_motion` bone, or
    /// else the highest bone above that is keyed to travel.
    root: Option<Selector>,
}

impl Documented for Ballistic {
    const FAMILY: Family = Family::Timing;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { ball: {} } }",
        "schedule:",
        "  duration: 1s",
        "  drive: { ball.at.y: 4.9m/s^2 * t * (1s - t) }",
        "expect: [ballistic]",
    ];
    const FAULT: [&str; 2] = ["4.9m", "2m"];
}

struct Gravity(f64);

deserialize_from_node!(Gravity, |node| match Dimension::Acceleration.read(node)? {
    gravity if gravity > 0.0 => Ok(Gravity(gravity)),
    _ => Err(node.expected("a value above zero")),
});
schema_by!(Gravity, |_| Dimension::Acceleration.schema(&[]));

struct Fit<'a> {
    flyer: &'a Flyer<'a>,
    times: [f64; 2],
    /// Downwards.
    gravity: f64,
    /// `None` if the flight does not curve down.
    apex: Option<f64>,
    /// The furthest that it is from the parabola, and its height.
    vertical: (f64, f64),
    /// The furthest that it is from a steady pace over the ground, and its length.
    horizontal: (f64, f64),
}

impl<'a> Fit<'a> {
    fn of(run: &Recording, flyer: &'a Flyer<'a>, samples: Range<usize>) -> Self {
        let (times, points) = (&run.trace.times()[samples.clone()], &flyer.seen[samples]);
        let (from, to, count) = (times[0], times[times.len() - 1], times.len() as f64);
        // Centred and scaled, the normal equations are well conditioned at any time and height.
        let (middle, half) = (times.iter().sum::<f64>() / count, (to - from) / 2.0);
        let mean = points.iter().sum::<DVec3>() / count;
        let rows = || times.iter().zip(points).map(|(time, point)| ((time - middle) / half, *point - mean));
        let powers = |u: f64| DVec3::new(u * u, u, 1.0);
        let normal: DMat3 = rows().map(|(u, _)| DMat3::from_cols(powers(u) * u * u, powers(u) * u, powers(u))).sum();
        let parabola = normal.inverse() * rows().map(|(u, point)| powers(u) * point.y).sum::<DVec3>();
        let pace = rows().map(|(u, point)| point * u).sum::<DVec3>().xz() / rows().map(|(u, _)| u * u).sum::<f64>();
        let most = |of: &dyn Fn(f64, DVec3) -> f64| rows().map(|(u, point)| of(u, point)).fold(f64::MIN, f64::max);
        let height = most(&|_, point| point.y) + most(&|_, point| -point.y);
        Self {
            flyer,
            times: [from, to],
            gravity: -2.0 * parabola.x / (half * half),
            apex: (-parabola.x > 1e-3 * height).then(|| middle - half * parabola.y / (2.0 * parabola.x)),
            vertical: (most(&|u, point| (point.y - parabola.dot(powers(u))).abs()), height),
            horizontal: (most(&|u, point| point.xz().distance(pace * u)), 2.0 * pace.length()),
        }
    }
}

impl Ballistic {
    fn fits<'a>(&self, evidence: &Evidence, flyers: &'a [Flyer<'a>]) -> Result<Vec<Fit<'a>>, Refusal> {
        let (run, stretches, mut fits) = (evidence.run, evidence.unbroken(), Vec::new());
        let given: Option<Vec<_>> = match &self.flights {
            Some(flights) => {
                Some(evidence.windows(flights)?.into_iter().map(|window| run.samples_in(window)).collect())
            }
            None => evidence.chosen.then(|| stretches.clone()),
        };
        if given.iter().flatten().any(|flight| flight.len() < FEWEST_SAMPLES) {
            return Err(Refusal::no_evidence("a flight has fewer than four samples, and any three fit a parabola"));
        }
        for (flyer, stretch) in flyers.iter().flat_map(|flyer| stretches.iter().map(move |stretch| (flyer, stretch))) {
            let flights = given.clone().map_or_else(|| flyer.flights(run, stretch.clone()), Ok)?;
            let judged = flights.into_iter().map(|flight| flight.start.max(stretch.start)..flight.end.min(stretch.end));
            // Fine samples of a baked clip show no more than its frames do.
            let spans_frames = |flight: &Range<usize>| {
                let seconds = run.trace.times()[flight.end - 1] - run.trace.times()[flight.start];
                given.is_some() || seconds * run.working_rate() > FEWEST_SAMPLES as f64 - 0.1
            };
            let long = judged.filter(|flight| flight.len() >= FEWEST_SAMPLES && spans_frames(flight));
            fits.extend(long.map(|flight| Fit::of(run, flyer, flight)));
        }
        Ok(fits)
    }

    /// What is wrong with the shape of the flight that strays furthest.
    fn misshapen(&self, run: &Recording, fits: &[Fit], violations: &mut Violations) -> Result<Option<String>, Refusal> {
        let (given, mut worst) = (self.residual.map(|most| run.resolve(most.0)).transpose()?, Largest::default());
        for fit in fits {
            let least = if fit.flyer.is_body() { BODY_STRAY * run.size()? } else { run.least_motion()? };
            let ways = [
                ("shape", fit.vertical.0, fit.vertical.1, "is no parabola", "the nearest one"),
                (
                    "pace",
                    fit.horizontal.0,
                    fit.horizontal.1.max(fit.vertical.1),
                    "changes pace over the ground",
                    "a steady one",
                ),
            ];
            // In a clip that plays in place, the game supplies the travel.
            let is_in_place = fit.flyer.is_body() && given.is_none() && fit.horizontal.1 < IN_PLACE * run.size()?;
            for (kind, stray, span, fault, ideal) in ways.into_iter().take(if is_in_place { 1 } else { 2 }) {
                let most = given.unwrap_or((STRAY * span).max(least));
                if stray > most {
                    violations.add_breach(kind, fit.flyer.name.trim_matches('`'), fit.times, stray);
                    let [off, most] = [stray, most].map(|metres| run.reported(Dimension::Length).show(metres));
                    let (name, frames) = (&fit.flyer.name, run.frames_between(fit.times));
                    worst.offer(
                        stray,
                        format!(
                            "the flight of {name} in {frames} {fault}: it is {off} from {ideal}, and may be {most}"
                        ),
                    );
                }
            }
        }
        Ok(worst.0.map(|(_, sentence)| sentence))
    }
}

fn uneven(run: &Recording, fits: &[Fit], violations: &mut Violations) -> Option<String> {
    let things = || fits.iter().filter(|fit| !fit.flyer.is_body());
    let by_gravity = |a: &&Fit, b: &&Fit| a.gravity.total_cmp(&b.gravity);
    let (light, heavy) = (things().min_by(by_gravity)?, things().max_by(by_gravity)?);
    (light.gravity > 0.0 && heavy.gravity > SPREAD * light.gravity).then(|| {
        violations.add_breach("uneven", "", run.times_of(&(0..run.trace.times().len())), heavy.gravity / light.gravity);
        let [light, heavy] = [light, heavy]
            .map(|fit| format!("{} in {}", Dimension::Acceleration.show(fit.gravity), run.frames_between(fit.times)));
        format!("gravity changes between flights: {light}, and {heavy}")
    })
}

impl Probe for Ballistic {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits { min: Some(Amount::Fixed(0.8)), max: Some(Amount::Fixed(1.25)) }),
            values: Values::Signed,
            principle: Some(
                "weight: what is in the air follows a parabola, at one gravity, and keeps its pace over the ground",
            ),
            fix: Some(
                "make the contacts sharp and the travel linear, and time the flight from its height: 0.45 s to fall 1 m; for another world or style, give `gravity`",
            ),
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn validate(&self, marks: &Marks) -> Result<(), Mistake> {
        self.flights.iter().try_for_each(|flights| marks.windows(flights).map(drop))
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let flyers = Flyer::all(evidence, self.bones.as_ref(), (self.space, self.root.as_ref()))?;
        let fits = self.fits(evidence, &flyers)?;
        let gravity = self.gravity.as_ref().map_or(GRAVITY, |gravity| gravity.0);
        let limits = Limits { min: evidence.min, max: evidence.max };
        let badness = |ratio: f64| {
            limits.excess(ratio).filter(|&excess| excess > 0.0).map_or(0.0, |excess| 1e6 + excess) + (ratio - 1.0).abs()
        };
        let worst: Largest<_> = fits.iter().map(|fit| (badness(fit.gravity / gravity), fit)).collect();
        let (_, fit) = worst.or_refuse("nothing is in the air for five frames; say when it is with `flights`")?;
        let describe = |fit: &Fit| {
            json!({
                "name": fit.flyer.name.trim_matches('`'),
                "frames": fit.times.map(|time| run.frame_at(time)),
                "ratio": fit.gravity / gravity,
                "residual": fit.vertical.0,
                "horizontal_residual": fit.horizontal.0,
                "apex": fit.apex,
            })
        };
        let mut violations = Violations::default();
        for fit in &fits {
            if let Some(size) = evidence.past_limits(fit.gravity / gravity) {
                violations.add(fit.flyer.name.trim_matches('`'), fit.times, size);
            }
        }
        let breach = self.misshapen(run, &fits, &mut violations)?.or(uneven(run, &fits, &mut violations));
        let falls = Dimension::Acceleration.show(fit.gravity);
        // The worst flight comes last, and so is the one that shows where two overlap.
        let ratios = fits
            .iter()
            .chain([fit])
            .flat_map(|fit| run.samples_between(fit.times).map(|sample| (sample, fit.gravity / gravity)));
        let illustration = evidence.illustrate(run, run.sample_near(fit.times[0]), |sketch| {
            sketch.subject(Form::Point(fit.flyer.world[sketch.sample]));
            sketch.subject(Form::Path(fit.flyer.world[run.samples_between(fit.times)].to_vec()));
            for own in &fits {
                sketch.span(SpanKind::Flight, own.flyer.bone, own.times, std::ptr::eq(own, fit));
            }
        });
        Ok(Measurement {
            value: fit.gravity / gravity,
            at: Some(run.spot_at(fit.times[0], fit.flyer.bone)),
            seen: format!("{} falls at {falls} in {}", fit.flyer.name, run.frames_between(fit.times)),
            likely: Some(
                "too many frames in the air for the height, so it floats; or the rig's `units` are too small"
                    .to_owned(),
            ),
            breach,
            violations,
            series: evidence.series_of(Course::Worst, ratios),
            illustration,
            details: json!({ "flights": fits.iter().map(describe).collect::<Vec<_>>() }),
            ..Measurement::default()
        })
    }
}
