//! The meshes that a probe is about.

use std::collections::HashSet;

use glam::DVec3;

use crate::base::bounds::Bounds;
use crate::base::geometry::Shape;
use crate::base::quantity::Amount;
use crate::base::selector::Selector;
use crate::base::text::listed;
use crate::probe::subject::LEAST_MOTION;
use crate::probe::{Recording, Refusal};
use crate::rig::{Patches, PosedMesh};

pub struct Figure<'a> {
    run: &'a Recording,
    names: Vec<&'a str>,
    lookup: HashSet<&'a str>,
}

impl<'a> Figure<'a> {
    /// The chosen meshes; or else all but the scenery, unless there is nothing else.
    pub fn choose(run: &'a Recording, selector: Option<&Selector>) -> Result<Self, Refusal> {
        let mut names = run.mesh_names()?;
        if names.is_empty() {
            return Err(Refusal::no_evidence(
                "the rig has no mesh; `penetration` and `float` judge its joints against the ground",
            ));
        }
        if let Some(selector) = selector {
            let chosen = selector.choose_among("mesh", &names).map_err(Refusal::no_evidence)?;
            names = chosen.into_iter().map(|index| names[index]).collect();
        } else {
            let scenery = scenery(run)?;
            if scenery.len() < names.len() {
                names.retain(|name| !scenery.contains(name));
            }
        }
        Ok(Self { run, lookup: names.iter().copied().collect(), names })
    }

    pub fn has(&self, name: &str) -> bool {
        self.lookup.contains(name)
    }

    pub fn names(&self) -> &[&'a str] {
        &self.names
    }

    pub fn at(&self, sample: usize) -> Result<Vec<PosedMesh<'a>>, Refusal> {
        finite(self.run, sample, self.run.meshes_at(sample, |name| self.has(name))?)
    }

    /// As `at`, but it may leave out vertices that are more than `height` above the ground, and has no triangles.
    pub fn low_parts(
        &self,
        patches: &Patches<'a>,
        sample: usize,
        ground: &Shape,
        height: f64,
    ) -> Result<Vec<PosedMesh<'a>>, Refusal> {
        let (Shape::Plane { point, normal }, false) = (*ground, self.run.rig.has_slots()) else {
            return self.at(sample);
        };
        let (pose, channels) = (self.run.trace.pose(sample), self.run.trace.channel_values(sample));
        finite(self.run, sample, patches.reaching(pose, channels, normal, height + point.dot(normal)))
    }

    /// As [`Recording::resolve`], with a share taken of the figure's own size, so that a large floor loosens nothing.
    pub fn resolve(&self, amount: Amount) -> Result<f64, Refusal> {
        let (run, rig) = (self.run, &self.run.rig);
        let Amount::ShareOfRigSize(share) = amount else { return run.resolve(amount) };
        match size(&rig.posed_meshes(rig.rest_world(), &rig.rest_pose().channels, |name| self.has(name))?) {
            size if size > 0.0 && size.is_finite() => Ok(share * size * run.root_scale()),
            _ => run.resolve(amount),
        }
    }

    /// What a note calls it.
    pub fn title(&self) -> String {
        match self.names.len() {
            1 => listed(self.names.iter().copied()),
            count => format!("the figure of {count} meshes"),
        }
    }
}

/// The longest side of the box round the meshes.
pub fn size<'a>(meshes: impl IntoIterator<Item = &'a PosedMesh<'a>>) -> f64 {
    Bounds::of(meshes.into_iter().flat_map(|mesh| mesh.vertices.iter().copied())).size()
}

/// The runner checks bones, but a file's own vertices can be NaN too.
pub fn finite<'a>(run: &Recording, sample: usize, meshes: Vec<PosedMesh<'a>>) -> Result<Vec<PosedMesh<'a>>, Refusal> {
    match meshes.iter().find(|mesh| !mesh.vertices.iter().sum::<DVec3>().is_finite()) {
        Some(PosedMesh { name, .. }) => {
            Err(Refusal::no_evidence(format!("a vertex of `{name}` is NaN or infinite at frame {}", run.frame(sample))))
        }
        None => Ok(meshes),
    }
}

/// Rigid meshes that no clip keys, and that stay at rest in this run but for the schedule's `root`.
fn scenery(run: &Recording) -> Result<HashSet<&str>, Refusal> {
    let unkeyed = run.rig.unkeyed_meshes()?;
    let placed = |sample: usize, bone: usize| {
        let world = run.trace.pose(sample)[bone];
        run.undo_root(sample).ok().flatten().map_or(world, |undo| undo * world)
    };
    let is_still = |bone: usize| {
        let rest = run.rig.rest_world()[bone];
        (0..run.trace.times().len()).all(|sample| placed(sample, bone).abs_diff_eq(rest, LEAST_MOTION))
    };
    Ok(unkeyed.into_iter().filter(|&(_, bone)| is_still(bone)).map(|(name, _)| name).collect())
}
