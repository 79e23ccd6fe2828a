//! Which nodes an operation affects, and whether it can be done at all.

use glam::Mat3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::class::{Class, mean_axis_length, precisely};
use super::model::Model;
use super::policy::{POLICY, near};
use super::{Obstacle, ScaleError, extensions, unless_refused};
use crate::base::mistake::Mistake;
use crate::base::schema::also;
use crate::base::text::counted;

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, Serialize, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "snake_case"))]
#[serde(rename_all = "snake_case")]
#[schemars(transform = also(&["whole-document", "rest-bind"]))]
pub enum Operation {
    /// Multiply every length by the factor
    #[default]
    #[serde(alias = "whole-document")]
    #[cfg_attr(feature = "cli", value(alias = "whole-document"))]
    WholeDocument,
    /// Take the factor out of a root's scale, and leave everything where it is
    #[serde(alias = "rest-bind")]
    #[cfg_attr(feature = "cli", value(alias = "rest-bind"))]
    RestBind,
}

/// What the user asks for. Nothing in it is guessed from the asset.
#[derive(Clone, Debug)]
pub struct Request {
    pub factor: f64,
    /// `None` for a unit conversion.
    pub rebase: Option<Rebase>,
    /// Extensions unknown to us, of which the user says that they hold no length.
    pub keep_extensions: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Rebase {
    /// A node's name, or else its index.
    pub root: String,
    /// By default, every skin that lies wholly under the root.
    pub skin: Option<usize>,
}

/// It borrows its source, so it cannot go stale or be applied to another file.
#[derive(Clone)]
pub struct Plan<'a> {
    pub source: &'a Model<'a>,
    pub factor: f64,
    /// By node.
    pub affected: Vec<bool>,
    /// `None` for a unit conversion.
    pub root: Option<usize>,
    /// The skins that a rebase is for.
    pub skins: Vec<usize>,
    /// The affected nodes that are neither the root nor a joint of those skins.
    pub attachments: Vec<usize>,
    /// The root's world scale; under conversion, the factor.
    pub observed_factor: f64,
}

impl<'a> Plan<'a> {
    /// The plan holds only if there is no obstacle. It is still given, so that the writer can add its own.
    pub fn new(source: &'a Model<'a>, request: &Request) -> Result<(Self, Vec<Obstacle>), ScaleError> {
        let factor = request.factor;
        let fits = |number: f64| number > 0.0 && (number as f32).is_finite() && number as f32 != 0.0;
        if !fits(factor) || request.rebase.is_some() && !fits(1.0 / factor) {
            return Err(
                Mistake::new(format!("the factor must be above zero and fit binary32, unlike {factor:e}")).into()
            );
        }
        let mut plan = Self {
            source,
            factor,
            affected: vec![true; source.nodes.len()],
            root: None,
            skins: Vec::new(),
            attachments: Vec::new(),
            observed_factor: factor,
        };
        let mut obstacles = source.faults();
        if let Some(rebase) = &request.rebase {
            let root = node_named(source, &rebase.root)?;
            plan.choose(root, rebase.skin)?;
            obstacles.extend(plan.strangers(root));
            obstacles.extend(plan.check_scales(root));
        }
        obstacles.extend(extensions::obstacles(&plan, &request.keep_extensions));
        Ok((plan, obstacles))
    }

    pub fn operation(&self) -> Operation {
        if self.root.is_some() { Operation::RestBind } else { Operation::WholeDocument }
    }

    pub fn affected_nodes(&self) -> impl Iterator<Item = usize> {
        self.source.parents_first.iter().copied().filter(|&node| self.affected[node])
    }

    pub fn affects_skin(&self, skin: usize) -> bool {
        self.source.skins[skin].joints.iter().any(|&joint| self.affected[joint])
    }

    fn blame(&self, node: usize, reason: impl std::fmt::Display) -> Obstacle {
        Obstacle::new(format!("/nodes/{node}"), format!("`{}` {reason}", self.source.nodes[node].name))
    }

