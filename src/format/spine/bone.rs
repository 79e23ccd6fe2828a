//! Reads a bone.

use glam::DVec2;

use super::fields::{Fields, Names};
use crate::base::mistake::Mistake;
use crate::base::yaml::Node;
use crate::rig::spine::bone::{Bone, Inherit, Local};

pub fn read(node: &Node, index: usize, names: &mut Names) -> Result<Bone, Mistake> {
    let parent = node.get("parent").map(|parent| names.find(parent)).transpose();
    let parent = parent.map_err(|unknown| unknown.help("a parent is listed before its children"))?;
    let pair = |x, y, default| node.several([(x, default), (y, default)]).map(DVec2::from_array);
    Ok(Bone {
        name: names.declare(node.required("name")?, index)?,
        parent,
        length: node.number("length", 0.0)?,
        setup: Local {
            at: pair("x", "y", 0.0)?,
            rotation: node.number("rotation", 0.0)?,
            scale: pair("scaleX", "scaleY", 1.0)?,
            shear: pair("shearX", "shearY", 0.0)?,
            inherit: node.mode("inherit", &Inherit::NAMES)?,
        },
        needs_skin: node.flag("skin", false)?,
    })
}
