//! The `balance` probe.

use std::collections::HashSet;

use glam::{DVec2, DVec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::figure::Figure;
use super::ground::{Ground, GroundSpec};
use super::mass::{Bulk, Lump, Scales};
use super::support;
use crate::base::mistake::Mistake;
use crate::base::quantity::{Amount, Dimension, Distance, Positive};
use crate::base::selector::{self, Selector};
use crate::base::yaml::Entries;
use crate::probe::viewpoint::SolidSpace;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Form, Largest, Limiting, Limits, Measurement, Probe, Recording,
    Refusal, Sketch, SpanKind, Values, Violations, spans,
};
use crate::rig::PosedMesh;
use crate::schedule::SAME_INSTANT;

/// How high a vertex may be and still bear weight: 2 cm on a person.
const CONTACT_HEIGHT: Amount = Amount::ShareOfRigSize(0.012);

/// A pose is held while its centre and its support move less than this share of its size in a second,
/// for at least `SHORTEST_HOLD` seconds.
const HELD_SPEED: Amount = Amount::ShareOfRigSize(0.1);
// Just under six frames of film, since the samples may fall inside such a hold at both ends.
const SHORTEST_HOLD: f64 = 0.23;

/// Skinned meshes with this share of the volume are the body. The rest are then props, which are often modelled
/// solid, and exported all at once, so they weigh nothing unless the case says.
const BODY_SHARE: f64 = 1.0 / 3.0;

/// Measures how far inside its support a held pose has its centre of mass.
///
/// The default limit is at least -2% of the judged meshes' size at rest. The support is the convex hull, seen from
/// above, of the vertices near the ground. The value is the distance from the centre of mass to its edge, and is
/// negative outside. A 2D rig can tip only to the left or right.
///
/// This is statics, so it suits held poses, and it knows of no seat, rail or wall.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Balance {
    /// Names or patterns of the meshes to judge. By default they are all but the scenery.
    mesh: Option<Selector>,
    /// The ground, as a height or the name of a collider. By default it is at height 0.
    ground: Option<GroundSpec>,
    /// `world`, the default, judges the motion as it is. `root` undoes the schedule's `root` and its drives, so the
    /// ground goes with them.
    space: SolidSpace,
    /// The vertices within this height of the ground are the support. The default is 1.2%, which is 2 cm on a person.
    height: Option<Distance>,
    /// A map from meshes or bones to the mass of each. Only these then weigh anything, so `{ hips: 1 }` puts the centre
    /// on a bone. By default the centre is that of the volume, with seams welded and holes capped, or that of the area
    /// for a flat rig. Overlaps count twice. Where skinned meshes make over a third of the volume, rigid ones are props
    /// and weigh nothing, unless `mesh` is given.
    masses: Entries<Positive<f64>>,
    /// `held`, the default, judges where the centre and the support move under 10% of the meshes' size a second, for
    /// 0.23 s, and the body is no deeper in the ground than twice `height`. `all` judges every sample that touches the
    /// ground.
    poses: Poses,
}

impl Documented for Balance {
    const FAMILY: Family = Family::Meshes;
    const DIMENSIONS: &[Dimension] = &[Dimension::Length];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { foot: { mesh: { box: [0.4, 0.2, 0.4], at: [0, 0.1, 0] } }, body: { at: [0, 1, 0], mesh: { sphere: 0.4 } } } }",
        "schedule: { duration: 0.5s, drive: { foot.at.x: { 0s: 0 }, body.at.x: { 0s: 10cm } } }",
        "expect: [balance: { mesh: [foot, body] }]",
    ];
    const FAULT: [&str; 2] = ["10cm", "50cm"];
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Poses {
    #[default]
    Held,
    All,
}

enum Weight<'a> {
    Mesh(&'a str),
    Bone(usize),
}

struct Stance {
    sample: usize,
    centre: DVec3,
    /// `None` in the air.
    margin: Option<f64>,
    /// Since the sample before, over the ground: that of the centre or of the support, whichever is more.
    speed: f64,
    /// The body is well through the ground, so it is not that which holds it up.
    is_sunk: bool,
}

