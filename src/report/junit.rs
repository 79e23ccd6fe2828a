//! `--format junit`: a suite for each case. It holds no times, so the same results give the same bytes.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::row::Row;
use super::tally::grouped;
use super::{NOTHING_RAN, for_xml, plain};
use crate::run::Outcome;

pub fn write(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let mut report = Report::new("rigprobe");
    let nothing_ran = rows.iter().all(|row| row.outcome == Outcome::Ignored);
    let lead = if nothing_ran { format!("{NOTHING_RAN}: ") } else { String::new() };
    for rows in grouped(rows.iter(), |row| &row.case) {
        let mut suite = TestSuite::new(for_xml(&rows[0].case));
        suite.add_test_cases(rows.into_iter().map(|row| test_case(row, &lead)));
        report.add_test_suite(suite);
    }
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}

/// `lead` goes before its message: JUnit has no place for a word on the whole run.
fn test_case(row: &Row, lead: &str) -> TestCase {
    let mut status = match row.outcome {
        Outcome::Passed => TestCaseStatus::success(),
        Outcome::Ignored => TestCaseStatus::skipped(),
        Outcome::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Outcome::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    if row.outcome != Outcome::Passed {
        status.set_message(for_xml(&format!("{lead}{}", row.brief())));
    }
    if let Some(failure) = &row.failure {
        status.set_description(plain(&failure.note).lines().map(for_xml).collect::<Vec<_>>().join("\n"));
        status.set_type(for_xml(row.probe.as_deref().unwrap_or("case")));
    }
    let mut test = TestCase::new(for_xml(&row.name), status);
    test.set_classname(for_xml(&row.case));
    if let Some((file, number)) = row.failure.as_ref().and_then(|failure| failure.file.as_ref().zip(failure.line)) {
        test.extra.extend([("file".into(), for_xml(file).into()), ("line".into(), number.to_string().into())]);
    }
    test
}
