//! Cuts a failing generated rig down, for as long as it still fails.

use super::batch::Batch;
use super::simulate::Alteration;
use super::{Job, Test, Verdict};
use crate::base::yaml::{Kind, Node};
use crate::probe::{Need, Refusal};

/// Trial runs for one rig. Generated rigs need a few hundred.
const MOST_TRIALS: usize = 3000;

/// Whether it is worth cutting down: a violation, or two runs that `matches` cannot compare, as when one is NaN.
pub fn is_wanted(test: &Test, verdict: &Verdict) -> bool {
    let measure = test.expectation().and_then(|expectation| expectation.check.measure());
    let compares = measure.is_some_and(|measure| matches!(measure.probe.describe().need, Need::Variant(_)));
    verdict.is_bad() && (verdict.advice.is_some() || compares && verdict.lack.is_some())
}

/// The smallest rig found that still fails as `failure` did, as a case.
pub fn reproduction(test: &Test, failure: &Verdict, batch: &Batch) -> Option<String> {
    let Job::Probe { plan, index, .. } = &test.job else { return None };
    let (member, rig) = plan.member.as_ref().zip(plan.setup.rig.as_ref()?.generated())?;
    let mut trials = 0..MOST_TRIALS;
    let still_fails = |rig: &Node| {
        let no_snapshots = |_, _: &_| Err(Refusal::no_evidence("a trial takes no snapshot"));
        let alteration = Alteration { rig: Some(rig.clone()), ..Alteration::default() };
        let is_alike = |verdict: &Verdict| match failure.advice {
            Some(_) => verdict.advice.is_some(),
            None => verdict.lack == failure.lack,
        };
        trials.next().is_some()
            && is_alike(&batch.judge_run(plan, &[&plan.expectations[*index]], alteration, no_snapshots)[0])
    };
    member.as_case(&smallest(rig, still_fails), *index).ok()
}

/// No single entry or item can be taken out of the result. Each pass goes from the last to the
/// first, since what comes later tends to depend on what came before.
fn smallest(mut tree: Node, mut holds: impl FnMut(&Node) -> bool) -> Node {
    while cut_below(&mut tree, &mut Vec::new(), &mut holds) {}
    tree
}

/// Whether anything under `path` could be cut.
fn cut_below(tree: &mut Node, path: &mut Vec<usize>, holds: &mut impl FnMut(&Node) -> bool) -> bool {
    let mut cut = false;
    for index in (0..parts(path.iter().fold(&*tree, |node, &index| parts(node)[index])).len()).rev() {
        path.push(index);
        let smaller = without(tree, path);
        if holds(&smaller) {
            (*tree, cut) = (smaller, true);
        } else {
            cut |= cut_below(tree, path, holds);
        }
        path.pop();
    }
    cut
}

/// A list of numbers is one vector or curve, and has no parts.
fn parts(node: &Node) -> Vec<&Node> {
    let is_number = |item: &Node| item.as_text().is_some_and(|text| text.parse::<f64>().is_ok());
    match &node.kind {
        Kind::Map(entries) => entries.iter().map(|(_, value)| value).collect(),
        Kind::List(items) if !items.iter().any(is_number) => items.iter().collect(),
        _ => Vec::new(),
    }
}

fn without(node: &Node, path: &[usize]) -> Node {
    let edit = |index: usize, part: &Node| match path {
        [cut] if *cut == index => None,
        [next, rest @ ..] if *next == index => Some(without(part, rest)),
        _ => Some(part.clone()),
    };
    match &node.kind {
        Kind::Map(entries) => node.with_entries(
            entries.iter().enumerate().filter_map(|(index, (key, value))| Some((key.clone(), edit(index, value)?))),
        ),
        _ => node
            .with(Kind::List(node.items().iter().enumerate().filter_map(|(index, item)| edit(index, item)).collect())),
    }
}

#[cfg(test)]
mod tests {
    use crate::base::yaml::from_text;

    #[test]
    fn only_what_the_failure_needs_is_left() {
        let tree = from_text("rig.yaml".as_ref(), "{a: [{b: 1, c: [1, 2]}, {d: 4}], e: 5}".to_owned()).unwrap();
        let left = super::smallest(tree, |tree| tree.to_yaml().contains("c:"));
        assert_eq!(left.to_yaml(), "a: [{ c: [1, 2] }]\n");
    }
}
