//! Simulates again the runs that the page has a player for, until their bytes are spent.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::entry::{Entry, State};
use super::note::{Illustrated, Note};
use super::packed::Packed;
use super::{block, plots};
use crate::author::RigCache;
use crate::base::text::counted;
use crate::base::{limits, panics};
use crate::engine::{OutsideEngines, Runtimes};
use crate::report::scene::Scene;
use crate::report::{note, picture};
use crate::run::{Replay, Tools, Verdict, worker_count, worker_thread};
use crate::snapshot::Snapshot;

const MOST_PICTURES: usize = 10;

/// The scenes share the page's bytes evenly, and each keeps a number of positions in this range.
const BYTES_IN_POSITION: u64 = 1;
const POSITIONS: [u64; 2] = [8_000, 250_000];

const RAISE: &str = "Narrow the report with `--filter`, or raise `RIGPROBE_MAX_PAGE_BYTES`.";

/// What runs are made with.
pub struct Workshop<'a> {
    pub rigs: &'a RigCache,
    pub runtimes: &'a Runtimes,
    pub jobs: Option<NonZeroUsize>,
}

#[derive(Default)]
pub struct Replays {
    /// Each with its test's place in the list.
    pub blocks: Vec<(usize, String)>,
    /// SVGs, each with its test's name.
    pub pictures: Vec<(String, String)>,
    pub left_out: Vec<String>,
}

struct Played {
    block: String,
    picture: Option<String>,
    is_cut: bool,
}

impl Workshop<'_> {
    /// Takes the tests in `order`. The note of one that gets no player says why.
    pub fn replay(&self, order: &[usize], entries: &[Entry], notes: &mut [Note]) -> Replays {
        let budget = limits::PAGE_BYTES.value();
        let positions = (budget / BYTES_IN_POSITION / order.len().max(1) as u64).clamp(POSITIONS[0], POSITIONS[1]);
        let spent = AtomicU64::new(0);
        let played = self.each(order.len(), |turn, tools| {
            let (id, is_pictured) = (order[turn], turn < MOST_PICTURES);
            let is_pictured = is_pictured && !matches!(entries[id].state(), State::Added | State::Known);
            if !is_pictured && spent.load(Ordering::Relaxed) > budget {
                return None;
            }
            let played = panics::guard(|| play(id, &entries[id], &notes[id], positions as usize, is_pictured, tools));
            let played = played.unwrap_or_else(|panic| Err(format!("a bug in rigprobe {panic}")));
            spent.fetch_add(played.as_ref().map_or(0, |played| played.block.len() as u64), Ordering::Relaxed);
            Some(played)
        });
        // Counted again in order, so that the page does not depend on which worker was quicker.
        let (mut replays, mut bytes, mut cut, mut dropped) = (Replays::default(), 0, 0, 0);
        for (&id, mut played) in order.iter().zip(played) {
            if let Some(Ok(played)) = &mut played {
                replays.pictures.extend(played.picture.take().map(|svg| (entries[id].own.0.name.clone(), svg)));
            }
            match played.filter(|_| bytes <= budget) {
                Some(Ok(Played { block, is_cut, .. })) => {
                    (bytes, cut) = (bytes + block.len() as u64, cut + usize::from(is_cut));
                    replays.blocks.push((id, block));
                }
                Some(Err(why)) => notes[id].notices.push(format!("There is no motion to show: {why}")),
                None => {
                    dropped += 1;
                    notes[id].notices.push(format!("The player was left out, to keep the page small. {RAISE}"));
                }
            }
        }
        let sentences = [
            (dropped, "the player is left out of", ", the smallest of each group"),
            (cut, "the player has only the frames round the worst one in", ""),
        ];
        let sentence =
            |(count, what, which)| format!("To keep the page small, {what} {}{which}. {RAISE}", counted(count, "test"));
        replays.left_out = sentences.into_iter().filter(|(count, ..)| *count > 0).map(sentence).collect();
        replays
    }

    /// `work` for each number below `count`, which workers take in order.
    fn each<T: Send>(&self, count: usize, work: impl Fn(usize, &Tools) -> Option<T> + Sync) -> Vec<Option<T>> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new((0..count).map(|_| None).collect::<Vec<_>>()));
        let worker = || {
            let tools = Tools { rigs: self.rigs, outside: OutsideEngines::new(self.runtimes) };
            while let Some(number) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < count) {
                let result = work(number, &tools);
                results.lock().unwrap_or_else(PoisonError::into_inner)[number] = result;
            }
        };
        let workers = worker_count(self.jobs, count);
        thread::scope(|scope| {
            let spawn = |_| worker_thread().spawn_scoped(scope, worker).ok();
            if (0..workers).map_while(spawn).count() == 0 {
                worker();
            }
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

fn play(
    id: usize,
    entry: &Entry,
    note: &Note,
    positions: usize,
    is_pictured: bool,
    tools: &Tools,
) -> Result<Played, String> {
    let (test, verdict) = entry.shown();
    let replay = Replay::of(test, tools).map_err(|refusal| note::brief(&Verdict::from(refusal)))?;
    let (run, reading) = (&replay.run, verdict.reading.as_deref());
    let old = test.slot().and_then(|slot| slot.accepted().ok());
    let stored = old.as_ref().and_then(Snapshot::motion);
    let expectation = test.expectation();
    let [name, probe] = expectation.map_or([""; 2], |expectation| [&expectation.name, &expectation.kind]);
    let scene = Scene::of_test(&test.name, probe, &replay, stored.as_ref());
    let mut packed = Packed::of(&scene, reading.and_then(|reading| reading.at.as_ref()), positions);
    packed.plots = plots::of(&scene, name, reading, &packed.stretch);

    let (shown, all) = (packed.stretch.samples.clone(), run.trace.times().len());
    let is_cut = shown.len() < all;
    let cut = is_cut.then(|| {
        let [shown, all] = [run.frames(shown.start, shown.end - 1), run.frames(0, all - 1)];
        format!("To keep the page small, the player has only {shown}, of {all}. {RAISE}")
    });
    let note = &match test.snapshot_text(run) {
        Some(new) => note.clone().with_whole_diff(old.as_ref().map(|old| &*old.text), new),
        None => note.clone(),
    };
    let picture = is_pictured.then(|| picture::of_failure(scene)).flatten();
    let block =
        block::element(id, &Illustrated { note, cut, scene: &packed, picture: picture.as_deref() }, &packed.series);
    Ok(Played { block, picture, is_cut })
}
