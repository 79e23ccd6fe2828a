//! The `bone_length` probe.

use glam::DAffine3;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::base::geometry::Segment;
use crate::base::quantity::{Amount, Dimension};
use crate::base::selector::Selector;
use crate::probe::{
    Course, Descriptor, Documented, Evidence, Family, Flaw, Fold, Folding, Form, Largest, Limiting, Limits,
    Measurement, Probe, Reads, Refusal, Series, Violations,
};
use crate::rig::Rig;
use crate::rig::physics::PartKind;
use crate::trace::Frame;

/// Links shorter than this share of the longest are offsets of zero that an exporter rounded.
const SHORTEST_LINK: f64 = 1e-3;

/// Measures the largest relative change in a bone's length.
///
/// The default limit is 0.1%. Each joint's distance from its parent is compared with that at rest, after the schedule's
/// `root` is undone.
///
/// It cannot see a leaf grow, and it skips links shorter than a thousandth of the longest. Stylised rigs often key
/// their shoulders' positions on purpose: choose the limbs with `bones` there.
#[derive(Deserialize, JsonSchema)]
pub struct BoneLength {
    /// The joints to measure. By default they are the body: the joints that hang below a bone that carries vertices.
    /// Hips, a pelvis, a root, and controls that hang from a root are meant to move freely, and are left out. In a
    /// Spine rig, so is what hangs from the root, what steers a constraint, and what a path or physics carries away.
    bones: Option<Selector>,
}

impl Documented for BoneLength {
    const FAMILY: Family = Family::Core;
    const DIMENSIONS: &[Dimension] = &[Dimension::Ratio];
    const EXAMPLE: &[&str] = &[
        "rig: { bones: { body: {}, arm: { parent: body }, hand: { parent: arm, at: [30cm, 0, 0] } } }",
        "schedule: { drive: { arm.turn.z: { 0s: 0, 1s: 90deg }, arm.scale.x: { 0s: 1, 1s: 1.0 } } }",
        "expect: [bone_length]",
    ];
    const FAULT: [&str; 2] = ["1.0", "1.1"];
}

#[derive(Clone, Copy)]
struct Link {
    bone: usize,
    parent: usize,
    rest: f64,
}

impl Link {
    /// Its length, and its relative change.
    #[inline]
    fn stretch(&self, world: &[DAffine3], undo_root: Option<&DAffine3>) -> (f64, f64) {
        let span = world[self.bone].translation - world[self.parent].translation;
        let length = undo_root.map_or(span, |undo| undo.transform_vector3(span)).length();
        (length, (length / self.rest - 1.0).abs())
    }
}

impl BoneLength {
    fn links(&self, evidence: &Evidence) -> Result<Vec<Link>, Refusal> {
        let rig = &evidence.run.rig;
        let link = |bone: usize| {
            let parent = rig.bones[bone].parent?;
            Some(Link {
                bone,
                parent,
                rest: rig.rest_world()[bone].translation.distance(rig.rest_world()[parent].translation),
            })
        };
        let mut links: Vec<_> = evidence.run.bones(self.bones.as_ref())?.into_iter().filter_map(link).collect();
        if self.bones.is_none() {
            let in_body = body_links(rig)?;
            let is_mass = |bone| {
                rig.physics.parts.iter().any(|part| matches!(part.kind, PartKind::Mass(_)) && part.bones == [bone])
            };
            let free = rig.sliding_bones();
            let is_free = |bone: usize| free.contains(&rig.bones[bone].name.as_str());
            links.retain(|link| in_body[link.bone] && !is_mass(link.bone) && !is_free(link.bone));
        }
        let longest = links.iter().map(|link| link.rest).fold(0.0, f64::max);
        let rounding = evidence.run.least_motion()? / evidence.run.root_scale();
        links.retain(|link| link.rest > (longest * SHORTEST_LINK).max(rounding));
        Ok(links)
    }
}

