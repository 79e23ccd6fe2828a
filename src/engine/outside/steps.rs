//! From a timeline to a request.

use glam::{DAffine3, DVec3};

use super::{Bone, Channel, ClipPlay, Drive, Impulse, Request, Step};
use crate::author::RigOnDisk;
use crate::base::mistake::Mistake;
use crate::pose::{Animator, ClipTime};
use crate::rig::{Component, Rig, Target};
use crate::schedule::{self, Push, Timeline};
use crate::trace::rows;

impl Request {
    pub(super) fn new(
        rig: &Rig,
        file: &RigOnDisk,
        timeline: &Timeline,
        options: &serde_json::Value,
    ) -> Result<Self, Mistake> {
        if rig.needs_spine_runtime() && timeline.root_motion.is_some() {
            return Err(
                Mistake::new("`root_motion` cannot be added up on a Spine rig").help("drive `root.at.x` instead")
            );
        }
        let describe = |(index, bone): (usize, &crate::rig::Bone)| Bone {
            name: bone.name.clone(),
            node: bone.node.filter(|_| file.is_original).unwrap_or(index),
            parent: bone.parent,
            at: (bone.rest.at / file.metres).to_array(),
            turn: bone.rest.turn.quaternion().to_array(),
            scale: bone.rest.scale.to_array(),
        };
        let channels = rig.channels.chunk_by(|a, b| a.bone == b.bone).flat_map(|of_bone| of_bone.iter().enumerate());
        // Visibility is no morph target.
        let channels = channels.enumerate().filter(|&(index, _)| !rig.is_visibility(index)).map(|(_, channel)| channel);
        let channels =
            channels.map(|(target, channel)| Channel { name: channel.name.clone(), bone: channel.bone, target });
        let mut translator = Translator {
            rig,
            timeline,
            metres: file.metres,
            animator: Animator::new(rig, timeline.root_motion),
            playing: Vec::new(),
            begun: 0,
        };
        let request = Self {
            rig: file.path.clone(),
            options: options.clone(),
            skin: rig.chosen_skin().map(str::to_owned),
            bones: rig.bones.iter().enumerate().filter(|_| !rig.is_foreign()).map(describe).collect(),
            channels: channels.filter(|_| file.is_original).collect(),
            physics: timeline.physics,
            steps: timeline.steps().map(|step| translator.step(&step)).collect::<Result<_, _>>()?,
        };
        if !file.is_original && request.steps.iter().any(|step| !step.channels.is_empty()) {
            return Err(Mistake::new("an outside engine cannot drive a morph weight on a rig that the case changes")
                .help("such a rig is sent as a GLB with no meshes; give the rig's file alone"));
        }
        Ok(request)
    }

    /// What an engine must support to honour this.
    pub(super) fn features(&self) -> impl Iterator<Item = &'static str> {
        let any = |test: fn(&Step) -> bool| self.steps.iter().any(test);
        let needs = [
            ("clips", any(|step| !step.clips.is_empty())),
            ("mix", any(|step| step.clips.iter().any(|clip| clip.weight != 1.0))),
            ("root", any(|step| step.root.is_some())),
            ("drives", any(|step| !step.drives.is_empty() || !step.channels.is_empty())),
            ("skins", self.skin.is_some()),
            ("reset", self.steps.iter().skip(1).any(|step| step.reset)),
            ("impulses", any(|step| !step.impulses.is_empty())),
            ("no_physics", !self.physics),
        ];
        needs.into_iter().filter_map(|(feature, needed)| needed.then_some(feature))
    }
}

struct Translator<'a> {
    rig: &'a Rig,
    timeline: &'a Timeline,
    metres: f64,
    animator: Animator<'a>,
    /// The clips of the step before, and how many had begun by then.
    playing: Vec<ClipPlay>,
    begun: usize,
}

