//! How one move is spaced, and the animator's chart of it.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::path::Path;
use crate::base::quantity::Dimension;
use crate::probe::Recording;

/// A move whose steps vary by less than this share of their mean is even.
pub const EVEN: f64 = 0.08;

/// Fewer steps than this cannot show that they are even.
const FEWEST_EVEN: usize = 4;

/// An end is eased if its step is under this share of the longest.
const EASED: f64 = 0.5;

/// Steps this close to the longest differ from it only by rounding.
const SAME_PEAK: f64 = 1e-4;

const COLUMNS: usize = 61;

#[derive(Clone, Copy, Deserialize, JsonSchema, Serialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Even,
    EaseBoth,
    EaseStart,
    EaseEnd,
    NoEase,
}

impl Shape {
    pub fn words(self) -> &'static str {
        match self {
            Self::Even => "is evenly spaced",
            Self::EaseBoth => "eases at both ends",
            Self::EaseStart => "eases only at its start",
            Self::EaseEnd => "eases only at its end",
            Self::NoEase => "eases at neither end",
        }
    }
}

pub struct Move<'a> {
    pub path: &'a Path,
    pub steps: Range<usize>,
}

/// The standard deviation over the mean.
fn variation(speeds: &[f64]) -> f64 {
    let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
    (speeds.iter().map(|speed| (speed - mean) * (speed - mean)).sum::<f64>() / speeds.len() as f64).sqrt() / mean
}

impl Move<'_> {
    fn speeds(&self) -> &[f64] {
        &self.path.speeds[self.steps.clone()]
    }

    pub fn times(&self) -> [f64; 2] {
        [self.steps.start, self.steps.end].map(|point| self.path.times[point])
    }

    pub fn distance(&self) -> f64 {
        self.steps.clone().map(|step| self.path.step(step).length()).sum()
    }

    /// The top speed, and the first step of the move that has it.
    fn peak(&self) -> (f64, usize) {
        let top = self.speeds().iter().copied().fold(0.0, f64::max);
        (top, self.speeds().iter().position(|&speed| speed >= top * (1.0 - SAME_PEAK)).unwrap_or(0))
    }

    /// The first and the last step, over the longest.
    fn end_ratios(&self) -> [f64; 2] {
        [0, self.steps.len() - 1].map(|step| self.speeds()[step] / self.peak().0)
    }

    pub fn shape(&self, even: f64) -> Shape {
        let is_even = |speeds: &[f64]| speeds.len() >= FEWEST_EVEN && variation(speeds) < even;
        // A move that starts or ends between two frames has a short step there, which is no ease.
        let inner = self.speeds().get(1..self.steps.len() - 1).unwrap_or_default();
        match self.end_ratios().map(|ratio| ratio < EASED) {
            _ if is_even(self.speeds()) || is_even(inner) => Shape::Even,
            [true, true] => Shape::EaseBoth,
            [true, false] => Shape::EaseStart,
            [false, true] => Shape::EaseEnd,
            [false, false] => Shape::NoEase,
        }
    }

    pub fn details(&self, run: &Recording, even: f64) -> Value {
        let ((top, peak), [first_ratio, last_ratio]) = (self.peak(), self.end_ratios());
        json!({
            "bone": run.trace.bones[self.path.bone],
            "frames": self.times().map(|time| run.frame_at(time)),
            "shape": self.shape(even),
            "distance": self.distance() * self.path.pixels,
            "peak_speed": top * self.path.pixels,
            "peak_frame": run.frame_at(self.path.times[self.steps.start + peak]),
            "peak_at": (peak as f64 + 0.5) / self.steps.len() as f64,
            "first_ratio": first_ratio,
            "last_ratio": last_ratio,
            "variation": variation(self.speeds()),
        })
    }

    /// A title, then a mark for each frame, placed by the distance covered. Carets point at the
    /// frames between the two times of `marked`.
    pub fn chart(&self, run: &Recording, marked: Option<[f64; 2]>) -> Vec<String> {
        let (whole, mut covered) = (self.distance().max(f64::MIN_POSITIVE), 0.0);
        let (mut marks, mut carets) = (['-'; COLUMNS], [' '; COLUMNS]);
        for point in self.steps.start..=self.steps.end {
            covered += if point > self.steps.start { self.path.step(point - 1).length() } else { 0.0 };
            let column = ((covered / whole * (COLUMNS - 1) as f64).round() as usize).min(COLUMNS - 1);
            marks[column] = 'o';
            if marked.is_some_and(|[from, to]| (from - 1e-6..=to + 1e-6).contains(&self.path.times[point])) {
                carets[column] = '^';
            }
        }
        let [name, frames] = [run.trace.bones[self.path.bone].clone(), run.frames_between(self.times())];
        let title = format!("`{name}`, {frames}: {}", run.reported(Dimension::Length).show(self.distance()));
        let carets = format!(" {}", String::from_iter(carets)).trim_end().to_owned();
        let lines = [title, format!("|{}|", String::from_iter(marks)), carets];
        lines.into_iter().filter(|line| !line.is_empty()).collect()
    }
}
