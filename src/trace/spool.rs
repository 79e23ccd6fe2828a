//! A trace from outside, checked and put by sample after sample as it comes. A long one goes to a scratch file, so that
//! it takes no memory and can be read as often as its probes need.

use std::collections::HashSet;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use glam::DAffine3;
use tempfile::SpooledTempFile;

use super::error::{SampleFault, TraceError};
use super::file::{Header, Sample, VERSION};
use super::{Event, TraceWriter};
use crate::base::mistake::Mistake;
use crate::base::{files, limits};

pub struct Spool {
    pub(super) header: Header,
    pub times: Vec<f64>,
    pub(super) channels: Vec<String>,
    /// `None` until a sample reports some, or says that there are none.
    pub(super) events: Option<Vec<Event>>,
    /// By bone.
    pub(super) presence: Vec<Presence>,
    /// For each sample, every bone's transform and then every channel's value. A null bone is NaN.
    rows: Mutex<SpooledTempFile>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Presence {
    pub is_ever_there: bool,
    /// The first sample at which the bone is null.
    pub first_null: Option<usize>,
    pub has_nan: bool,
}

impl Spool {
    fn new(header: Header) -> Result<Self, TraceError> {
        let Header { trace, bones, parents, .. } = &header;
        let mut seen = HashSet::new();
        if *trace != VERSION {
            return Err(TraceError::Version(*trace));
        }
        if let Some(name) = bones.iter().find(|name| !seen.insert(*name)) {
            return Err(TraceError::SameName(name.clone()));
        }
        if parents.as_ref().is_some_and(|parents| {
            parents.len() != bones.len() || parents.iter().flatten().any(|&parent| parent >= bones.len())
        }) {
            return Err(TraceError::Parents);
        }
        let rows = Mutex::new(SpooledTempFile::new(limits::KEPT_BYTES.value().try_into().unwrap_or(usize::MAX)));
        let presence = vec![Presence::default(); bones.len()];
        Ok(Self { header, times: Vec::new(), channels: Vec::new(), events: None, presence, rows })
    }

    pub fn of(TraceWriter { header, samples }: TraceWriter) -> Result<Self, TraceError> {
        let mut spool = Self::new(header)?;
        samples.into_iter().try_for_each(|sample| spool.add(sample))?;
        Ok(spool)
    }

    pub fn read(path: &Path) -> Result<Self, Mistake> {
        let mut spool: Option<Self> = None;
        for (index, line) in files::lines(path, &limits::TRACE_BYTES).map_err(Mistake::new)?.enumerate() {
            // A file whose lines end in CR alone comes as one line.
            let line = line.map_err(Mistake::new)?;
            let parts = if line.ends_with('\n') { vec![&*line] } else { line.split('\r').collect() };
            for (part, line) in parts.into_iter().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
                let added = match &mut spool {
                    None => Self::from_header(line.trim_end()).map(|header| spool = Some(header)),
                    Some(spool) => spool.add_line(line.trim_end()),
                };
                added.map_err(|why| Mistake::new(format!("{}:{}: {why}", files::shown(path), index + part + 1)))?;
            }
        }
        spool
            .filter(|spool| !spool.times.is_empty())
            .ok_or_else(|| Mistake::new(format!("{} holds no sample", files::shown(path))))
    }

    pub fn from_header(line: &str) -> Result<Self, TraceError> {
        Self::new(serde_json::from_str(line).map_err(TraceError::NotHeader)?)
    }

    pub fn add_line(&mut self, line: &str) -> Result<(), TraceError> {
        self.add(serde_json::from_str(line).map_err(TraceError::NotSample)?)
    }

    fn add(&mut self, sample: Sample) -> Result<(), TraceError> {
        // A transform takes far more room than its shortest text does.
        let transforms = (self.times.len() as u64 + 1) * self.header.bones.len() as u64;
        limits::TRACE_BYTES.check(transforms * size_of::<DAffine3>() as u64)?;
        if self.times.is_empty() {
            self.channels = sample.channels.keys().cloned().collect();
        }
        self.check(&sample)?;
        let mut row = Vec::with_capacity(self.row_length());
        for (numbers, presence) in sample.world.iter().zip(&mut self.presence) {
            let world = numbers.as_deref().map(|numbers| self.header.space.transform(numbers));
            presence.is_ever_there |= world.is_some();
            presence.has_nan |= world.is_some_and(|world| !world.is_finite());
            presence.first_null = presence.first_null.or(world.is_none().then_some(self.times.len()));
            row.extend(world.unwrap_or(DAffine3::NAN).to_cols_array());
        }
        row.extend(sample.channels.values().map(|value| value.0));
        let rows = self.rows.get_mut().unwrap_or_else(PoisonError::into_inner);
        rows.write_all(bytemuck::cast_slice(&row)).map_err(TraceError::Unwritten)?;
        if let Some(events) = sample.events {
            self.events.get_or_insert_default().extend(events);
        }
        self.times.push(sample.t);
        Ok(())
    }

    fn check(&self, sample: &Sample) -> Result<(), TraceError> {
        let Header { bones, space, .. } = &self.header;
        let fault = if sample.world.len() != bones.len() {
            SampleFault::Transforms { transforms: sample.world.len(), bones: bones.len() }
        } else if sample.world.iter().flatten().any(|numbers| numbers.len() != space.numbers_per_bone()) {
            SampleFault::Numbers(space.numbers_per_bone())
        } else if !sample.t.is_finite() || self.times.last().is_some_and(|&before| sample.t <= before) {
            SampleFault::Order
        } else if !sample.channels.keys().eq(&self.channels) {
            SampleFault::Channels
        } else {
            return Ok(());
        };
        Err(TraceError::Sample { time: sample.t, fault })
    }

    fn row_length(&self) -> usize {
        12 * self.header.bones.len() + self.channels.len()
    }

    /// Reads a sample into `row`, and gives its transforms and its channels' values.
    pub(super) fn sample<'a>(
        &self,
        sample: usize,
        row: &'a mut Vec<f64>,
    ) -> Result<(&'a [DAffine3], &'a [f64]), TraceError> {
        row.resize(self.row_length(), 0.0);
        let mut rows = self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        let start = SeekFrom::Start(sample as u64 * size_of_val(&row[..]) as u64);
        let read = rows.seek(start).and_then(|_| rows.read_exact(bytemuck::cast_slice_mut(row)));
        read.map_err(TraceError::Unread)?;
        let (world, channels) = row.split_at(12 * self.header.bones.len());
        Ok((bytemuck::cast_slice(world), channels))
    }
}
