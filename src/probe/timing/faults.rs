//! A list of faults along paths, as a measurement that counts them.

use serde_json::{Value, json};

use super::moves::Move;
use super::path::Path;
use crate::base::text::{counted, listed};
use crate::probe::{Evidence, Largest, Measurement, Point, Recording, Remarks, SpanKind, Violations};

/// A chart shows this many steps on either side of a fault, so that its marks stay apart.
const CHARTED_STEPS: usize = 12;

const MOST_NAMED: usize = 6;

#[derive(Clone)]
pub struct Fault {
    pub bone: usize,
    pub times: [f64; 2],
    /// The largest is the one described.
    pub size: f64,
    /// What the bone does, without its name or the frames.
    pub does: String,
    /// A JSON object.
    pub details: Value,
}

/// `noun` is what one fault is called.
pub fn count(evidence: &Evidence, paths: &[Path], faults: &[Fault], noun: &str) -> Measurement {
    let (run, series) = (evidence.run, evidence.count_so_far(faults.iter().map(|fault| fault.times[0])));
    let name = |bone: usize| run.trace.bones[bone].as_str();
    let describe = |fault: &Fault| {
        let mut details = fault.details.clone();
        details["bone"] = name(fault.bone).into();
        details["frames"] = json!(fault.times.map(|time| run.frame_at(time)));
        details
    };
    let mut details = json!({ "found": faults.iter().map(describe).collect::<Vec<_>>() });
    let Some((_, worst)) = faults.iter().map(|fault| (fault.size, fault)).collect::<Largest<_>>().0 else {
        let mut bones: Vec<_> = paths.iter().map(|path| name(path.bone)).collect();
        bones.dedup();
        return Measurement {
            seen: format!("no {noun} in {}", listed(bones)),
            series,
            details,
            ..Measurement::default()
        };
    };
    let [from, to] = worst.times;
    let preposition = if run.frame_at(from) == run.frame_at(to) { "at" } else { "in" };
    let mut seen = format!("`{}` {} {preposition} {}", name(worst.bone), worst.does, run.frames_between(worst.times));
    if faults.len() > 1 {
        let mut frames: Vec<_> = faults.iter().map(|fault| run.frame_at(fault.times[0])).collect();
        frames.sort_unstable();
        frames.dedup();
        let named: Vec<_> = frames.iter().take(MOST_NAMED).map(i64::to_string).collect();
        let [plural, more] =
            [(1, "s"), (MOST_NAMED, ", …")].map(|(most, text)| if frames.len() > most { text } else { "" });
        seen += &format!(", the worst of {} (frame{plural} {}{more})", counted(faults.len(), noun), named.join(", "));
    }
    let chart = paths.iter().find_map(|path| chart(run, path, worst)).unwrap_or_default();
    details["chart"] = json!(chart);
    let illustration = evidence.illustrate(run, run.sample_near(from), |sketch| {
        let own = paths.iter().filter(|path| path.bone == worst.bone);
        if let Some(path) = own.clone().next() {
            // A step on either side shows what the fault breaks with.
            let frame = 1.0 / run.working_rate();
            let [first, last] = [from - frame, to + frame].map(|time| run.sample_near(time));
            sketch.path_of(Point { bone: path.bone, own: path.own }, first..last + 1);
        }
        for path in own {
            for steps in path.moves() {
                sketch.span(SpanKind::Move, Some(path.bone), Move { path, steps }.times(), false);
            }
        }
    });
    let remarks = Remarks { chart, ..Remarks::default() };
    let at = Some(run.spot_at(from, Some(worst.bone)));
    let mut violations = Violations::default();
    for fault in faults {
        violations.add(name(fault.bone), fault.times, fault.size);
    }
    Measurement {
        value: faults.len() as f64,
        at,
        seen,
        violations,
        series,
        illustration,
        remarks,
        details,
        ..Measurement::default()
    }
}

fn chart(run: &Recording, path: &Path, fault: &Fault) -> Option<Vec<String>> {
    let [from, to] = fault.times;
    if path.bone != fault.bone || *path.times.first()? > to || *path.times.last()? < from {
        return None;
    }
    let first = path.times.partition_point(|&time| time <= from + 1e-6).saturating_sub(1);
    let last = path.times.partition_point(|&time| time < to - 1e-6).min(path.speeds.len());
    let moves = path.moves();
    let mut touched = moves.iter().filter(|steps| steps.start <= last + 1 && steps.end + 1 >= first);
    let opening = touched.next()?;
    let end = touched.next_back().unwrap_or(opening).end.min(last + CHARTED_STEPS);
    let steps = opening.start.max(first.saturating_sub(CHARTED_STEPS))..end;
    let is_whole = steps == (first..last) && steps.len() > 1;
    Some(Move { path, steps }.chart(run, (!is_whole).then(|| [path.times[first], path.times[last]])))
}
