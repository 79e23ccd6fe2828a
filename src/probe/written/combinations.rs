//! The ways of choosing one name for each pattern of an expression.
//!
//! `thigh.*` with `shin.*` means each thigh with its own shin. So names go together if their patterns' wildcards
//! stand for the same text. A name with no such fellow is tried with every name of the other pattern, and so is never
//! left unjudged.

use std::collections::HashSet;

pub const MOST: usize = 10_000;

/// A pattern, and the index and the name of each thing that it matches.
pub struct Matched<'a> {
    pub pattern: &'a str,
    pub found: Vec<(usize, &'a str)>,
}

/// How the names of two patterns go together.
#[derive(Clone, Copy, PartialEq)]
pub enum Joining {
    Paired,
    /// Each with every other.
    Crossed,
}

/// Each has an index for each pattern. `None` if there are over [`MOST`].
pub fn all(patterns: &[Matched], joining: Joining) -> Option<Vec<Vec<usize>>> {
    let mut choices: Vec<Vec<usize>> = vec![Vec::new()];
    for (place, next) in patterns.iter().enumerate() {
        let fellows: Vec<_> = patterns[..place]
            .iter()
            .filter(|_| joining == Joining::Paired)
            .map(|earlier| Fellows::between(earlier, next))
            .collect();
        let mut longer = Vec::new();
        for chosen in &choices {
            let fits =
                |&candidate: &usize| fellows.iter().zip(chosen).all(|(fellows, &own)| fellows.allow(own, candidate));
            longer.extend((0..next.found.len()).filter(fits).map(|candidate| [&chosen[..], &[candidate]].concat()));
            if longer.len() > MOST {
                return None;
            }
        }
        choices = longer;
    }
    let indices =
        |chosen: Vec<usize>| chosen.iter().zip(patterns).map(|(&own, matched)| matched.found[own].0).collect();
    Some(choices.into_iter().map(indices).collect())
}

/// For each name of two patterns, what its wildcards stand for, if a name of the other pattern has the same.
struct Fellows([Vec<Option<String>>; 2]);

/// Stands for a name that both patterns match, and that has a fellow only under the other, as `LeftUpLeg` has under
/// `*UpLeg` and not under `*Leg`. It goes with nothing.
const TAKEN: &str = "";

impl Fellows {
    fn between(first: &Matched, second: &Matched) -> Self {
        let by = |counts: fn(char) -> bool| {
            let keys = [first, second].map(|matched| {
                let key = |name: &str| wild_part(matched.pattern, name).to_lowercase().replace(|c| !counts(c), "");
                matched.found.iter().map(|(_, name)| key(name)).collect::<Vec<_>>()
            });
            Self([0, 1].map(|side| {
                let theirs: HashSet<_> = keys[1 - side].iter().filter(|key| !key.is_empty()).collect();
                keys[side].iter().map(|key| theirs.contains(key).then(|| key.clone())).collect()
            }))
        };
        // Some exporters end every name with a serial number.
        let exact = Some(by(char::is_alphanumeric)).filter(|exact| exact.0[0].iter().any(Option::is_some));
        let Self(mut keys) = exact.unwrap_or_else(|| by(char::is_alphabetic));
        for (side, [own, other]) in [[first, second], [second, first]].into_iter().enumerate() {
            let paired =
                other.found.iter().zip(&keys[1 - side]).filter(|(_, key)| key.as_ref().is_some_and(|key| key != TAKEN));
            let paired: HashSet<_> = paired.map(|(found, _)| found).collect();
            for (found, key) in own.found.iter().zip(&mut keys[side]) {
                if key.is_none() && paired.contains(found) {
                    *key = Some(TAKEN.to_owned());
                }
            }
        }
        Self(keys)
    }

    fn allow(&self, first: usize, second: usize) -> bool {
        match [self.0[0][first].as_deref(), self.0[1][second].as_deref()] {
            [Some(TAKEN), _] | [_, Some(TAKEN)] => false,
            [Some(a), Some(b)] => a == b,
            _ => true,
        }
    }
}

/// What is left of a name without the plain pieces of a pattern that matches it.
fn wild_part(pattern: &str, name: &str) -> String {
    let mut pieces = pattern.split(['*', '?']);
    let rest = pieces.next().and_then(|start| name.strip_prefix(start)).unwrap_or(name);
    let mut rest = pieces.next_back().and_then(|end| rest.strip_suffix(end)).unwrap_or(rest);
    let mut wild = String::new();
    for piece in pieces {
        let (before, after) = rest.split_once(piece).unwrap_or(("", rest));
        wild += before;
        rest = after;
    }
    wild + rest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::selector::matching;

    fn combinations(patterns: &[&str], names: &str) -> Vec<String> {
        let names: Vec<_> = names.split(' ').collect();
        let found = |pattern| matching(pattern, &names).into_iter().map(|index| (index, names[index])).collect();
        let matched: Vec<_> = patterns.iter().map(|&pattern| Matched { pattern, found: found(pattern) }).collect();
        let joined = |chosen: Vec<usize>| chosen.iter().map(|&index| names[index]).collect::<Vec<_>>().join("+");
        all(&matched, Joining::Paired).unwrap().into_iter().map(joined).collect()
    }

    #[test]
    fn names_pair_by_what_their_wildcards_stand_for() {
        assert_eq!(combinations(&["a.*", "b*", "c"], "a.L a.R b_r b_l c"), ["a.L+b_l+c", "a.R+b_r+c"]);
        assert_eq!(
            combinations(&["*Arm_*", "*Hand_*"], "LArm_1 RArm_3 LHand_2 RHand_4"),
            ["LArm_1+LHand_2", "RArm_3+RHand_4"]
        );
        assert_eq!(combinations(&["*UpLeg", "*Leg"], "LUpLeg LLeg RUpLeg RLeg"), ["LUpLeg+LLeg", "RUpLeg+RLeg"]);
    }

    #[test]
    fn a_name_with_no_fellow_meets_every_other() {
        assert_eq!(combinations(&["a.*", "b*"], "a.L a.R b1 b2"), ["a.L+b1", "a.L+b2", "a.R+b1", "a.R+b2"]);
        assert_eq!(combinations(&["a.*", "b.*"], "a.L a.R b.L"), ["a.L+b.L", "a.R+b.L"]);
    }
}
