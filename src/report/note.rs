//! One failure, as a note to act on.

use super::Commands;
use super::style::{ADDED, LABEL, REMOVED};
use crate::base::text::printable;
use crate::run::{Reading, Stored, Test, Verdict};
use crate::snapshot::Written;

/// What was seen, or what is wrong with the case.
pub fn finding(verdict: &Verdict) -> String {
    let sentences = verdict.sentences.iter().map(|sentence| printable(sentence));
    sentences.chain(verdict.mistakes.iter().map(|mistake| mistake.render(true))).collect::<Vec<_>>().join("\n")
}

/// The value against its limits.
pub fn measured(Reading { value, dimension, limits, .. }: &Reading) -> String {
    let bounds = [("at least", limits.min), ("at most", limits.max)];
    let bounds = bounds.into_iter().filter_map(|(words, limit)| Some(format!("{words} {}", dimension.show(limit?))));
    match bounds.collect::<Vec<_>>().join(" and ") {
        bounds if bounds.is_empty() => dimension.show(*value),
        bounds => format!("{}, and should be {bounds}", dimension.show(*value)),
    }
}

pub fn indented(chart: &[String]) -> impl Iterator<Item = String> {
    chart.iter().map(|line| format!("    {}", printable(line)))
}

/// What a note may tell, by label.
pub fn facts(test: &Test, verdict: &Verdict) -> [(&'static str, Option<String>); 6] {
    let advice = verdict.advice.as_deref();
    [
        ("measured", verdict.reading.as_deref().map(measured)),
        ("likely", verdict.likely.clone()),
        ("principle", advice.and_then(|advice| advice.principle.clone())),
        ("fix", advice.and_then(|advice| advice.fix.clone())),
        ("about", test.plan().and_then(|plan| Some(plan.about.as_ref()?.trim().replace('\n', " ")))),
        ("case", test.expectation().map(|expectation| expectation.origin.to_string())),
    ]
}

pub fn labelled(label: &str, text: &str) -> String {
    format!("{LABEL}{label:>9}{LABEL:#}  {}", printable(text))
}

pub fn styled_diff(diff: &str) -> String {
    let styled = |line: &str| match line.chars().next() {
        Some('-') => format!("{REMOVED}{}{REMOVED:#}", printable(line)),
        Some('+') => format!("{ADDED}{}{ADDED:#}", printable(line)),
        _ => printable(line),
    };
    diff.lines().map(styled).collect::<Vec<_>>().join("\n")
}

pub fn full(test: &Test, verdict: &Verdict, commands: &dyn Commands) -> String {
    let mut lines = vec![finding(verdict)];
    if let Some(Stored::Changed { diff, .. }) = &verdict.stored
        && !diff.is_empty()
    {
        lines.push(format!("\n{}\n", styled_diff(diff)));
    }
    let chart: Vec<_> = verdict.reading.iter().flat_map(|reading| indented(&reading.remarks.chart)).collect();
    if !chart.is_empty() {
        lines.push(format!("\n{}\n", chart.join("\n")));
    }
    let mut fact = |label: &str, text: Option<String>| lines.extend(text.map(|text| labelled(label, &text)));
    if verdict.mistakes.is_empty() {
        for (label, text) in facts(test, verdict) {
            fact(label, text);
        }
    }
    match verdict.stored {
        Some(Stored::Changed { written: Written::Pending, .. }) => {
            fact("accept", Some(commands.accept(Some(&test.name))))
        }
        Some(Stored::Changed { .. }) => fact("accept", Some(commands.update(&test.name))),
        Some(Stored::Orphaned) => fact("prune", Some(commands.prune())),
        None => fact("rerun", Some(commands.rerun(&test.name))),
    }
    if let Some(case) = &verdict.reproduction {
        let case: Vec<_> = case.lines().map(printable).collect();
        lines.push(format!(
            "\n# The rig, cut down as far as it still fails. Save this beside the case.\n{}",
            case.join("\n")
        ));
    }
    lines.join("\n")
}

/// The failure in one line.
pub fn brief(verdict: &Verdict) -> String {
    first_line(&finding(verdict))
}

pub fn first_line(styled: &str) -> String {
    super::plain(styled).lines().next().unwrap_or_default().to_owned()
}
