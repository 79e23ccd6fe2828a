//! The trace file: JSON Lines, whose numbers read back to the bit.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::{DAffine3, DVec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Event, Frame, Reader, Trace};

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub trace: u32,
    pub space: Space,
    pub bones: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parents: Option<Vec<Option<usize>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precision: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Space {
    #[serde(rename = "2d")]
    Flat,
    #[serde(rename = "3d")]
    Solid,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub t: f64,
    /// `None` for a bone that is inactive.
    pub world: Vec<Option<Vec<Number>>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub channels: BTreeMap<String, Number>,
    /// Those since the sample before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<Event>>,
}

/// JSON has no NaN or infinity, so those are written as words.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            f64::INFINITY => serializer.serialize_str("Infinity"),
            f64::NEG_INFINITY => serializer.serialize_str("-Infinity"),
            number if number.is_nan() => serializer.serialize_str("NaN"),
            number => serializer.serialize_f64(number),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let word = value
            .as_str()
            .filter(|word| ["NaN", "Infinity", "-Infinity"].contains(word))
            .and_then(|word| word.parse().ok());
        let wrong =
            || de::Error::custom(format!("expected a number, \"NaN\", \"Infinity\" or \"-Infinity\", found {value}"));
        value.as_f64().or(word).map(Number).ok_or_else(wrong)
    }
}

/// The top three rows of the matrix, row by row.
pub fn rows(transform: &DAffine3) -> [f64; 12] {
    let columns = transform.to_cols_array_2d();
    std::array::from_fn(|index| columns[index % 4][index / 4])
}

impl Space {
    pub fn numbers_per_bone(self) -> usize {
        if self == Self::Flat { 6 } else { 12 }
    }

    fn numbers(self, transform: &DAffine3) -> Vec<Number> {
        let all = rows(transform).map(Number);
        if self == Self::Flat { [0, 1, 4, 5, 3, 7].map(|index| all[index]).to_vec() } else { all.to_vec() }
    }

    /// A flat transform is lifted into the XY plane.
    pub fn transform(self, numbers: &[Number]) -> DAffine3 {
        let at = |index: usize| numbers[index].0;
        match self {
            Self::Solid => DAffine3::from_cols_array(&std::array::from_fn(|index| at(index % 3 * 4 + index / 3))),
            Self::Flat => DAffine3::from_cols(
                DVec3::new(at(0), at(2), 0.0),
                DVec3::new(at(1), at(3), 0.0),
                DVec3::Z,
                DVec3::new(at(4), at(5), 0.0),
            ),
        }
    }
}

impl Sample {
    pub fn new(t: f64, world: impl IntoIterator<Item = [f64; 12]>) -> Self {
        Self {
            t,
            world: world.into_iter().map(|rows| Some(rows.map(Number).to_vec())).collect(),
            channels: BTreeMap::new(),
            events: None,
        }
    }
}

impl Trace {
    /// The poses come from `frames`, since this trace need not keep them.
    pub fn write(&self, mut frames: Reader, out: &mut impl Write) -> io::Result<()> {
        // For each bone of the file, its index in the trace.
        let mut columns: Vec<_> = (0..self.bones.len()).map(Some).collect();
        let mut bones = self.bones.clone();
        for (place, name) in self.flat.iter().flatten() {
            columns.insert(*place, None);
            bones.insert(*place, name.clone());
        }
        let places: Vec<_> = (0..columns.len()).filter(|&place| columns[place].is_some()).collect();
        let parents = Some(columns.iter().map(|&bone| Some(places[self.parents[bone?]?])).collect());
        let space = if self.flat.is_some() { Space::Flat } else { Space::Solid };
        write_line(out, &Header { trace: VERSION, space, bones, parents, precision: Some("f64".to_owned()) })?;
        let mut later = self.events.as_deref().unwrap_or_default();
        while let Some(Frame { sample: index, time: t, world, channels, .. }) =
            frames.next().map_err(io::Error::other)?
        {
            // An outside engine's clock may put an event just after the last sample.
            let is_last = index + 1 == self.times.len();
            let (events, rest) = later.split_at(later.partition_point(|event| is_last || event.t <= t));
            later = rest;
            let channels = self.channels.iter().cloned().zip(channels.iter().copied().map(Number)).collect();
            // An empty list on the first sample tells a reader that the engine does report events.
            let events = (self.events.is_some() && (index == 0 || !events.is_empty())).then(|| events.to_vec());
            let world = columns.iter().map(|&bone| Some(space.numbers(&world[bone?]))).collect();
            write_line(out, &Sample { t, world, channels, events })?;
        }
        Ok(())
    }
}

pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

#[cfg(test)]
mod tests {
    use crate::trace::{Reader, Spool, TraceWriter};

    #[test]
    fn an_event_after_the_last_sample_is_written() {
        let mut recording = TraceWriter::new(["door"]);
        recording.sample(1.0, [super::rows(&glam::DAffine3::IDENTITY)]);
        recording.event("door.stop", 1.0000001);
        let mut file = Vec::new();
        let adopted = Spool::of(recording).unwrap().adopt(None, 1.0).unwrap().1;
        let (frames, mut trace) = (|| Reader::new(Box::new(adopted.stream())), adopted.outline.with_room(1));
        frames().fill(&mut trace, |_| {}).unwrap();
        trace.write(frames(), &mut file).unwrap();
        assert!(String::from_utf8(file).unwrap().contains(r#""events":[{"name":"door.stop","t":1.0000001}]"#));
    }
}
