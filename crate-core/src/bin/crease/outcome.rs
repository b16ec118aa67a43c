//! How a command ends: its exit status, and what it has to say.

use crease_core::api::{Diagnostic, UsageError, Verdict};

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Fine = 0,
    Invalid = 1,
    Usage = 2,
    Broken = 3,
    Inconclusive = 4,
}

impl Status {
    /// As JSON gives it, for one of many files or for them all.
    pub fn verdict(self) -> &'static str {
        match self {
            Status::Fine => "ok",
            Status::Invalid => "invalid-input",
            Status::Usage => "refused",
            Status::Broken => "broken",
            Status::Inconclusive => "inconclusive",
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Ok => Status::Fine,
            Verdict::Broken => Status::Broken,
            Verdict::Inconclusive => Status::Inconclusive,
            _ => Status::Invalid,
        }
    }
}

/// What a verb has to say.
pub struct Outcome {
    pub status: Status,
    /// For standard output, or for the file that `-o` names.
    pub output: String,
    /// For standard error, ahead of the diagnostics.
    pub remarks: String,
    pub diagnostics: Vec<Diagnostic>,
}

impl Outcome {
    pub fn new(status: Status, output: String, diagnostics: Vec<Diagnostic>) -> Outcome {
        Outcome { status, output, remarks: String::new(), diagnostics }
    }

    pub fn fine(output: String) -> Outcome {
        Outcome::new(Status::Fine, output, Vec::new())
    }

    pub fn invalid(diagnostics: Vec<Diagnostic>) -> Outcome {
        Outcome::new(Status::Invalid, String::new(), diagnostics)
    }
}

/// An error that has no place in the input.
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn usage(message: String) -> Failure {
        Failure { status: Status::Usage, message }
    }

    pub fn invalid(message: String) -> Failure {
        Failure { status: Status::Invalid, message }
    }
}

impl From<UsageError> for Failure {
    fn from(error: UsageError) -> Failure {
        Failure::usage(error.message)
    }
}
