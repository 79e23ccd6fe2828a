//! The instants that a trace records.

use schemars::json_schema;

use super::Clock;
use crate::base::mistake::Mistake;
use crate::base::quantity::Time;
use crate::base::schema::{any_of, map_of, schema_by};
use crate::base::yaml::{Node, Placed, deserialize_from_node};

/// `T` is a listed time: as written, and then in seconds.
#[derive(Clone, Debug, Default)]
pub enum Sampling<T = f64> {
    #[default]
    Every,
    Grid(u64),
    Irregular(u64),
    At(Vec<T>),
}

pub type WrittenSampling = Sampling<Placed<Time>>;

deserialize_from_node!(WrittenSampling, |node| {
    let wrong = || node.expected("`every`, `{grid: N}`, `{irregular: N}` or a list of times");
    let count = |count: &Node, least: u64| match count.parse()? {
        enough if enough >= least => Ok::<u64, Mistake>(enough),
        _ => Err(count.expected(&format!("{least} or more samples"))),
    };
    if node.as_text() == Some("every") {
        return Ok(Sampling::Every);
    }
    if node.as_list().is_some_and(|times| !times.is_empty()) {
        return node.parse().map(Sampling::At);
    }
    node.entries().map_err(|_| wrong())?;
    node.check_keys(&["grid", "irregular"])?;
    match (node.get("grid"), node.get("irregular")) {
        (Some(grid), None) => count(grid, 2).map(Sampling::Grid),
        (None, Some(irregular)) => count(irregular, 1).map(Sampling::Irregular),
        _ => Err(wrong()),
    }
});
schema_by!(WrittenSampling, |generator| {
    let spread = map_of!(generator,
        "grid": u64 => "This many samples, evenly spaced, with both ends included.",
        "irregular": u64 => "One sample in each of this many equal slices, at times that are not round.",
    );
    any_of([json_schema!({ "const": "every" }), generator.subschema_for::<Vec<Time>>(), spread])
});

impl WrittenSampling {
    pub fn bind(&self, clock: Clock) -> Result<Sampling, Mistake> {
        let written = match self {
            Self::Every => return Ok(Sampling::Every),
            Self::Grid(count) => return Ok(Sampling::Grid(*count)),
            Self::Irregular(count) => return Ok(Sampling::Irregular(*count)),
            Self::At(written) => written,
        };
        let mut times: Vec<f64> = Vec::with_capacity(written.len());
        for time in written {
            let seconds = clock.seconds(time.value);
            if seconds < 0.0 || times.last().is_some_and(|&previous| seconds <= previous) {
                return Err(time.mistake("sample times must start at 0 or later, and rise"));
            }
            times.push(seconds);
        }
        Ok(Sampling::At(times))
    }
}

impl Sampling {
    pub fn count(&self, clock: Clock, duration: f64) -> u64 {
        match self {
            Self::Every => clock.last_frame_within(duration).saturating_add(1),
            Self::At(times) => times.len() as u64,
            Self::Grid(_) | Self::Irregular(_) if duration == 0.0 => 1,
            Self::Grid(count) | Self::Irregular(count) => *count,
        }
    }

    pub fn time(&self, index: u64, clock: Clock, duration: f64) -> f64 {
        const GOLDEN_FRACTION: f64 = 0.618_033_988_749_894_9;
        let position = index as f64;
        match self {
            Self::Every => clock.time_of(position),
            Self::At(times) => times[index as usize],
            Self::Grid(_) if index == 0 => 0.0,
            Self::Grid(count) if index + 1 == *count => duration,
            Self::Grid(count) => duration * position / (count - 1) as f64,
            // One sample in each equal slice, at a place that never repeats.
            Self::Irregular(count) => {
                duration * (position + ((position + 1.0) * GOLDEN_FRACTION).fract()) / *count as f64
            }
        }
    }
}
