//! `rigprobe picture`.

use std::path::PathBuf;

use super::playing::{Playing, is_case};
use super::runs::{first_clip, named, plan_of};
use super::{CliError, Project, Status};
use crate::author::RigCache;
use crate::base::files;
use crate::base::mistake::Mistake;
use crate::base::text::{listed, printable};
use crate::case::{CaseFile, Expectation, Plan, Run, SEPARATOR};
use crate::probe::{Recording, Refusal};
use crate::report::picture::{Angle, Composition, Kind, Options, Painter, PictureError};
use crate::report::scene::Scene;
use crate::run::{Replay, Selection, Suite, Tools};
use crate::snapshot::StoredMotion;

const MOST_SIDE_BY_SIDE: usize = 12;
const SIDES: std::ops::RangeInclusive<u16> = 240..=4096;

#[derive(clap::Args)]
pub struct Arguments {
    /// A case file, or a rig's file
    #[arg(value_name = "CASE_OR_RIG")]
    source: PathBuf,
    /// The .svg, .png or .gif to write
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// What to draw [default: `playblast` for a GIF, `fault` for a test, and otherwise `onion`]
    #[arg(long, value_enum)]
    kind: Option<Kind>,
    /// Chooses among a matrix's runs and their tests: a part of a test's name
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Where to look from
    #[arg(long, value_enum, default_value_t)]
    view: Angle,
    /// A bone to track, or a pattern; may be repeated [default: the one at fault, or those that move most]
    #[arg(long, value_name = "PATTERN")]
    bones: Vec<String>,
    /// The first frame to show
    #[arg(long, value_name = "FRAME", allow_negative_numbers = true)]
    from: Option<i64>,
    /// The last frame to show
    #[arg(long, value_name = "FRAME", allow_negative_numbers = true)]
    to: Option<i64>,
    /// The frames to draw poses at, such as `0,12,20`
    #[arg(long, value_name = "FRAMES", value_delimiter = ',', allow_hyphen_values = true)]
    at: Vec<i64>,
    /// Draw a pose every N frames
    #[arg(long, value_name = "N", conflicts_with = "at")]
    every: Option<std::num::NonZeroUsize>,
    /// In pixels, such as `1280x720`
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u16; 2]>,
    /// Draw the skeleton without the meshes' silhouette
    #[arg(long)]
    no_mesh: bool,
    /// Where snapshots are kept [default: snapshots/ beside the cases]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    #[command(flatten)]
    playing: Playing,
}

fn size(text: &str) -> Result<[u16; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("write a size such as `1280x720`, each side from {} to {}", SIDES.start(), SIDES.end()))
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Svg,
    Png,
    Gif,
}

impl From<PictureError> for CliError {
    fn from(error: PictureError) -> Self {
        Self::Call(printable(&error.to_string()))
    }
}

impl Arguments {
    fn format(&self) -> Result<Format, CliError> {
        let extension = files::extension(&self.out);
        let wrong = match (extension.as_str(), self.kind) {
            ("gif", None | Some(Kind::Playblast | Kind::Compare)) => return Ok(Format::Gif),
            ("gif", _) => "only `playblast` and `compare` move; write this kind as `.svg` or `.png`".to_owned(),
            (_, Some(Kind::Playblast)) => "a playblast moves; write it as `.gif`".to_owned(),
            ("svg", _) => return Ok(Format::Svg),
            ("png", _) => return Ok(Format::Png),
            _ => format!("{} must end in `.svg`, `.png` or `.gif`", files::shown(&self.out)),
        };
        Err(CliError::Call(wrong))
    }

    fn filter(&self) -> &str {
        self.filter.as_deref().unwrap_or_default()
    }

    fn write(&self, scene: Scene, kind: Kind) -> Result<Status, CliError> {
        let Self { view: angle, from, to, size, no_mesh: hides_mesh, .. } = *self;
        let (bones, at, every) = (self.bones.clone(), self.at.clone(), self.every.map(usize::from));
        let options = Options { angle, bones, from, to, at, every, size, hides_mesh };
        let title = printable(&scene.title);
        let composition = Composition::new(scene, &options)?;
        let bytes = match self.format()? {
            Format::Svg => composition.svg(kind)?.into_bytes(),
            Format::Png => Painter::new().png(&composition.svg(kind)?)?,
            Format::Gif => composition.gif(&Painter::new())?,
        };
        files::write_atomically(&self.out, &bytes).map_err(Mistake::new)?;
        anstream::eprintln!("wrote {}: {title}", files::shown(&self.out));
        Ok(Status::Passed)
    }
}

pub fn execute(arguments: &Arguments, project: &Project) -> Result<Status, CliError> {
    arguments.format()?;
    let rigs = RigCache::default();
    let runs = arguments.playing.runs(&arguments.source, &rigs, project)?;
    let sitting = Sitting { arguments, project, file: &runs.file, tools: &project.tools(&rigs) };
    let matching = runs.matching(arguments.filter());
    if arguments.kind == Some(Kind::Compare) && matching.len() > 1 {
        return sitting.of_several(&matching);
    }
    sitting.of_one(runs.choose(arguments.filter())?)
}

