//! A rig's `springs` key.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Direction;
use super::part::{Hits, chain_bones};
use crate::base::mistake::Mistake;
use crate::base::quantity::{Metres, NonNegative, Ratio};
use crate::base::schema::{alias, joined, map_of, schema_by};
use crate::base::selector::Selector;
use crate::base::yaml::{Placed, deserialize_from_node, keys_of};
use crate::rig::Rig;
use crate::rig::physics::{Part, PartKind, Physics, Spring, SpringJoint, Tail};

/// What `springs` and `set` may give a spring. VRM's own spellings work too.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(transform = alias("dragForce", "drag"), transform = alias("gravityPower", "gravity"))]
#[schemars(transform = alias("gravityDir", "gravity_dir"), transform = alias("hitRadius", "radius"))]
pub struct SpringKeys {
    /// How hard the spring pulls back to its keyed pose. The default is 1.
    stiffness: Option<NonNegative<f64>>,
    /// The share of its velocity that it loses in a step. The default is 0.5.
    #[serde(alias = "dragForce")]
    drag: Option<Placed<Ratio>>,
    /// The strength of its gravity. The default is 0.
    #[serde(alias = "gravityPower")]
    gravity: Option<f64>,
    /// The direction of its gravity. The default is `-y`.
    #[serde(alias = "gravityDir")]
    gravity_dir: Option<Direction>,
    /// The radius with which it collides. The default is 0.
    #[serde(alias = "hitRadius")]
    radius: Option<NonNegative<Metres>>,
    /// The bone whose motion gives the spring no inertia.
    center: Option<Placed<String>>,
    /// The colliders that it cannot pass through.
    hits: Hits,
}

impl SpringKeys {
    pub fn apply(&self, part: &mut Part, rig: &Rig, physics: &Physics) -> Result<(), Mistake> {
        let PartKind::Spring(spring) = &mut part.kind else { return Ok(()) };
        if let Some(drag) = self.drag.as_ref().filter(|drag| !(0.0..=1.0).contains(&drag.0)) {
            return Err(drag.mistake("`drag` must be from 0 to 1"));
        }
        for joint in &mut spring.joints {
            joint.stiffness = self.stiffness.map_or(joint.stiffness, f64::from);
            joint.drag = self.drag.as_ref().map_or(joint.drag, |drag| drag.0);
            joint.gravity = self.gravity.unwrap_or(joint.gravity);
            joint.gravity_direction = self.gravity_dir.map_or(joint.gravity_direction, |direction| direction.0);
            joint.radius = self.radius.map_or(joint.radius, f64::from);
        }
        part.radius = self.radius.map_or(part.radius, f64::from);
        spring.center = self.center.as_ref().map(|center| rig.bone_at(center)).transpose()?.or(spring.center);
        if let Some(hits) = &self.hits {
            part.hits = physics.colliders_at(&hits.0)?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub struct SpringSpec {
    chain: Placed<Selector>,
    keys: SpringKeys,
}

deserialize_from_node!(SpringSpec, |node| {
    node.check_keys(&[&["chain"], keys_of::<SpringKeys>()].concat())?;
    let chain = node.get("chain").ok_or_else(|| node.mistake("the key `chain` is missing"))?;
    Ok(SpringSpec { chain: chain.parse()?, keys: node.without(&["chain"]).parse()? })
});
schema_by!(SpringSpec, |generator| {
    let chain = map_of!(generator, "chain": Selector => "The spring's bones, by name or pattern.");
    joined([chain, SpringKeys::json_schema(generator)])
});

impl SpringSpec {
    pub fn build(&self, name: &str, rig: &Rig, physics: &Physics) -> Result<Part, Mistake> {
        let bones = chain_bones(&self.chain, rig)?;
        let tip =
            bones.last().filter(|&&last| rig.bones[last].tip.is_some()).map(|&last| SpringJoint::new(last, Tail::Tip));
        let joints = bones.windows(2).map(|pair| SpringJoint::new(pair[0], Tail::Bone(pair[1]))).chain(tip).collect();
        let kind = PartKind::Spring(Spring { joints, center: None });
        let mut part = Part { name: name.to_owned(), bones, radius: 0.0, hits: Vec::new(), kind };
        self.keys.apply(&mut part, rig, physics)?;
        Ok(part)
    }
}