/// Whether the link from each bone to its parent is part of the body. Hips and controls hang from
/// a root, which as a rule carries no vertices, and are meant to move away from it.
fn body_links(rig: &Rig) -> Result<Vec<bool>, Refusal> {
    let deforms = rig.deforming_bones()?;
    let has_mesh = deforms.contains(&true);
    let named =
        |bone: usize, words: &[&str]| words.iter().any(|word| rig.bones[bone].name.to_lowercase().contains(word));
    let under_root = |bone: usize| {
        rig.bones[bone]
            .parent
            .is_none_or(|parent| rig.bones[parent].parent.is_none() || named(parent, &["root", "armature"]))
    };
    let is_root = |bone: usize| named(bone, &["root"]) && rig.lineage(bone).all(under_root);
    let in_body = |bone: usize| {
        let travels = is_root(bone) || named(bone, &["hips", "pelvis"]) && rig.lineage(bone).all(under_root);
        !travels && (!has_mesh || rig.lineage(bone).skip(1).any(|above| deforms[above] && !is_root(above)))
    };
    Ok((0..rig.bones.len()).map(in_body).collect())
}

impl Probe for BoneLength {
    fn describe(&self) -> Descriptor<'_> {
        Descriptor {
            limits: Limiting::Usual(Limits::at_most(Amount::Fixed(0.001))),
            catches: &[(Flaw::Stretch, 1)],
            reads: Reads::Frames(self),
            ..Descriptor::of(Dimension::Ratio)
        }
    }

    fn measure(&self, evidence: &Evidence) -> Result<Measurement, Refusal> {
        evidence.fold(self)
    }
}

impl Folding for BoneLength {
    fn start<'a>(&'a self, evidence: Evidence<'a>) -> Result<Box<dyn Fold + 'a>, Refusal> {
        let links = self.links(&evidence)?;
        if links.is_empty() {
            return Err(Refusal::no_evidence(match self.bones {
                Some(_) => "none of these bones is any distance from a parent",
                None => "no joint of the body is any distance from its parent; choose joints with `bones`",
            }));
        }
        Ok(Box::new(Changes {
            evidence,
            links,
            worst: Largest::default(),
            violations: Violations::default(),
            series: evidence.series(Course::Worst),
        }))
    }
}

struct Changes<'a> {
    evidence: Evidence<'a>,
    links: Vec<Link>,
    /// With its sample, its link and that link's length.
    worst: Largest<(usize, Link, f64)>,
    violations: Violations,
    series: Series,
}

impl Fold for Changes<'_> {
    fn see(&mut self, &Frame { sample, world, .. }: &Frame) -> Result<(), Refusal> {
        let run = self.evidence.run;
        let undo_root = run.undo_root(sample)?;
        for link in &self.links {
            let (length, change) = link.stretch(world, undo_root.as_ref());
            self.worst.offer(change, (sample, *link, length));
            if self.evidence.is_over(change) {
                self.violations.add_sample(run, &run.trace.bones[link.bone], sample, change);
            }
        }
        if self.evidence.illustrates {
            for link in &self.links {
                self.series.raise(sample, link.stretch(world, undo_root.as_ref()).1);
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Measurement, Refusal> {
        let Self { evidence: evidence @ Evidence { run, .. }, links, worst, violations, series } = *self;
        let (value, (sample, link, length)) = worst.or_refuse("no sample is judged")?;
        let [name, parent] = [link.bone, link.parent].map(|bone| &run.trace.bones[bone]);
        let [now, rest] = [length, link.rest].map(|metres| run.reported(Dimension::Length).show(metres));
        let illustration = evidence.illustrate(run, sample, |sketch| {
            let [start, end] = [link.parent, link.bone].map(|bone| run.trace.position(sample, bone));
            sketch.joint(link.bone);
            sketch.subject(Form::Segment(Segment { start, end }));
            if length > 0.0 {
                sketch.reference(Form::Segment(Segment { start, end: start.lerp(end, link.rest / length) }));
            }
        });
        Ok(Measurement {
            value,
            at: Some(run.spot(sample, Some(link.bone))),
            seen: format!("`{name}` is {now} from `{parent}` at frame {}, and {rest} at rest", run.frame(sample)),
            likely: Some("stretchy IK, or keys on the joint's position or on a scale above it; if that is meant, leave the joint out of `bones`".to_owned()),
            violations,
            series,
            illustration,
            details: json!({ "links": links.len(), "parent": parent, "length": length, "rest_length": link.rest }),
            ..Measurement::default()
        })
    }
}
