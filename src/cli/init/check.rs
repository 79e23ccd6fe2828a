//! Which probes apply to which clips.

use super::asset::Asset;
use super::clip::{CLOSED, Clip, Cycle};
use crate::base::text::rounded;
use crate::base::yaml::{flow_list, literal};
use crate::schedule::NO_CLIP;

/// One probe, on some clips.
#[derive(Clone)]
pub struct Check {
    /// The file's name, unless it shares an earlier check's.
    pub topic: &'static str,
    pub comment: &'static str,
    /// An item of `expect`.
    pub probe: String,
    /// Keys of `schedule`, besides `clip`.
    pub schedule: Vec<String>,
    pub clips: Vec<String>,
    /// The clips in which a failure is a fault. In the rest it may be meant.
    pub strict: Vec<String>,
}

impl Check {
    pub fn kind(&self) -> &str {
        self.probe.split(':').next().unwrap_or_default()
    }
}

fn probe(name: &str, arguments: impl IntoIterator<Item = Option<String>>) -> String {
    let arguments: Vec<_> = arguments.into_iter().flatten().collect();
    match &arguments[..] {
        [] => name.to_owned(),
        [one] => format!("{name}: {{ {one} }}"),
        _ => format!("{name}:\n      {}", arguments.join("\n      ")),
    }
}

pub fn propose(asset: &Asset) -> Vec<Check> {
    let names = |wanted: &dyn Fn(&Clip) -> bool| -> Vec<_> {
        asset.clips.iter().filter(|clip| wanted(clip)).map(|clip| clip.name.clone()).collect()
    };
    let check = |topic, comment, probe, clips| Check { topic, comment, probe, schedule: vec![], clips, strict: vec![] };
    let played = || asset.clips.iter().any(|clip| clip.starts_apart).then(|| "except: 0f".to_owned());
    let (all, moving) = (names(&|_| true), names(&|clip| clip.moves));
    let is_3d = !asset.rig.is_flat();
    let mut checks = vec![Check {
        strict: all.clone(),
        ..check("clips", "No number is NaN or infinite.", probe("finite", []), all)
    }];
    // A 2D rig slides and flips its bones, and moves them while they are hidden, as a matter of course.
    if is_3d {
        checks.push(check("bones", "Bones keep their lengths.", probe("bone_length", []), moving.clone()));
        checks.push(check("pops", "No bone jumps.", probe("pops", [played()]), moving.clone()));
        checks.push(check("flips", "No bone flips round.", probe("rotation_flips", [played()]), moving));
    }
    let mut travellers: Vec<_> = asset.clips.iter().map(|clip| &clip.traveller).collect();
    travellers.sort();
    travellers.dedup();
    for traveller in travellers {
        let of_kind = |clip: &Clip| clip.traveller == *traveller;
        let limit = if asset.rig.bounds().is_ok_and(|bounds| bounds.size() > 0.0) { "%" } else { "cm" };
        let seam = probe("loop_seam", [Some(format!("max: {}{limit}", rounded(200.0 * CLOSED)))]);
        let topic = if traveller.is_some() { "travelling_loops" } else { "loops" };
        let comment = "A loop ends where it starts. A length in % is of the rig's size.";
        checks.push(Check {
            schedule: traveller.iter().map(|bone| format!("root_motion: {}", literal(bone))).collect(),
            strict: names(&|clip| is_3d && clip.cycle == Some(Cycle::Broken)),
            ..check(topic, comment, seam, names(&|clip| of_kind(clip) && clip.cycle.is_some()))
        });
    }
    for in_place in [true, false] {
        let gaits = names(&|clip| clip.is_gait && clip.traveller.is_none() == in_place);
        let bones = flow_list(asset.feet.iter().flatten().map(|&bone| literal(&asset.rig.bones[bone].name)));
        let arguments = [
            Some(format!("bones: {bones}")),
            in_place.then(|| "velocity: auto   # played in place; the game's own, as [x, y, z], is stricter".into()),
            played(),
            Some(match (asset.is_capture, in_place) {
                (true, _) => "max: 4%   # of the rig's size; a captured foot creeps".into(),
                (_, true) => "max: 4%   # of the rig's size; `auto` only estimates the speed".into(),
                _ => "max: 3%   # of the rig's size, which shows; a foot can be keyed to 1mm".into(),
            }),
        ];
        let topic = if in_place { "feet" } else { "travelling_feet" };
        checks.push(Check {
            schedule: (!asset.is_capture).then(|| "fps: 60".to_owned()).into_iter().collect(),
            strict: names(&|clip| is_3d && clip.keeps_going),
            ..check(topic, "A standing foot stays where it is put.", probe("foot_slip", arguments), gaits)
        });
    }
    if let Some(ground) = asset.ground {
        let floor = probe("lowest_point", [Some(format!("ground: {}m", rounded(ground))), Some("min: -2%".into())]);
        checks.push(check("floor", "The skin stays above the ground.", floor, names(&|clip| clip.is_gait)));
    }
    if !asset.springs.is_empty() {
        let push =
            format!("drive: {{ root.at.x: {{ interpolation: smooth, 0s: 0, 0.5s: {} }} }}", rounded(0.2 * asset.size));
        let (schedule, rest) = (vec!["duration: 6s".to_owned(), push], vec![NO_CLIP.to_owned()]);
        let finite = check("springs", "A push blows no spring up.", probe("finite", []), rest.clone());
        checks.push(Check { schedule: schedule.clone(), strict: rest.clone(), ..finite });
        checks
            .push(Check { schedule, ..check("settling", "Springs come to rest after it.", probe("settle", []), rest) });
    }
    checks.retain(|check| !check.clips.is_empty());
    checks
}
