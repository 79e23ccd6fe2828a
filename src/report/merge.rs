//! Joins the JSON results of shards, and refuses a set that is not the whole suite, once.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::row::Row;
use crate::base::files::{self, FileError};
use crate::base::limits;
use crate::base::text::printable;
use crate::run::Place;

const MOST_NAMED: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{file}:{line} is not a line of `rigprobe run --format json`: {cause}")]
    Line { file: String, line: usize, cause: String },
    #[error("the files hold no results")]
    Empty,
    #[error("{0} and {1} are not shards of one suite; give each shard the same cases, filters and N")]
    Strangers(String, String),
    #[error("{what} is repeated: it is in {first} and again in {second}")]
    Repeated { what: String, first: String, second: String },
    #[error("only {found} of {total} tests are here: {cause}")]
    Incomplete { found: usize, total: usize, cause: String },
}

/// The tests' rows, in the order of `rigprobe list`, and why they are not the whole suite, if they are not.
/// What is there of one suite is kept, so that a lost shard hides no other's failures.
pub fn read(paths: &[PathBuf]) -> (Vec<Row>, Option<MergeError>) {
    let (mut rows, mut unread) = (Vec::new(), None);
    for path in paths {
        match read_one(path) {
            Ok(own) => rows.extend(own.into_iter().map(|row| (path.as_path(), row))),
            Err(error) => unread = unread.or(Some(error)),
        }
    }
    let refusal = check(&rows).err();
    if matches!(refusal, Some(MergeError::Strangers(..) | MergeError::Repeated { .. })) {
        rows.clear();
    }
    let mut rows: Vec<_> = rows.into_iter().map(|(_, row)| row).collect();
    rows.sort_by_key(|row| row.shard.as_ref().map(|place| place.position));
    (rows.into_iter().map(|row| row.in_shard(None)).collect(), unread.or(refusal))
}

fn read_one(path: &Path) -> Result<Vec<Row>, MergeError> {
    let text = files::read_text(path, &limits::TRACE_BYTES)?;
    let row = |(index, line): (usize, &str)| {
        let wrong = |cause: String| MergeError::Line { file: files::shown(path), line: index + 1, cause };
        let row: Row = serde_json::from_str(line).map_err(|error| match error.is_eof() {
            true => wrong("it is cut short".to_owned()),
            false => wrong(printable(&error.to_string().replace(" at line 1 column ", " at column "))),
        })?;
        row.checked().ok_or_else(|| wrong("its fields contradict each other".to_owned()))
    };
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(row).collect()
}

fn check(rows: &[(&Path, Row)]) -> Result<(), MergeError> {
    let (first_path, first) = rows.first().ok_or(MergeError::Empty)?;
    let mut seen = HashMap::new();
    for (path, row) in rows {
        if row.shard.as_ref().map(suite) != first.shard.as_ref().map(suite) {
            return Err(MergeError::Strangers(files::shown(first_path), files::shown(path)));
        }
        // Two case folders may each have a test of one name, so a shard's tests go by position.
        let identity = row.shard.as_ref().map(|place| place.position).ok_or(&row.name);
        if let Some(earlier) = seen.insert(identity, path) {
            let what = match &row.shard {
                Some(Place { number, of, .. }) => format!("shard {number}/{of}"),
                None => format!("the test `{}`", printable(&row.name)),
            };
            return Err(MergeError::Repeated { what, first: files::shown(earlier), second: files::shown(path) });
        }
    }
    let Some(&Place { of, total, .. }) = first.shard.as_ref().filter(|place| place.total != rows.len()) else {
        return Ok(());
    };
    let present: BTreeSet<_> = rows.iter().filter_map(|(_, row)| Some(row.shard.as_ref()?.number)).collect();
    let absent = (1..=of).filter(|number| !present.contains(number));
    let absent: Vec<_> = absent.take(MOST_NAMED).map(|number| format!("{number}/{of}")).collect();
    let cause = match &absent[..] {
        [] => "a shard stopped before its end".to_owned(),
        [one] => format!("shard {one} is missing"),
        _ => format!("missing shards include {}", absent.join(", ")),
    };
    Err(MergeError::Incomplete { found: rows.len(), total, cause })
}

fn suite(place: &Place) -> (u64, usize, &str) {
    (place.of, place.total, &place.suite)
}