struct Sitting<'a> {
    arguments: &'a Arguments,
    project: &'a Project,
    file: &'a CaseFile,
    tools: &'a Tools<'a>,
}

/// A test, run again.
struct Tried<'a> {
    name: String,
    probe: &'a str,
    replay: Replay<'a>,
    before: Option<StoredMotion>,
}

impl Tried<'_> {
    fn scene(&self) -> Scene<'_> {
        Scene::of_test(&self.name, self.probe, &self.replay, self.before.as_ref())
    }
}

impl Sitting<'_> {
    fn of_several(&self, runs: &[&Run]) -> Result<Status, CliError> {
        if runs.len() > MOST_SIDE_BY_SIDE {
            return Err(PictureError::TooMany(runs.len(), "runs", MOST_SIDE_BY_SIDE, "`--filter`").into());
        }
        let is_shared = |label: &&String| runs.iter().all(|run| run.labels.contains(label));
        let mut replays = Vec::new();
        for run in runs {
            let own: Vec<_> = run.labels.iter().filter(|label| !is_shared(label)).cloned().collect();
            replays.push((own.join(" "), Replay::of_plan(plan_of(run)?, None, self.tools)?.run));
        }
        let title: Vec<_> = self.file.parts.iter().chain(runs[0].labels.iter().filter(is_shared)).cloned().collect();
        let takes: Vec<_> = replays.iter().map(|(label, run)| (label.as_str(), run)).collect();
        self.arguments.write(Scene::of_runs(&title.join(SEPARATOR), takes[0], &takes[1..]), Kind::Compare)
    }

    fn of_one(&self, run: &Run) -> Result<Status, CliError> {
        let (arguments, plan) = (self.arguments, plan_of(run)?);
        let name_of = |expectation: &Expectation| [run.name(self.file), expectation.name.clone()].join(SEPARATOR);
        let all: Vec<_> = plan.expectations.iter().collect();
        let tests = named(&all, arguments.filter(), |expectation| vec![name_of(expectation)]);
        let is_singled_out = tests.len() < all.len();
        if let Some(tried) = self.best_test(plan, &tests, is_singled_out, name_of)? {
            return arguments.write(tried.scene(), arguments.kind.unwrap_or(Kind::Fault));
        }
        let lacking = match arguments.kind {
            Some(Kind::Compare) => {
                "there is nothing to compare with: no other run, no variant and no stored snapshot".to_owned()
            }
            Some(Kind::Fault | Kind::Value) if tests.is_empty() => {
                "this kind shows a test; give a case that has one".to_owned()
            }
            Some(Kind::Value) => {
                let names = listed(tests.iter().map(|test| test.name.as_str()));
                format!(
                    "there is no value over time for {names}: no evidence, or only the whole run is judged; try `--kind fault`"
                )
            }
            _ => {
                let recording = Replay::of_plan(plan, None, self.tools)?.run;
                let scene = Scene::of_runs(&self.title(run, &recording), ("", &recording), &[]);
                return arguments.write(scene, arguments.kind.unwrap_or(Kind::Onion));
            }
        };
        Err(CliError::Call(lacking))
    }

    /// The first test that suits the kind and is violated; or else, if a test is called for, the first that suits.
    fn best_test<'a>(
        &self,
        plan: &'a Plan,
        tests: &[&'a Expectation],
        is_singled_out: bool,
        name_of: impl Fn(&Expectation) -> String,
    ) -> Result<Option<Tried<'a>>, Refusal> {
        let kind = self.arguments.kind;
        let needs_test = is_singled_out || matches!(kind, Some(Kind::Fault | Kind::Value | Kind::Compare));
        let mut fallback = None;
        for &expectation in tests {
            let name = name_of(expectation);
            let before = expectation.is_snapshot().then(|| self.stored(&name)).flatten();
            let replay = Replay::of_plan(plan, Some(expectation), self.tools)?;
            let tried = Tried { name, probe: &expectation.kind, replay, before };
            let scene = tried.scene();
            let is_violated = scene.is_violated;
            let suits = match kind {
                Some(Kind::Value) => scene.graph_over_time().is_some(),
                Some(Kind::Compare) => scene.has_several_takes(),
                _ => true,
            };
            if suits && is_violated {
                return Ok(Some(tried));
            }
            fallback = fallback.or((suits && needs_test).then_some(tried));
        }
        Ok(fallback)
    }

    /// The poses of a test's accepted snapshot, if it has one that keeps them.
    fn stored(&self, name: &str) -> Option<StoredMotion> {
        let snapshots = self.arguments.snapshots.as_deref().or(self.project.snapshots.as_deref());
        let selection = Selection {
            paths: std::slice::from_ref(&self.arguments.source),
            snapshots,
            exact: Some(&[name.to_owned()]),
        };
        let suite = Suite::find(selection, &self.project.extensions).ok()?;
        suite.tests.iter().find(|test| test.name == name)?.slot()?.accepted().ok()?.motion()
    }

    fn title(&self, run: &Run, recording: &Recording) -> String {
        if is_case(&self.arguments.source) {
            return run.name(self.file);
        }
        let file = self.arguments.source.file_name().unwrap_or_default().to_string_lossy();
        first_clip(recording).map_or_else(|| file.to_string(), |clip| format!("{file}: {clip}"))
    }
}
