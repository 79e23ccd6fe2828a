//! The writer. It edits numbers where they lie, and never adds, moves or splits an accessor.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::json::{self, Members};
use super::plan::Plan;
use super::writes::{Field, Multipliers, Use, Writes};
use super::{Obstacle, ScaleError, unless_refused};
use crate::format::gltf::GltfError;
use crate::format::gltf::asset::{Asset, Decoder, float};

const OUT_OF_RANGE: &str = "a value times the factor is too large or too small for binary32";

/// Why an accessor cannot be multiplied where it lies.
#[derive(Debug, thiserror::Error)]
enum Unwritable {
    #[error("accessor {0} is compressed (EXT_meshopt_compression); decompress the file first")]
    Compressed(usize),
    #[error("accessor {0} is quantized (KHR_mesh_quantization); store it as floats first")]
    Quantized(usize),
    #[error("accessor {0} is sparse; store the inverse bind matrices in full first")]
    Sparse(usize),
    #[error("{OUT_OF_RANGE}")]
    OutOfRange,
    #[error("a value is NaN or infinite")]
    NotFinite,
    #[error(transparent)]
    Unread(#[from] GltfError),
}

#[derive(Clone, PartialEq)]
pub struct Edited {
    pub text: String,
    pub buffers: Vec<Arc<Vec<u8>>>,
}

/// Multiplied in binary64 and rounded once. `None` if the result is lost.
fn times(old: f64, by: f64) -> Option<f32> {
    let new = (old * by) as f32;
    (new.is_finite() && (new != 0.0 || old == 0.0)).then_some(new)
}

/// The shortest decimal that reads back as the number.
fn written(number: f32) -> String {
    serde_json::to_string(&number).unwrap_or_default()
}

pub fn apply(plan: &Plan) -> Result<Edited, ScaleError> {
    let source = plan.source.asset;
    let json = Members::of(&source.text);
    let Writes { fields, uses, mut obstacles, .. } = Writes::of(plan, &json);
    let mut writer =
        Writer { source, decoder: source.decoder(), buffers: source.buffers.clone(), edits: BTreeMap::new() };
    obstacles.extend(fields.iter().filter_map(|field| writer.field(field).err()));
    let mut blamed = HashSet::new();
    for used in uses.iter().filter(|used| !used.by.keeps()) {
        if let Err(reason) = writer.rewrite(used) {
            obstacles.extend(blamed.insert(used.accessor).then(|| Obstacle::new(&used.pointer, reason)));
        }
    }
    // Each use was written from the source's bytes, so one that another has overwritten shows now.
    for used in uses.iter().filter(|used| !blamed.contains(&used.accessor) && !writer.serves(used)) {
        let reason = format!(
            "accessor {} shares its bytes with data that needs another multiplier; give it bytes of its own",
            used.accessor
        );
        obstacles.push(Obstacle::new(&used.pointer, reason));
    }
    for (pointer, view) in json.select("/images/*/bufferView") {
        let place = view.parse().ok().and_then(|view| source.view(view).ok()?);
        if place.is_some_and(|(buffer, bytes)| source.buffers[buffer][bytes.clone()] != writer.buffers[buffer][bytes]) {
            obstacles.push(Obstacle::new(pointer, "the image shares its bytes with an accessor that holds lengths"));
        }
    }
    unless_refused(obstacles)?;
    let rewritten: BTreeMap<_, _> =
        uses.iter().filter(|used| !used.by.keeps()).map(|used| (used.accessor, used)).collect();
    rewritten.into_values().try_for_each(|used| writer.declare_range(used))?;
    Ok(Edited { text: json::spliced(&source.text, &writer.edits), buffers: writer.buffers })
}

struct Writer<'a> {
    source: &'a Asset,
    decoder: Decoder<'a>,
    buffers: Vec<Arc<Vec<u8>>>,
    /// New JSON text by pointer.
    edits: BTreeMap<String, String>,
}

