//! A compiler that fails before its first pass.

use crate::data::{Report, Severity};
use crate::input::source::Source;
use crate::problem::Problem;

/// What LLVM's parser of command lines says. It exits with 1, as a compiler does for an invalid input.
const USAGE_ERRORS: [&str; 4] = [
    "Unknown command line argument",
    ": for the -",
    "Too many positional arguments",
    "does not refer to a registered pass",
];

pub fn is_about_usage(messages: &str) -> bool {
    USAGE_ERRORS.iter().any(|error| messages.contains(error))
}

/// Its one diagnostic has all that the compiler said.
pub fn report_of_refusal(messages: &str) -> Report {
    let error =
        Source::new(messages).diagnostic(Severity::Error, &Problem::new("compiler", messages.trim().to_string()));
    let mut report = Report { diagnostics: vec![error], ..Report::blank() };
    report.conclude();
    report
}
