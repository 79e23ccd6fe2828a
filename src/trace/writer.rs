//! A trace as a user's own code collects it. `TraceWriter` is public API.

use std::io::{self, Write};

use super::Event;
use super::file::{Header, Number, Sample, Space, VERSION, write_line};

/// Collects a trace: what a `Runtime` answers with, or what a game saves for a
/// case's `engine: {recorded: FILE}`.
///
/// ```
/// let mut trace = rigprobe::TraceWriter::new(["ball"]);
/// trace.sample(0.0, [[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 2.5, 0.0, 0.0, 1.0, 0.0]]);
/// let mut file = Vec::new();
/// trace.write(&mut file)?;
/// assert_eq!(file.split(|&byte| byte == b'\n').count(), 3);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TraceWriter {
    pub(crate) header: Header,
    pub(crate) samples: Vec<Sample>,
}

impl TraceWriter {
    /// A trace of these bones, which are matched to the rig's by name.
    pub fn new(bones: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let bones = bones.into_iter().map(Into::into).collect();
        Self {
            header: Header { trace: VERSION, space: Space::Solid, bones, parents: None, precision: None },
            samples: Vec::new(),
        }
    }

    /// Gives each bone's parent, by index. Needed only if the case has no rig that rigprobe reads.
    pub fn parents(&mut self, parents: impl IntoIterator<Item = Option<usize>>) {
        self.header.parents = Some(parents.into_iter().collect());
    }

    /// Adds a sample: for each bone, the top three rows of its world matrix, row by row.
    pub fn sample(&mut self, seconds: f64, world: impl IntoIterator<Item = [f64; 12]>) {
        self.samples.push(Sample::new(seconds, world));
    }

    /// Adds a named number, such as a morph weight or `PART.energy`, to the last sample.
    pub fn channel(&mut self, name: impl Into<String>, value: f64) {
        if let Some(sample) = self.samples.last_mut() {
            sample.channels.insert(name.into(), Number(value));
        }
    }

    /// Adds an event, such as `PART.contact`, to the last sample.
    pub fn event(&mut self, name: impl Into<String>, seconds: f64) {
        if let Some(sample) = self.samples.last_mut() {
            sample.events.get_or_insert_default().push(Event { name: name.into(), t: seconds });
        }
    }

    /// Writes the trace as JSON Lines.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        write_line(&mut out, &self.header)?;
        self.samples.iter().try_for_each(|sample| write_line(&mut out, sample))
    }
}
