//! Reads the five kinds of constraint.

use super::Reader;
use super::fields::Fields;
use crate::base::mistake::Mistake;
use crate::base::yaml::Node;
use crate::rig::spine::bone::Property;
use crate::rig::spine::constraint::{
    Constraint, Control, Ik, Kind, MASS, Mapping, PHYSICS_VALUES, Path, Physics, Reach, Settings, Slider, Spacing,
    TRANSFORM_MIXES, TYPES, Transform, Turning, WIDTHS,
};

pub fn reach(node: &Node) -> Result<Reach, Mistake> {
    Ok(Reach {
        bends_positive: node.flag("bendPositive", true)?,
        compresses: node.flag("compress", false)?,
        stretches: node.flag("stretch", false)?,
    })
}

fn settings(given: &[f64]) -> Settings {
    Settings { values: std::array::from_fn(|index| given.get(index).copied().unwrap_or(0.0)), ..Settings::default() }
}

impl Reader {
    pub(super) fn constraint(&mut self, node: &Node, index: usize) -> Result<Constraint, Mistake> {
        let written = node.required("type")?;
        let unknown =
            || Mistake::unknown("constraint type", written.as_text().unwrap_or_default(), TYPES).at(&written.origin);
        let family = TYPES.iter().position(|&name| Some(name) == written.as_text()).ok_or_else(unknown)?;
        self.constraint_names[family].declare(node.required("name")?, index)?;
        let (kind, setup) = [Self::ik, Self::transform, Self::path, Self::physics, Self::slider][family](self, node)?;
        let name = node.required("name")?.text()?.to_owned();
        Ok(Constraint { name, kind, setup, needs_skin: node.flag("skin", false)? })
    }

    fn ik(&self, node: &Node) -> Result<(Kind, Settings), Mistake> {
        let (bone, child) = match self.bone_names.find_all(node.list("bones")?)?[..] {
            [bone] => (bone, None),
            [bone, child] => (bone, Some(child)),
            _ => return Err(node.required("bones")?.expected("one bone, or a parent and its child")),
        };
        let base = self.bones[bone].parent.ok_or_else(|| node.mistake("IK cannot turn a bone that has no parent"))?;
        let ik = Ik {
            bone,
            child,
            base,
            target: self.bone_names.find(node.required("target")?)?,
            width: node.mode("scaleY", &WIDTHS)?,
        };
        Ok((
            Kind::Ik(ik),
            Settings { reach: reach(node)?, ..settings(&node.several([("mix", 1.0), ("softness", 0.0)])?) },
        ))
    }

    fn transform(&self, node: &Node) -> Result<(Kind, Settings), Mistake> {
        let property = |name: &Node| name.one_of("property", &Property::NAMES);
        let target = |(name, to): &(Node, Node)| {
            Ok((property(name)?, to.several([("offset", 0.0), ("scale", 1.0), ("max", 1.0)])?))
        };
        let mapping = |(name, from): &(Node, Node)| {
            let to = from.map("to")?.iter().map(target).collect::<Result<_, Mistake>>()?;
            Ok(Mapping { from: property(name)?, offset: from.number("offset", 0.0)?, to })
        };
        let mappings: Vec<_> = node.map("properties")?.iter().map(mapping).collect::<Result<_, Mistake>>()?;
        let mut mixes = [0.0; 6];
        for (index, (_, property)) in Property::NAMES.into_iter().enumerate() {
            if mappings.iter().flat_map(|mapping| &mapping.to).any(|to| to.0 == property) {
                let follows_x = matches!(property, Property::Y | Property::ScaleY);
                mixes[index] = node.number(TRANSFORM_MIXES[index], if follows_x { mixes[index - 1] } else { 1.0 })?;
            }
        }
        let transform = Transform {
            bones: self.bone_names.find_all(node.list("bones")?)?,
            source: self.bone_names.find(node.required("source")?)?,
            reads_local: node.flag("localSource", false)?,
            writes_local: node.flag("localTarget", false)?,
            adds: node.flag("additive", false)?,
            clamps: node.flag("clamp", false)?,
            offsets: node.several(["rotation", "x", "y", "scaleX", "scaleY", "shearY"].map(|key| (key, 0.0)))?,
            mappings,
        };
        Ok((Kind::Transform(transform), settings(&mixes)))
    }

    fn path(&self, node: &Node) -> Result<(Kind, Settings), Mistake> {
        let path = Path {
            bones: self.bone_names.find_all(node.list("bones")?)?,
            slot: self.slot_names.find(node.required("slot")?)?,
            position_is_share: node.mode("positionMode", &[("percent", true), ("fixed", false)])?,
            spacing: node.mode("spacingMode", &Spacing::NAMES)?,
            turning: node.mode("rotateMode", &Turning::NAMES)?,
            rotation: node.number("rotation", 0.0)?,
        };
        let mix_x = node.number("mixX", 1.0)?;
        let values = [("position", 0.0), ("spacing", 0.0), ("mixRotate", 1.0), ("mixX", 1.0), ("mixY", mix_x)];
        Ok((Kind::Path(path), settings(&node.several(values)?)))
    }

    fn physics(&self, node: &Node) -> Result<(Kind, Settings), Mistake> {
        let rate = node.number("fps", 60.0)?;
        if rate <= 0.0 {
            return Err(node.required("fps")?.expected("a rate above zero"));
        }
        let mut is_global = [false; 7];
        for (flag, (name, _)) in is_global.iter_mut().zip(PHYSICS_VALUES) {
            *flag = node.flag(&format!("{name}Global"), false)?;
        }
        let physics = Physics {
            bone: self.bone_names.find(node.required("bone")?)?,
            components: node.several(["x", "y", "rotate", "scaleX", "shearX"].map(|key| (key, 0.0)))?,
            width: node.mode("scaleY", &WIDTHS)?,
            limit: node.number("limit", 5000.0)?,
            step: 1.0 / rate,
            is_global,
        };
        let mut values = node.several(PHYSICS_VALUES)?;
        values[MASS] = 1.0 / values[MASS];
        Ok((Kind::Physics(physics), settings(&values)))
    }

    fn slider(&self, node: &Node) -> Result<(Kind, Settings), Mistake> {
        let control = |bone: &Node| {
            let [from, to, scale] = node.several([("from", 0.0), ("to", 0.0), ("scale", 1.0)])?;
            let property = node.required("property")?.one_of("property", &Property::NAMES)?;
            Ok::<_, Mistake>(Control {
                bone: self.bone_names.find(bone)?,
                property,
                is_local: node.flag("local", false)?,
                from,
                to,
                scale,
            })
        };
        let slider = Slider {
            animation: self.animation_names.find(node.required("animation")?)?,
            adds: node.flag("additive", false)?,
            loops: node.flag("loop", false)?,
            control: node.get("bone").map(control).transpose()?,
        };
        Ok((Kind::Slider(slider), settings(&node.several([("time", 0.0), ("mix", 1.0)])?)))
    }
}
