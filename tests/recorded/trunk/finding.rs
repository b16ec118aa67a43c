//! What trunk can make of an example, and what that says of the defect.

use std::fmt;

use crease_core::api::TrunkStatus;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Fails(Failure),
    /// MLIR 22 fails in another way.
    FailsOtherwise(Failure),
    SameOutput,
    GapOpen,

    GapClosed,
    Accepted,
    Unchanged,
    SameAsGuard,
    Agrees,
    ValidOutput,
    ErrorForCrash,

    NoExample,
    LacksDialect(String),
    LacksPass(String),
    Unreadable,
    Misread,
    InvalidExample,
    RefusedElsewhere,
    PassFails,
    Survives,
    Unjudged,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    Crash,
    Hang,
    InvalidOutput,
    WrongResult,
    Nonconforming,
}

impl Failure {
    fn clause(self) -> &'static str {
        match self {
            Failure::Crash => "dies on the example",
            Failure::Hang => "does not finish on the example",
            Failure::InvalidOutput => "makes invalid IR of the example",
            Failure::WrongResult => "changes what the example computes",
            Failure::Nonconforming => "makes nonconforming TOSA of the example",
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use TrunkStatus::{NotReproduced, Present, Unknown};
        let (status, reason) = match self {
            Finding::Fails(failure) => (Present, &*format!("Trunk {}.", failure.clause())),
            Finding::FailsOtherwise(failure) => {
                (Present, &*format!("Trunk {}, where MLIR 22 goes wrong in another way.", failure.clause()))
            }
            Finding::SameOutput => (Present, "Trunk makes the same of the example as MLIR 22."),
            Finding::GapOpen => (Present, "Trunk accepts the example too."),

            Finding::GapClosed => (NotReproduced, "Trunk refuses the faulty op."),
            Finding::Accepted => (NotReproduced, "Trunk's verifier accepts the example, and does not die."),
            Finding::Unchanged => (NotReproduced, "Trunk does not rewrite the example."),
            Finding::SameAsGuard => (NotReproduced, "Trunk makes the same of the example as the guard."),
            Finding::Agrees => {
                (NotReproduced, "Trunk rewrites the example, and the results agree on the inputs tried.")
            }
            Finding::ValidOutput => {
                (NotReproduced, "Trunk makes valid IR of the example. Its results were not compared.")
            }
            Finding::ErrorForCrash => (NotReproduced, "Trunk's pass reports an error, and does not die."),

            Finding::NoExample => (Unknown, "This entry has no example to run."),
            Finding::LacksDialect(name) => (Unknown, &*format!("iree-opt lacks the {name} dialect.")),
            Finding::LacksPass(name) => (Unknown, &*format!("iree-opt lacks the pass {name}.")),
            Finding::Unreadable => (Unknown, "Trunk cannot parse the example, or lacks one of its ops."),
            Finding::Misread => (Unknown, "As trunk prints the example, Crease does not find the defect in it."),
            Finding::InvalidExample => (Unknown, "Trunk's verifier refuses the example, so the rule never runs."),
            Finding::RefusedElsewhere => (Unknown, "Trunk refuses the example, but for another op."),
            Finding::PassFails => (Unknown, "Trunk's pass fails on the example."),
            Finding::Survives => (Unknown, "Trunk survives the example, which undefined behaviour may do by chance."),
            Finding::Unjudged => (Unknown, "Crease cannot tell whether what trunk makes of the example is right."),
        };
        write!(f, "{}: {reason}", status.label())
    }
}