    fn choose(&mut self, root: usize, skin: Option<usize>) -> Result<(), ScaleError> {
        let Model { nodes, skins, parents_first, .. } = self.source;
        for &node in parents_first {
            self.affected[node] = node == root || nodes[node].parent.is_some_and(|parent| self.affected[parent]);
        }
        let outside = |skin: usize| skins[skin].joints.iter().find(|&&joint| !self.affected[joint]);
        let chosen: Vec<_> = match skin {
            Some(skin) if skins.get(skin).is_none_or(|skin| skin.joints.is_empty()) => {
                let count = counted(skins.len(), "skin");
                return Err(Mistake::new(format!("there is no skin {skin} with joints; the file has {count}")).into());
            }
            Some(skin) => vec![skin],
            None => (0..skins.len()).filter(|&skin| self.affects_skin(skin) && outside(skin).is_none()).collect(),
        };
        // With no skin wholly under the root, one that is partly under it shows that the root is too low.
        let tried = if chosen.is_empty() { (0..skins.len()).find(|&skin| self.affects_skin(skin)) } else { skin };
        let stray = tried.and_then(|skin| {
            let reason = format!("is a joint of skin {skin}, and is not under the root `{}`", nodes[root].name);
            Some(self.blame(*outside(skin)?, reason))
        });
        unless_refused(stray.into_iter().collect())?;
        let mut is_joint = vec![false; nodes.len()];
        for &joint in chosen.iter().flat_map(|&skin| &skins[skin].joints) {
            is_joint[joint] = true;
        }
        self.attachments = self.affected_nodes().filter(|&node| node != root && !is_joint[node]).collect();
        (self.root, self.skins) = (Some(root), chosen);
        Ok(())
    }

    /// What lies under the root and would not keep its size.
    fn strangers(&self, root: usize) -> Vec<Obstacle> {
        let Model { nodes, skins, parents_first, asset, .. } = self.source;
        let rigid = self.affected_nodes().filter(|&node| nodes[node].mesh.is_some() && nodes[node].skin.is_none());
        let reason = "carries a mesh without a skin, which would change size with the node; skin it, or convert units";
        let mut found: Vec<_> = rigid.map(|node| self.blame(node, reason)).collect();
        let mut in_skeleton = vec![false; nodes.len()];
        for &node in self.skins.iter().flat_map(|&skin| &skins[skin].joints).chain([&root]) {
            in_skeleton[node] = true;
        }
        for &node in parents_first.iter().rev() {
            if let Some(parent) = nodes[node].parent {
                in_skeleton[parent] |= in_skeleton[node];
            }
        }
        for (index, skin) in skins.iter().enumerate().filter(|&(skin, _)| self.affects_skin(skin)) {
            let foreign = skin.joints.iter().find(|&&joint| self.affected[joint] && !in_skeleton[joint]);
            let reason = format!("is under the root, but is a joint of another skin, {index}");
            found.extend(foreign.map(|&joint| self.blame(joint, reason)));
            if asset.document.skins[index].inverse_bind_matrices.is_none() {
                found.push(Obstacle::new(
                    format!("/skins/{index}"),
                    "it has no inverse bind matrices to take the scale",
                ));
            }
        }
        found
    }

    /// Only the highest node of a wrongly scaled branch is named, since the rest inherit from it.
    fn check_scales(&mut self, root: usize) -> Vec<Obstacle> {
        let nodes = &self.source.nodes;
        let mut linear = vec![Mat3::IDENTITY; nodes.len()];
        for &node in &self.source.parents_first {
            let local = nodes[node].rest.matrix().matrix3;
            linear[node] = nodes[node].parent.map_or(local, |parent| linear[parent] * local);
        }
        self.observed_factor = mean_axis_length(linear[root].as_dmat3());
        let (observed, mut blamed, mut found) = (self.observed_factor, vec![false; nodes.len()], Vec::new());
        for node in self.affected_nodes() {
            let matrix = linear[node].as_dmat3();
            let reason = match Class::of(matrix) {
                Class::Uniform(_) if node == root && !near(POLICY.common_factor, observed, self.factor) => {
                    format!(
                        "has a world scale of {}, not the stated {} (factor mismatch)",
                        precisely(observed),
                        self.factor
                    )
                }
                Class::Uniform(own) if !near(POLICY.common_factor, own, observed) => {
                    format!(
                        "has a world scale of {}, and the root {} (mixed factor)",
                        precisely(own),
                        precisely(observed)
                    )
                }
                Class::Uniform(_) => continue,
                _ => format!("has a world scale that is {}", Class::describe(matrix)),
            };
            blamed[node] = true;
            if !nodes[node].parent.is_some_and(|parent| blamed[parent]) {
                found.push(self.blame(node, reason));
            }
        }
        found
    }
}

fn node_named(model: &Model, name: &str) -> Result<usize, Mistake> {
    let named = model.nodes.iter().position(|node| node.name == name);
    let found = named.or_else(|| name.parse().ok().filter(|&index| index < model.nodes.len()));
    found.ok_or_else(|| Mistake::unknown("node", name, model.nodes.iter().map(|node| node.name.as_str())))
}
