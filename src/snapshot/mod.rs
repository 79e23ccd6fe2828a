//! Snapshots: a short text for people, which cites a sidecar that holds every sample.

mod body;
mod change;
mod diff;
mod exact;
mod file_name;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
mod insta_settings;
mod motion;
mod packed_numbers;
mod poses;
mod revision;
mod sidecar;
mod slot;
mod store;
mod text_file;
mod update;

pub use change::{Change, ChangeKind, Tolerance};
pub use diff::{SHORT_DIFF, diff};
pub use exact::digest;
pub use motion::StoredMotion;
pub use packed_numbers::PackedNumbers;
use poses::Poses;
pub use revision::{Revision, RevisionError};
pub use slot::{Slot, SnapshotError};
pub use store::Store;
pub use update::{Update, Written};
use xxhash_rust::xxh3::xxh3_64;

use crate::probe::{Recording, Refusal};
use crate::trace::Frame;

/// The first line of every body. Its number changes only if old snapshots would be misread.
const FORMAT_LINE: &str = "rigprobe snapshot 1";

/// The part of a run that a snapshot keeps.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub run: &'a Recording,
    pub samples: &'a [usize],
    pub bones: &'a [usize],
    pub channels: &'a [usize],
}

impl Subject<'_> {
    /// One pass over the run, which need not be kept. `visit` gets each chosen frame, and its place among them.
    fn scan(self, mut visit: impl FnMut(usize, &Frame) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let (mut reader, mut seen) = (self.run.reader()?, 0);
        while let Some(frame) = reader.next()? {
            if self.samples.get(seen) == Some(&frame.sample) {
                visit(seen, &frame)?;
                seen += 1;
            }
        }
        Ok(())
    }
}

pub struct Snapshot {
    /// The name of the test that took it.
    pub test: String,
    /// Everything that a reviewer reads.
    pub text: String,
    /// `None` in an exact snapshot, whose text holds digests instead.
    poses: Option<Poses>,
}

impl Snapshot {
    /// With no tolerance the snapshot is exact.
    pub fn take(test: &str, subject: Subject, tolerance: Option<Tolerance>) -> Result<Self, Refusal> {
        let text = if tolerance.is_some() { body::render(subject) } else { exact::render(subject) }?;
        let poses = tolerance.map(|tolerance| Poses::record(subject, tolerance, text_digest(&text))).transpose()?;
        Ok(Self { test: test.to_owned(), text, poses })
    }

    /// `digests` has one [`digest`] for each generated rig.
    pub fn of_population(test: &str, digests: &[String]) -> Self {
        Self { test: test.to_owned(), text: exact::render_population(digests), poses: None }
    }

    /// How `new` differs from this snapshot.
    pub fn change_to(&self, new: &Self) -> Change {
        match (&self.poses, &new.poses) {
            (Some(old), Some(new)) => change::between(old, new),
            (None, None) => exact::change(&self.text, &new.text),
            _ => Change::of_shape("one snapshot is exact and the other is not"),
        }
    }
}

/// Blind to spaces at the ends of lines, which editors trim.
fn text_digest(text: &str) -> u64 {
    xxh3_64(text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").as_bytes())
}