impl Balance {
    fn weights<'a>(&self, run: &Recording, figure: &Figure<'a>) -> Result<Vec<(Weight<'a>, f64)>, Mistake> {
        let (mut weights, bones) = (Vec::new(), run.trace.bone_names());
        for (pattern, mass) in &self.masses.0 {
            let meshes = selector::matching(pattern, figure.names()).into_iter();
            let mut found: Vec<_> = meshes.map(|mesh| Weight::Mesh(figure.names()[mesh])).collect();
            if found.is_empty() {
                found.extend(selector::matching(pattern, &bones).into_iter().map(Weight::Bone));
            }
            if found.is_empty() {
                return Err(Mistake::unknown("mesh or bone", pattern, bones).at(&pattern.origin));
            }
            weights.extend(found.into_iter().map(|weight| (weight, mass.0)));
        }
        Ok(weights)
    }

    /// Marks the centre of mass, and what the body stands on.
    fn sketch(&self, sketch: &mut Sketch, figure: &Figure, centre: DVec3) -> Result<(), Refusal> {
        let floor = Ground::of(sketch.run, self.ground.as_ref(), self.space)?.at(sketch.sample);
        let vertices = figure.at(sketch.sample)?.into_iter().flat_map(|mesh| mesh.vertices);
        let height = self.contact_height(figure)?;
        let bearing: Vec<_> = vertices.filter(|&vertex| floor.gap_to(vertex) <= height).collect();
        let level = bearing.iter().map(|vertex| vertex.y).fold(f64::INFINITY, f64::min);
        let hull = support::hull(bearing.iter().map(|vertex| vertex.xz()).collect());
        sketch.subject(Form::Point(centre));
        sketch.reference(Form::Polygon(hull.iter().map(|corner| DVec3::new(corner.x, level, corner.y)).collect()));
        Ok(())
    }

    fn contact_height(&self, figure: &Figure) -> Result<f64, Refusal> {
        figure.resolve(self.height.map_or(CONTACT_HEIGHT, |height| height.0))
    }

    fn stances(&self, &Evidence { run, judged, .. }: &Evidence, figure: &Figure) -> Result<Vec<Stance>, Refusal> {
        let ground = Ground::of(run, self.ground.as_ref(), self.space)?;
        let height = self.contact_height(figure)?;
        let (weights, mut scales) = (self.weights(run, figure)?, Scales::default());
        let (mut stances, mut earlier) = (Vec::<Stance>::new(), Vec::<PosedMesh>::new());
        let body =
            if self.mesh.is_none() && weights.is_empty() { body_among_props(run, figure, &mut scales)? } else { None };
        for &sample in judged {
            let (meshes, floor) = (figure.at(sample)?, ground.at(sample));
            let mut bulks = scales.weigh(&meshes);
            bulks.retain(|(name, _)| body.as_ref().is_none_or(|body| body.contains(name)));
            let Some(centre) = centre_of_mass(run, sample, &bulks, &weights) else { continue };
            // The vertices that bear on the ground, with their numbers, so that a large mesh is gone through only once.
            let bearing_in = |mesh: &PosedMesh| -> Vec<_> {
                mesh.vertices.iter().copied().enumerate().filter(|&(_, at)| floor.gap_to(at) <= height).collect()
            };
            let bearing: Vec<_> = meshes.iter().map(bearing_in).collect();
            let contacts: Vec<DVec2> = bearing.iter().flatten().map(|(_, at)| at.xz()).collect();
            let speed = stances.last().filter(|last| last.sample + 1 == sample).map_or(f64::INFINITY, |last| {
                let carry = ground.carry(last.sample, sample);
                let moved = |from: DVec3, to: DVec3| carry.transform_point3(from).distance(to);
                let same = (earlier.iter().zip(&meshes).zip(&bearing))
                    .filter(|((a, b), _)| a.name == b.name && a.vertices.len() == b.vertices.len());
                let slides = same.flat_map(|((before, _), bearing)| {
                    bearing.iter().map(move |&(vertex, at)| moved(before.vertices[vertex], at))
                });
                let slid: f64 = slides.sum();
                let seconds = run.trace.times()[sample] - run.trace.times()[last.sample];
                moved(last.centre, centre).max(slid / contacts.len().max(1) as f64) / seconds.max(SAME_INSTANT)
            });
            let is_flesh = |mesh: &PosedMesh| body.as_ref().is_none_or(|body| body.contains(mesh.name));
            let flesh = meshes.iter().zip(&bearing).filter(|(mesh, _)| is_flesh(mesh));
            let is_sunk = flesh.flat_map(|(_, bearing)| bearing).any(|&(_, at)| floor.gap_to(at) < -2.0 * height);
            let margin = match run.rig.is_flat() {
                true => support::margin_in_2d(&contacts, centre.xz()),
                false => support::margin(contacts, centre.xz()),
            };
            stances.push(Stance { sample, centre, margin, speed, is_sunk });
            earlier = meshes;
        }
        Ok(stances)
    }
}

fn body_among_props<'a, 'm>(
    run: &'a Recording,
    figure: &Figure<'m>,
    scales: &mut Scales<'m>,
) -> Result<Option<HashSet<&'a str>>, Refusal> {
    let (skinned, bulks) = (run.rig.skinned_meshes()?, scales.weigh(&figure.at(0)?));
    let whole: f64 = bulks.iter().map(|(_, bulk)| bulk.volume.amount).sum();
    let body: f64 = bulks.iter().filter(|(name, _)| skinned.contains(name)).map(|(_, bulk)| bulk.volume.amount).sum();
    Ok((body > BODY_SHARE * whole).then_some(skinned))
}

