//! libtest's command line. `cargo test -- ARGS` hands the same arguments to every test binary, so
//! the ones that libtest-mimic would reject are dealt with first.

use libtest_mimic::Arguments;

const TAKE_A_VALUE: [&str; 7] =
    ["--skip", "--test-threads", "--logfile", "--color", "--format", "-Z", "--shuffle-seed"];

/// These change nothing about which cases pass.
const DROPPED: [&str; 8] = [
    "--no-capture",
    "--report-time",
    "--ensure-time",
    "--shuffle",
    "--shuffle-seed",
    "--fail-fast",
    "--exclude-should-panic",
    "--force-run-in-process",
];

pub struct Invocation {
    /// Holds the filter only if there is just one.
    pub arguments: Arguments,
    pub filters: Vec<String>,
}

impl Invocation {
    pub fn from_command_line() -> Self {
        let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        let mut kept: Vec<_> = words.next().into_iter().collect();
        let mut filters = Vec::new();
        while let Some(word) = words.next() {
            if word == "--" {
                filters.extend(words.by_ref());
            } else if !word.starts_with('-') {
                filters.push(word);
            } else {
                let value = TAKE_A_VALUE.contains(&&*word).then(|| words.next()).flatten();
                if !DROPPED.contains(&word.split('=').next().unwrap_or_default()) {
                    kept.extend([word].into_iter().chain(value));
                }
            }
        }
        let mut arguments = Arguments::from_iter(kept);
        arguments.filter = filters.first().filter(|_| filters.len() == 1).cloned();
        let from_environment = || std::env::var("RUST_TEST_THREADS").ok()?.parse().ok();
        // With no thread at all, libtest-mimic would wait for ever.
        arguments.test_threads = arguments.test_threads.or_else(from_environment).filter(|&threads| threads > 0);
        Self { arguments, filters }
    }

    /// For when libtest-mimic cannot apply the filters, as when there are several.
    pub fn passes_filters(&self, name: &str) -> bool {
        let matches = |filter: &String| if self.arguments.exact { name == filter } else { name.contains(filter) };
        self.filters.is_empty() || self.filters.iter().any(matches)
    }
}
