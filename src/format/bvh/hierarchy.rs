//! The `HIERARCHY` section: joints, their offsets, and what each number of a frame sets.

use glam::DVec3;

use super::BvhError;
use super::words::Words;
use crate::base::limits;
use crate::rig::{Bone, Component, Local, names};

/// One `CHANNELS` line.
#[derive(Debug)]
pub struct Joint {
    pub bone: usize,
    pub channels: Vec<Component>,
}

/// Reads up to and including `MOTION`.
pub fn read(words: &mut Words, metres: f64) -> Result<(Vec<Bone>, Vec<Joint>), BvhError> {
    const INSIDE: &str = "`OFFSET`, `CHANNELS`, `JOINT`, `End Site` or `}`";
    words.keyword("`HIERARCHY`")?;
    let (mut bones, mut joints, mut open) = (Vec::<Bone>::new(), Vec::new(), None);
    loop {
        let wanted = if open.is_some() { INSIDE } else { "`ROOT` or `MOTION`" };
        let word = words.expect(wanted)?;
        match open {
            None if word.is("MOTION") => break,
            _ if word.is("JOINT") || word.is("ROOT") && open.is_none() => {
                let name = words.name().to_owned();
                words.keyword("`{`")?;
                limits::ASSET_BYTES.check(size_of_val(&bones[..]) as u64)?;
                bones.push(Bone { name, node: Some(bones.len()), parent: open, rest: Local::IDENTITY, tip: None });
                open = Some(bones.len() - 1);
            }
            Some(bone) if word.is("OFFSET") => bones[bone].rest.at = offset(words)? * metres,
            Some(bone) if word.is("CHANNELS") => joints.push(Joint { bone, channels: channels(words)? }),
            Some(bone) if word.is("End") => {
                words.name();
                words.keyword("`{`")?;
                words.keyword("`OFFSET`")?;
                let tip = Some(offset(words)? * metres).filter(|&tip| tip != DVec3::ZERO);
                bones[bone].tip = bones[bone].tip.or(tip);
                words.keyword("`}`")?;
            }
            Some(bone) if word.is("}") => open = bones[bone].parent,
            _ => return Err(word.unexpected(wanted)),
        }
    }
    let names = names::unique("node", bones.iter().map(|bone| Some(bone.name.as_str())));
    for (bone, name) in bones.iter_mut().zip(names) {
        bone.name = name;
    }
    Ok((bones, joints))
}

fn offset(words: &mut Words) -> Result<DVec3, BvhError> {
    let mut part = || {
        let word = words.expect("a number")?;
        Some(word.number()?).filter(|number| number.is_finite()).ok_or_else(|| word.unexpected("a finite number"))
    };
    Ok(DVec3::new(part()?, part()?, part()?))
}

fn channels(words: &mut Words) -> Result<Vec<Component>, BvhError> {
    const COUNT: &str = "a count of channels";
    const CHANNEL: &str = "a channel such as `Xposition` or `Zrotation`";
    let count = words.expect(COUNT)?;
    let count: u8 = count.text.parse().map_err(|_| count.unexpected(COUNT))?;
    let channel = |_| {
        let word = words.expect(CHANNEL)?;
        let lower = word.text.to_ascii_lowercase();
        let split =
            ["x", "y", "z"].iter().zip(0..).find_map(|(letter, axis)| Some((lower.strip_prefix(letter)?, axis)));
        match split {
            Some(("position", axis)) => Ok(Component::At(axis)),
            Some(("rotation", axis)) => Ok(Component::Turn(axis)),
            Some(("scale", axis)) => Ok(Component::Scale(axis)),
            _ => Err(word.unexpected(CHANNEL)),
        }
    };
    (0..count).map(channel).collect()
}
