//! Runs the proposed checks, so that only those with something to judge are written.

use std::io;

use super::asset::Asset;
use super::check::Check;
use super::text;
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::text::printable;
use crate::case::Extensions;
use crate::cli::CliError;
use crate::run::{Options, Outcome, Pool, Selection, Suite};

pub struct Finding {
    pub topic: &'static str,
    pub probe: String,
    pub clip: String,
    pub seen: String,
    pub weight: Weight,
}

/// Only for a fault does the clip stay in its check.
#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    Fault,
    MayBeMeant,
    Unjudged,
}

/// Takes from each check the clips that give it no evidence, and those whose failure may be meant.
pub fn hold(asset: &Asset, checks: &mut [Check]) -> Result<Vec<Finding>, CliError> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().canonicalize().unwrap_or_else(|_| scratch.path().to_owned()).join("cases");
    let write = |name: &str, text: String| {
        files::write_atomically(&folder.join(name), text.as_bytes()).map_err(io::Error::other)
    };
    write("_defaults.yaml", text::defaults(asset, &folder))?;
    for (index, check) in checks.iter().enumerate() {
        write(&format!("{index}.yaml"), text::case(asset, &[check], &[]))?;
    }
    // The default extensions allow no command.
    let (extensions, paths) = (Extensions::default(), [folder.clone()]);
    let suite = Suite::find(Selection { paths: &paths, snapshots: None, exact: None }, &extensions);
    let suite = suite.map_err(Mistake::new)?;
    let pool = Pool::start(suite.tests, suite.rigs, extensions.runtimes, Options::from_environment());
    let mut findings = Vec::new();
    let mut mistake = None;
    for (index, check) in checks.iter_mut().enumerate() {
        let tests = pool.tests.iter().enumerate().filter(|(_, test)| *test.case == index.to_string());
        for (clip, (test, _)) in std::mem::take(&mut check.clips).into_iter().zip(tests) {
            let verdict = pool.verdict(test);
            mistake = mistake.or_else(|| verdict.mistakes.first().cloned());
            let is_strict = check.strict.contains(&clip);
            let weight = match &verdict.reading {
                _ if verdict.outcome == Outcome::Passed => None,
                // How far a foot slides that never rests level depends on the frame rate.
                Some(reading) if is_strict && !reading.remarks.is_rough => Some(Weight::Fault),
                Some(_) => Some(Weight::MayBeMeant),
                None if is_strict => Some(Weight::Unjudged),
                None => continue,
            };
            check.clips.extend(weight.is_none_or(|weight| weight == Weight::Fault).then(|| clip.clone()));
            let (probe, seen) = (check.kind().to_owned(), printable(&verdict.sentences.join("; ")));
            findings.extend(weight.map(|weight| Finding { topic: check.topic, probe, clip, seen, weight }));
        }
    }
    pool.finish();
    mistake.map_or(Ok(findings), |mistake| Err(mistake.into()))
}