impl Translator<'_> {
    fn step(&mut self, step: &schedule::Step) -> Result<Step, Mistake> {
        let begun = self.timeline.playbacks_begun(step.time);
        let play = |(clip, number): (&ClipTime, usize)| {
            let before =
                (number + self.playing.len()).checked_sub(self.begun).and_then(|place| self.playing.get(place));
            ClipPlay {
                name: self.rig.clips[clip.clip].name.clone(),
                index: clip.clip,
                time: clip.time,
                previous: before.map_or(clip.time, |before| before.time),
                started: before.is_none(),
                weight: clip.weight,
            }
        };
        self.playing = step.clips.iter().zip(begun - step.clips.len()..).map(play).collect();
        self.begun = begun;
        let impulse = |impulse: &schedule::Impulse| {
            let part = self.rig.physics.parts[impulse.part].name.clone();
            match impulse.push {
                Push::Linear(linear) => Ok(Impulse { part, linear: linear.to_array(), angular: 0.0 }),
                Push::Angular(angular) => Ok(Impulse { part, linear: [0.0; 3], angular }),
                Push::Arriving { .. } => {
                    Err(Mistake::new("only the dynamics engine can solve for an arrival").at(&impulse.origin))
                }
            }
        };
        let channel = |&(target, value): &(Target, f64)| {
            if let Target::Channel(channel) = target { Some((channel, value)) } else { None }
        };
        Ok(Step {
            time: step.time,
            dt: step.dt,
            clips: self.playing.clone(),
            root: self
                .rig
                .base(step.root)
                .map(|root| rows(&DAffine3 { translation: root.translation / self.metres, ..root })),
            channels: step.drives.iter().filter_map(channel).collect(),
            impulses: step.impulses.iter().filter(|_| self.timeline.physics).map(impulse).collect::<Result<_, _>>()?,
            drives: self.drives(step),
            reset: step.reset,
            sample: step.sample,
        })
    }

    fn drives(&mut self, step: &schedule::Step) -> Vec<Drive> {
        let mut drives: Vec<Drive> = Vec::new();
        let shift =
            step.clips.iter().fold(DVec3::ZERO, |shift, clip| shift.lerp(clip.offset, clip.weight)) / self.metres;
        let carrier = self.timeline.root_motion.filter(|_| shift != DVec3::ZERO);
        drives.extend(carrier.map(|bone| Drive { bone, shift: shift.to_array(), ..Drive::default() }));
        for &(target, value) in &step.drives {
            let Target::Bone(bone, component) = target else { continue };
            let index = drives.iter().position(|drive| drive.bone == bone).unwrap_or(drives.len());
            drives.resize_with(drives.len().max(index + 1), || Drive { bone, ..Drive::default() });
            match component {
                Component::At(axis) => drives[index].at[axis] = Some(value / self.metres),
                Component::Scale(axis) => drives[index].scale[axis] = Some(value),
                // Runtimes differ on Euler angles, so the rotation is worked out here.
                Component::Turn(_) => {
                    drives[index].turn =
                        Some(self.animator.pose(&step.clips, &step.drives).locals[bone].turn.quaternion().to_array())
                }
            }
        }
        drives
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_playing_of_a_clip_has_its_own_previous_time() {
        let clips_at = |events: &str, step: usize| {
            let (rig, timeline) = crate::engine::rig_and_timeline(&format!(
                "{{rig: {{bones: {{b: {{}}}}, clips: {{a: {{b.at.x: {{0s: 0, 4s: 1}}}}, b: {{b.at.y: {{0s: 0, 4s: 1}}}}}}}},
                  schedule: {{clip: a, fps: 4, duration: 2s, events: [{events}]}}}}"
            ));
            let file = RigOnDisk { path: "rig.glb".into(), metres: 1.0, is_original: false };
            let request = Request::new(&rig, &file, &timeline, &serde_json::Value::Null).unwrap();
            let told = |clip: &ClipPlay| (clip.index, clip.previous, clip.time, clip.started);
            request.steps[step].clips.iter().map(told).collect::<Vec<_>>()
        };
        let again = "{at: 1s, play: a}";
        assert_eq!(clips_at(again, 0), [(0, 0.0, 0.0, true)]);
        assert_eq!(clips_at(again, 4), [(0, 0.0, 0.0, true)]);
        assert_eq!(clips_at(again, 5), [(0, 0.0, 0.25, false)]);
        let and_back = "{at: 0.5s, play: b, mix: 1s}, {at: 1s, play: a, mix: 1s}";
        assert_eq!(clips_at(and_back, 4), [(0, 0.75, 1.0, false), (1, 0.25, 0.5, false), (0, 0.0, 0.0, true)]);
        assert_eq!(clips_at(and_back, 5), [(0, 1.0, 1.25, false), (1, 0.5, 0.75, false), (0, 0.0, 0.25, false)]);
        assert_eq!(clips_at(and_back, 6), [(1, 0.75, 1.0, false), (0, 0.25, 0.5, false)]);
    }

    #[test]
    fn a_morph_is_driven_only_in_a_file_that_has_it() {
        let (rig, timeline) = crate::engine::rig_and_timeline(
            "{rig: {file: cases/blender/scenes/face_good.glb},
              schedule: {clip: none, duration: 1s, drive: {Face.morph.blink: {0s: 1}}}}",
        );
        let request = |is_original| {
            let file = RigOnDisk { path: "face.glb".into(), metres: 1.0, is_original };
            Request::new(&rig, &file, &timeline, &serde_json::Value::Null)
        };
        let whole = request(true).unwrap();
        assert_eq!(whole.channels[whole.steps[0].channels[0].0].name, "Face.morph.blink");
        assert!(request(false).unwrap_err().to_string().contains("no meshes"));
    }
}
