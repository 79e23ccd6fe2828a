//! Reads the keys of a timeline, and the curves between them.

use super::fields::Fields;
use crate::base::mistake::Mistake;
use crate::base::yaml::Node;
use crate::rig::spine::curve::{Curve, Easing, Keys, TENTHS, differences, single};

/// `value` gets a key and the one after it.
pub fn read<T>(
    keys: &[Node],
    mut value: impl FnMut(&Node, Option<&Node>) -> Result<T, Mistake>,
) -> Result<Keys<T>, Mistake> {
    let mut read = Keys { times: Vec::with_capacity(keys.len()), values: Vec::with_capacity(keys.len()) };
    for (index, key) in keys.iter().enumerate() {
        let time = single(key.number("time", 0.0)?);
        if read.times.last().is_some_and(|&before| time < before) {
            return Err(key.mistake("this key is earlier than the one before it"));
        }
        read.times.push(time);
        read.values.push(value(key, keys.get(index + 1))?);
    }
    Ok(read)
}

/// `ends` are the unrounded values at `key` and at `next`.
pub fn easing(key: &Node, next: &Node, channel: usize, ends: [f64; 2]) -> Result<Easing, Mistake> {
    let Some(curve) = key.get("curve") else { return Ok(Easing::Linear) };
    if curve.as_text() == Some("stepped") {
        return Ok(Easing::Stepped);
    }
    let Some([time1, value1, time2, value2]) = curve.items().get(4 * channel..4 * channel + 4) else {
        return Err(curve.expected("`stepped`, or four numbers for each value of the key"));
    };
    let inner = |points: [f64; 4]| {
        differences(points, TENTHS).scan(points[0], |point, step| {
            *point += step;
            Some(single(*point))
        })
    };
    let times = inner([key.number("time", 0.0)?, time1.as_number()?, time2.as_number()?, next.number("time", 0.0)?]);
    let mut points = times.zip(inner([ends[0], value1.as_number()?, value2.as_number()?, ends[1]]));
    Ok(Easing::Corners(Box::new([(); 9].map(|()| points.next().unwrap_or_default().into()))))
}

/// `channel` is this number's place among those of its timeline, and `value` reads it from a key.
pub fn channel(keys: &[Node], channel: usize, value: impl Fn(&Node) -> Result<f64, Mistake>) -> Result<Curve, Mistake> {
    read(keys, |key, next| {
        let own = value(key)?;
        let onwards = next.map(|next| easing(key, next, channel, [own, value(next)?]));
        Ok((single(own), onwards.unwrap_or(Ok(Easing::Stepped))?))
    })
}