impl Writer<'_> {
    fn field(&mut self, Field { pointer, old, by }: &Field) -> Result<(), Obstacle> {
        let number = |old: &Value| times(old.as_f64()?, *by).map(written);
        let new = match old {
            Value::Array(items) => {
                items.iter().map(number).collect::<Option<Vec<_>>>().map(|items| format!("[{}]", items.join(",")))
            }
            other => number(other),
        };
        self.edits.insert(pointer.clone(), new.ok_or_else(|| Obstacle::new(pointer, OUT_OF_RANGE))?);
        Ok(())
    }

    fn rewrite(&mut self, &Use { accessor, ref by, .. }: &Use) -> Result<(), Unwritable> {
        let runs = self.source.runs(accessor)?.ok_or(Unwritable::Compressed(accessor))?;
        if !self.source.holds_floats(accessor) {
            return Err(Unwritable::Quantized(accessor));
        }
        if matches!(by, Multipliers::Slots(_)) && runs.iter().any(|run| run.holds_indices) {
            return Err(Unwritable::Sparse(accessor));
        }
        for run in runs.iter().filter(|run| !run.holds_indices) {
            let (old, new) = (&self.source.buffers[run.buffer], Arc::make_mut(&mut self.buffers[run.buffer]));
            for (element, component, bytes) in run.floats() {
                let Some(by) = by.at(element, component).filter(|&by| by != 1.0) else { continue };
                let old = float(&old[bytes.clone()]);
                let fault = if old.is_finite() { Unwritable::OutOfRange } else { Unwritable::NotFinite };
                new[bytes].copy_from_slice(&times(old.into(), by).ok_or(fault)?.to_le_bytes());
            }
        }
        Ok(())
    }

    /// Whether the new bytes are what this use needs. Bytes that cannot be found were not written to.
    fn serves(&self, used: &Use) -> bool {
        let keeps = used.by.keeps();
        self.source.runs(used.accessor).ok().flatten().unwrap_or_default().iter().all(|run| {
            let (old, new) = (&self.source.buffers[run.buffer], &self.buffers[run.buffer]);
            if keeps || run.holds_indices {
                let in_use = |&(element, _): &(usize, _)| run.holds_indices || used.by.at(element, 0).is_some();
                return run.elements().enumerate().filter(in_use).all(|(_, bytes)| old[bytes.clone()] == new[bytes]);
            }
            run.floats().all(|(element, component, bytes)| {
                let (old, new) = (float(&old[bytes.clone()]), float(&new[bytes]));
                used.by.at(element, component).is_none_or(|by| times(old.into(), by) == Some(new))
            })
        })
    }

    /// Brings an accessor's `min` and `max` into line with its new values.
    fn declare_range(&mut self, &Use { accessor, ref by, ref pointer }: &Use) -> Result<(), Obstacle> {
        let blame = |error| Obstacle::new(pointer, error);
        let (declared, width) =
            (self.source.accessor(accessor).map_err(blame)?, self.source.width(accessor).map_err(blame)?);
        for (name, limits, widen) in
            [("min", &declared.min, f32::min as fn(f32, f32) -> f32), ("max", &declared.max, f32::max)]
        {
            let Some(Value::Array(limits)) = limits else { continue };
            let new: Vec<f32> = match by {
                Multipliers::All(by) => {
                    let old = self.decoder.read(accessor, width).map_err(blame)?;
                    old.iter().map(|&old| (f64::from(old) * by) as f32).collect()
                }
                // Several skins may each have written their own slots.
                Multipliers::Slots(_) => {
                    let runs = self.source.runs(accessor).map_err(blame)?.unwrap_or_default();
                    let buffers = &self.buffers;
                    let floats =
                        runs.iter().flat_map(|run| run.floats().map(|(.., bytes)| &buffers[run.buffer][bytes]));
                    floats.map(float).collect()
                }
            };
            for (component, limit) in limits.iter().enumerate().take(width) {
                // A limit stands for a binary32 value, however few digits it was written with.
                let carried = match (by, limit.as_f64()) {
                    (Multipliers::All(by), Some(limit)) => times((limit as f32).into(), *by),
                    _ => None,
                };
                let limit = new.iter().copied().skip(component).step_by(width).chain(carried).reduce(widen);
                self.edits
                    .extend(limit.map(|limit| (format!("/accessors/{accessor}/{name}/{component}"), written(limit))));
            }
        }
        Ok(())
    }
}
