//! A correct result, open for a defect to spoil. A method gives `None` if the rig has nothing to spoil.

use std::collections::BTreeSet;
use std::sync::Arc;

use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use serde_json::{Value, json};

use crate::format::gltf::asset::float;
use crate::scale::apply::{self, Edited};
use crate::scale::model::{Property, Track};
use crate::scale::plan::Plan;

pub struct Draft<'a> {
    pub plan: &'a Plan<'a>,
    pub json: Value,
    original: Value,
    buffers: Vec<Arc<Vec<u8>>>,
}

/// One number of an accessor.
pub struct Cell {
    pub element: usize,
    pub component: usize,
    /// In the source.
    pub old: f32,
    /// In the draft.
    pub new: f32,
}

impl<'a> Draft<'a> {
    pub fn new(plan: &'a Plan<'a>, Edited { text, buffers }: Edited) -> Option<Self> {
        let [json, original] = [&text, &plan.source.asset.text].map(|text| serde_json::from_str(text).ok());
        Some(Self { plan, json: json?, original: original?, buffers })
    }

    pub fn finish(self) -> Edited {
        Edited { text: self.json.to_string(), buffers: self.buffers }
    }

    /// The same item for the same file, and another for another.
    pub fn pick<T>(&self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        let index = self.plan.source.asset.digest.checked_rem(items.len() as u128)?;
        Some(items.swap_remove(index as usize))
    }

    pub fn conversion(&self) -> Option<()> {
        self.plan.root.is_none().then_some(())
    }

    /// Starts again, with another factor than the stated one.
    pub fn redo(&mut self, factor: impl Fn(f64) -> f64) -> Option<()> {
        let edited = apply::apply(&Plan { factor: factor(self.plan.factor), ..self.plan.clone() }).ok()?;
        *self = Self::new(self.plan, edited)?;
        Some(())
    }

    pub fn edit(&mut self, accessor: usize, value: impl Fn(&Cell) -> f32) -> Option<()> {
        let source = self.plan.source.asset;
        let (runs, mut changed) = (source.runs(accessor).ok()?.filter(|_| source.holds_floats(accessor))?, false);
        for run in runs.iter().filter(|run| !run.holds_indices) {
            let buffer = Arc::make_mut(&mut self.buffers[run.buffer]);
            for (element, component, bytes) in run.floats() {
                let (old, new) = (float(&source.buffers[run.buffer][bytes.clone()]), float(&buffer[bytes.clone()]));
                let spoilt = value(&Cell { element, component, old, new });
                changed |= spoilt != new;
                buffer[bytes].copy_from_slice(&spoilt.to_le_bytes());
            }
        }
        changed.then_some(())
    }

    /// Gives the chosen numbers their values from the source.
    pub fn miss(&mut self, accessor: usize, chosen: impl Fn(&Cell) -> bool) -> Option<()> {
        self.edit(accessor, |cell| if chosen(cell) { cell.old } else { cell.new })
    }

    /// Multiplies the chosen numbers of the source by the factor.
    pub fn multiply(&mut self, accessor: usize, chosen: impl Fn(&Cell) -> bool) -> Option<()> {
        let factor = self.plan.factor as f32;
        self.edit(accessor, |cell| if chosen(cell) { cell.old * factor } else { cell.new })
    }

    /// Spoils each of the items, of which one at least must change.
    pub fn each(
        &mut self,
        items: impl IntoIterator<Item = usize>,
        spoil: impl Fn(&mut Self, usize) -> Option<()>,
    ) -> Option<()> {
        let distinct: BTreeSet<_> = items.into_iter().collect();
        (distinct.into_iter().filter_map(|item| spoil(self, item)).count() > 0).then_some(())
    }

    /// Gives a JSON value what it was in the source.
    pub fn restore(&mut self, pointer: &str) -> Option<()> {
        let (old, new) = (self.original.pointer(pointer)?, self.json.pointer_mut(pointer)?);
        (old != new).then(|| new.clone_from(old))
    }

    pub fn list(&mut self, pointer: &str) -> Option<&mut Vec<Value>> {
        self.json.pointer_mut(pointer)?.as_array_mut()
    }

    pub fn swap_first_two(&mut self, pointer: &str) -> Option<()> {
        self.list(pointer)?.first_chunk_mut::<2>().map(|two| two.reverse())
    }

    /// Multiplies a node's `translation` or `scale`, or that part of its matrix.
    pub fn multiply_node(&mut self, node: usize, field: &str, by: f64) -> Option<()> {
        let (node, is_scale) = (self.json["nodes"].get_mut(node)?.as_object_mut()?, field == "scale");
        let (numbers, entries) = match node.get_mut("matrix") {
            Some(matrix) => (matrix, if is_scale { 0..11 } else { 12..15 }),
            None => (node.entry(field).or_insert(if is_scale { json!([1, 1, 1]) } else { json!([0, 0, 0]) }), 0..3),
        };
        let numbers = numbers.as_array_mut()?.get_mut(entries)?;
        let changes = numbers.iter().any(|number| number.as_f64() != Some(0.0));
        for number in numbers.iter_mut() {
            *number = (number.as_f64().unwrap_or_default() * by).into();
        }
        changes.then_some(())
    }

    pub fn miss_translation(&mut self, node: usize) -> Option<()> {
        self.multiply_node(node, "translation", 1.0 / self.plan.factor)
    }

    /// The affected nodes, but for a rebase's root, that are some way from their parents.
    pub fn offset_nodes(&self) -> impl Iterator<Item = usize> + use<'a> {
        let plan = self.plan;
        let is_offset = move |&node: &usize| plan.source.nodes[node].rest.matrix().translation != glam::Vec3::ZERO;
        plan.affected_nodes().filter(move |&node| Some(node) != plan.root).filter(is_offset)
    }

    /// The translation tracks that the operation changes.
    pub fn moves(&self, tracks: impl IntoIterator<Item = &'a Track>) -> Vec<&'a Track> {
        let is_rewritten = |node: usize| self.plan.affected[node] && Some(node) != self.plan.root;
        let changes = |track: &&Track| {
            track.property == Property::Translation
                && track.node.is_some_and(is_rewritten)
                && track.values.iter().any(|&value| value != 0.0)
        };
        tracks.into_iter().filter(changes).collect()
    }

    pub fn a_move(&self) -> Option<&'a Track> {
        self.pick(self.moves(self.plan.source.tracks()))
    }

    pub fn tracks_of(&self, property: Property) -> impl Iterator<Item = &'a Track> + use<'a> {
        self.plan.source.tracks().filter(move |track| track.property == property)
    }

    pub fn primitives(&self) -> impl Iterator<Item = &'a Primitive> + use<'a> {
        self.plan.source.asset.document.meshes.iter().flat_map(|mesh| &mesh.primitives)
    }

    /// The accessor of this attribute in each primitive.
    pub fn attributes(&self, semantic: Semantic) -> Vec<usize> {
        let name = Checked::Valid(semantic);
        self.primitives().filter_map(|primitive| Some(primitive.attributes.get(&name)?.value())).collect()
    }

    /// The inverse binds of the skins that meshes use, and that are affected or are not.
    pub fn binds(&self, affected: bool) -> Vec<usize> {
        let source = self.plan.source;
        let skins: BTreeSet<_> = source.skinned_instances().map(|(_, skin)| skin).collect();
        let chosen = skins.into_iter().filter(|&skin| self.plan.affects_skin(skin) == affected);
        chosen.filter_map(|skin| Some(source.asset.document.skins[skin].inverse_bind_matrices?.value())).collect()
    }
}
