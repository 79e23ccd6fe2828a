//! The trace file: JSON Lines, whose numbers read back to the bit.

use std::io::{self, Write};

use glam::DAffine3;
use serde::{Serialize, Serializer};

use super::{Event, Trace};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Header<'a> {
    trace: u32,
    space: &'static str,
    bones: &'a [String],
    parents: &'a [Option<usize>],
    precision: &'static str,
}

#[derive(Serialize)]
struct Sample<'a> {
    t: f64,
    world: Vec<[Number; 12]>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    channels: Vec<(&'a String, Number)>,
    /// Those since the sample before.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    events: &'a [Event],
}

fn as_map<S: Serializer>(entries: &[(&String, Number)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().copied())
}

/// JSON has no NaN or infinity, so those are written as words.
#[derive(Clone, Copy)]
struct Number(f64);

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

/// The top three rows of the matrix, row by row.
fn rows(transform: &DAffine3) -> [Number; 12] {
    let columns = transform.to_cols_array_2d();
    std::array::from_fn(|index| Number(columns[index % 4][index / 4]))
}

impl Trace {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let header =
            Header { trace: VERSION, space: "3d", bones: &self.bones, parents: &self.parents, precision: "f64" };
        write_line(out, &header)?;
        let mut later = self.events.as_deref().unwrap_or_default();
        for (sample, &t) in self.times.iter().enumerate() {
            let (events, rest) = later.split_at(later.partition_point(|event| event.t <= t));
            later = rest;
            let channels = self.channels.iter().zip(self.channel_values(sample).iter().copied().map(Number)).collect();
            write_line(out, &Sample { t, world: self.pose(sample).iter().map(rows).collect(), channels, events })?;
        }
        Ok(())
    }
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