fn centre_of_mass(run: &Recording, sample: usize, bulks: &[(&str, Bulk)], weights: &[(Weight, f64)]) -> Option<DVec3> {
    if weights.is_empty() {
        return Bulk::total(bulks.iter().map(|named| named.1)).centre();
    }
    let mut total = Lump::default();
    for (weight, mass) in weights {
        let centre = match *weight {
            Weight::Mesh(name) => bulks.iter().find(|named| named.0 == name).and_then(|named| named.1.centre()),
            Weight::Bone(bone) => Some(run.trace.position(sample, bone)),
        };
        if let Some(centre) = centre {
            total.add(Lump::at(centre, *mass));
        }
    }
    total.centre()
}

fn held<'a>(run: &Recording, figure: &Figure, stances: &'a [Stance]) -> Result<Vec<&'a Stance>, Refusal> {
    let (slow, times) = (figure.resolve(HELD_SPEED)?, run.trace.times());
    let lasts = |hold: &&[Stance]| {
        times.len() == 1 || times[hold[hold.len() - 1].sample] - times[hold[0].sample] >= SHORTEST_HOLD - SAME_INSTANT
    };
    let holds = stances.chunk_by(|last, next| next.speed <= slow && last.is_sunk == next.is_sunk);
    Ok(holds.filter(|hold| !hold[0].is_sunk).filter(lasts).flatten().collect())
}

impl Probe for Balance {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            // A centre that is worked out from volume is no surer than this.
            limits: Limiting::Usual(Limits::at_least(Amount::ShareOfRigSize(-0.02))),
            values: Values::Signed,
            principle: Some("weight: a held pose keeps its centre of mass over what it stands on"),
            fix: Some("shift the hips over the supporting foot, before the other lifts; or widen the stance"),
            ..Descriptor::of(Dimension::Length)
        }
    }

    fn resolve(&self, run: &Recording, limit: Amount) -> Result<f64, Refusal> {
        Figure::choose(run, self.mesh.as_ref())?.resolve(limit)
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        let run = evidence.run;
        let figure = Figure::choose(run, self.mesh.as_ref())?;
        let stances = self.stances(evidence, &figure)?;
        if stances.iter().all(|stance| stance.margin.is_none()) {
            return Err(Refusal::no_evidence(match stances.is_empty() {
                true => "these meshes have no triangles to weigh; give `masses` on bones",
                false => "no vertex ever touches the ground; if that is not at height 0, give `ground`",
            }));
        }
        if self.poses == Poses::Held && stances.iter().all(|stance| stance.is_sunk) {
            return Err(Refusal::no_evidence("the body is always through the ground, not on it; give `ground`"));
        }
        let poses = if self.poses == Poses::All { stances.iter().collect() } else { held(run, &figure, &stances)? };
        let (margin, worst) = poses
            .iter()
            .filter_map(|&stance| Some((-stance.margin?, stance)))
            .collect::<Largest<_>>()
            .or_refuse("no pose is held on the ground for 0.23 s, and a moving body need not balance; `poses: all` judges it anyway")
            .map(|(outside, stance)| (-outside, stance))?;
        let (mut off, mut violations) = (Vec::new(), Violations::default());
        for stance in &poses {
            if let Some(margin) = stance.margin.filter(|&margin| margin < evidence.min.unwrap_or(0.0)) {
                off.push(stance.sample);
                violations.add_sample(run, "", stance.sample, -margin);
            }
        }
        let airborne: Vec<_> =
            stances.iter().filter(|stance| stance.margin.is_none()).map(|stance| stance.sample).collect();
        let mut seen = format!(
            "{} has its centre of mass {} {} its support at frame {}",
            figure.title(),
            run.reported(Dimension::Length).show(margin.abs()),
            if margin < 0.0 { "outside" } else { "inside" },
            run.frame(worst.sample)
        );
        if off.len() > 1 {
            seen += &format!("; it is off balance on {}", spans::in_words(run, &off));
        }
        let margins = poses.iter().filter_map(|stance| Some((stance.sample, stance.margin?)));
        let illustration = evidence.illustrate(run, worst.sample, |sketch| {
            // It cannot be refused: the same was asked to find the stance.
            self.sketch(sketch, &figure, worst.centre).ok();
            sketch.spans(SpanKind::Flight, &airborne);
            if self.poses == Poses::Held {
                sketch.spans(SpanKind::Hold, &poses.iter().map(|stance| stance.sample).collect::<Vec<_>>());
            }
        });
        Ok(Measurement {
            value: margin,
            at: Some(run.spot(worst.sample, None)),
            seen,
            likely: Some(
                "a pose that would tip over; or a seat, a wall or a heavy prop, which need `except` or `masses`"
                    .to_owned(),
            ),
            violations,
            series: evidence.series_of(Course::Worst, margins),
            illustration,
            details: json!({
                "centre": worst.centre.to_array(),
                "poses": poses.len(),
                "off_balance": spans::frame_ranges(run, &off),
                "airborne": spans::frame_ranges(run, &airborne),
            }),
            ..Measurement::default()
        })
    }
}
