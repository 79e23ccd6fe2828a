//! One test's result as plain data: a line of `--format json`, and what the other formats are made from.

use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};

use super::{Commands, changes, note};
use crate::base::files::{absolute, with_slashes};
use crate::base::text::printable;
use crate::base::yaml::Origin;
use crate::run::{Changed, Job, Outcome, Place, Stored, Test, Verdict};
use crate::snapshot::Written;

#[derive(Default, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub outcome: Outcome,
    pub probe: Option<String>,
    pub known: bool,
    value: Option<f64>,
    unit: Option<String>,
    min: Option<f64>,
    max: Option<f64>,
    at: Option<At>,
    details: serde_json::Map<String, serde_json::Value>,
    #[serde(serialize_with = "without_style")]
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    likely: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    principle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
    pub case: String,
    /// Whether it is the test of a planted fault.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub plant: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Changed>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Place>,
}

#[derive(Serialize, Deserialize)]
struct At {
    t: f64,
    frame: i64,
    bone: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Failure {
    pub file: Option<String>,
    /// The same file as GitHub names it. Only the run can know, since `merge` may work in another folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace_file: Option<String>,
    pub line: Option<usize>,
    #[serde(serialize_with = "without_style")]
    pub note: String,
    pub rerun: String,
    /// The command that takes this changed snapshot and all the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accept_all: Option<String>,
}

fn without_style<S: Serializer>(styled: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&super::plain(styled))
}

/// GitHub counts paths from the top of the repository, wherever the step works. `None` outside GitHub Actions.
pub(super) fn in_workspace(file: &str) -> Option<String> {
    let top = absolute(std::env::var_os("GITHUB_WORKSPACE")?.as_ref());
    Some(with_slashes(absolute(file.as_ref()).strip_prefix(top).ok()?))
}

impl Row {
    pub fn of(test: &Test, verdict: &Verdict, commands: &dyn Commands) -> Self {
        let reading = verdict.reading.as_ref();
        let mut details = reading.and_then(|reading| reading.details.as_object()).cloned().unwrap_or_default();
        if let Some(Stored::Changed { diff, .. }) = &verdict.stored {
            details.insert("diff".to_owned(), diff.as_str().into());
        }
        details.extend(verdict.reproduction.as_deref().map(|case| ("shrunk_case".to_owned(), case.into())));
        let spot = reading.and_then(|reading| reading.at.as_ref());
        let advice = verdict.advice.as_deref();
        Self {
            name: test.name.clone(),
            outcome: verdict.outcome,
            probe: test.expectation().map(|expectation| expectation.kind.clone()),
            known: verdict.is_known,
            value: reading.map(|reading| reading.value),
            unit: reading.map(|reading| reading.dimension.base_unit().to_owned()),
            min: reading.and_then(|reading| reading.limits.min),
            max: reading.and_then(|reading| reading.limits.max),
            at: spot.map(|spot| At { t: spot.t, frame: spot.frame, bone: spot.bone.clone() }),
            details,
            message: note::finding(verdict),
            likely: verdict.likely.clone(),
            principle: advice.and_then(|advice| advice.principle.clone()),
            fix: advice.and_then(|advice| advice.fix.clone()),
            case: test.case.to_string(),
            plant: matches!(test.job, Job::Plant { .. }),
            failure: verdict.is_bad().then(|| Failure::of(test, verdict, commands)),
            change: verdict.changed.as_deref().cloned(),
            removed: changes::removed_by(test),
            shard: None,
        }
    }

    /// An error that is no test's, for a report that must still show it.
    pub fn of_error(name: &str, message: String) -> Self {
        Self {
            name: name.to_owned(),
            case: name.to_owned(),
            outcome: Outcome::Error,
            failure: Some(Failure { note: message.clone(), ..Failure::default() }),
            message,
            ..Self::default()
        }
    }

    pub fn in_shard(self, shard: Option<Place>) -> Self {
        Self { shard, ..self }
    }

    /// A row from a file, made as safe to print as one of our own. `None` if we could not have written it.
    pub fn checked(mut self) -> Option<Self> {
        let note = self.failure.as_mut().map(|failure| &mut failure.note);
        for text in note.into_iter().chain([&mut self.message]) {
            *text = text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        }
        if let Some(Changed { drivers, size, .. }) = &mut self.change {
            // Reports take these for our own words, and do not quote them.
            let words = drivers.iter_mut().map(|driver| &mut driver.kind).chain(size);
            for words in words {
                words.retain(|letter| letter.is_ascii_alphanumeric() || " .-".contains(letter));
            }
        }
        let is_bad = matches!(self.outcome, Outcome::Failed | Outcome::Error);
        let is_placed = self.shard.as_ref().is_none_or(|place| place.position < place.total);
        (is_bad == self.failure.is_some() && is_placed).then_some(self)
    }

    /// The message in one line.
    pub fn brief(&self) -> String {
        note::first_line(&self.message)
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}

impl Failure {
    fn of(test: &Test, verdict: &Verdict, commands: &dyn Commands) -> Self {
        let of_probe = test.expectation().map(|expectation| &expectation.origin);
        let origin = verdict.mistakes.iter().find_map(|mistake| mistake.origin()).or(of_probe);
        let accept_all = |changed: &Changed| {
            if changed.written == Written::Pending { commands.accept(None) } else { commands.update_all() }
        };
        let file = origin.map(Origin::shown_path);
        Self {
            workspace_file: file.as_deref().and_then(in_workspace),
            file,
            line: origin.map(Origin::line),
            note: note::full(test, verdict, commands),
            rerun: commands.rerun(&test.name),
            accept_all: verdict.changed.as_deref().map(accept_all),
        }
    }
}
