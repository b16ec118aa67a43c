//! Why a step went unchecked: what stood in the way, and what the user can do about it.

use crate::data::fuel;
use crate::data::referral::PASTED_FILE;
use crate::data::views::{AskedRun, Inspection};
use crate::problem::counted;

#[derive(Clone, PartialEq)]
pub enum Gap {
    // In a run of Crease's own passes.
    EmptyInput,
    /// In an input that Crease runs the passes on.
    UnknownOps {
        count: usize,
        first: String,
    },
    /// With what the input has that MLIR 22's passes do not know.
    NotIn22(String),
    /// Crease stopped at a limit of its own, or does not do what mlir-opt does.
    Limit(String),
    /// Whether one of the user's rules applies depends on a definition that Crease lacks.
    UndecidedRule(String),
    /// With the name of one of the user's rules.
    UnappliedRule(String),
    /// Those of the text's RUN line or reproducer.
    MissingPasses(Vec<String>),
    /// One of several RUN lines. `command` runs it in the user's compiler.
    NotFollowed {
        run: String,
        why: String,
        command: Option<String>,
    },

    // In a log.
    NoInput,
    SplitInput,
    NoResult,
    CutOff,
    NoOp,
    /// With the parser's error.
    Unreadable(String),
    UnreadableBefore,
    /// With the name of the op.
    OtherRelease(String),
    /// With why an op of the dump is beyond MLIR 22.
    ForeignOp(String),
    /// With an op that only some releases accept.
    UnknownRelease(String),
    MidConversion,
    /// An error that may or may not mean that a pass failed.
    StrayError(String),
    NoPass,
    /// With what `crease bisect` did not run, or could not read.
    LeftOut(String),
    HiddenConstants,
    Fragment,
    /// With what differs.
    UnnamedChange(String),

    // In the meaning check.
    InvalidIr,
    UnknownOp(String),
    /// With the op, and why it cannot be run.
    Unsupported(String),
    MissingSymbol(String),
    /// With the guess of an adapter, the input and what differs.
    Guessed(String),
    Gone,
    Uncalled,
    OutsideFunctions,
    OutOfFuel {
        budget: u64,
    },
    /// A run met a limit that more fuel does not lift.
    RunLimit(String),
    /// With the input, and how much dearer it has become.
    Runaway(String),
    /// With the first fault.
    AlwaysFaults(String),
    NoEvidence,
    LeftOpen,
    /// With the input and what differs, as is the next.
    MayBeAllowed(String),
    DependsOnOrder(String),
    NotLocated,

    // On the user's own arguments.
    /// With the fault or the limit.
    OwnInputStops(String),
    OwnInputLacksFuel,
    OwnInputUnused,
    NotPinned,
    Unreached,

    // Where values are made up.
    /// The results differ, but the pass may know what Crease had to make up.
    Suspect {
        /// The input and what differs.
        difference: String,
        made_up: &'static str,
    },
    /// With the name of one that came, went or changed.
    UnknownOpsDiffer(String),
    UnknownOpsMoved,
    /// With the name of a function that has no body in one of the states.
    CalleeChanged(String),
    ElidedAlike,
}

impl Gap {
    /// For what the text asks of the playground, if Crease cannot do all of it.
    pub fn of_asked(asked: Inspection) -> Option<Gap> {
        if asked.missing_passes.is_empty() {
            asked.runs.iter().find_map(|run| Gap::of_run(run, PASTED_FILE))
        } else {
            Some(Gap::MissingPasses(asked.missing_passes))
        }
    }

    /// `None` if Crease can make the run.
    pub fn of_run(run: &AskedRun, file: &str) -> Option<Gap> {
        let referral = run.referral.as_ref()?;
        Some(Gap::NotFollowed { run: run.name(), why: referral.why.clone(), command: referral.command("bisect", file) })
    }

    pub fn summary(&self) -> String {
        let text = match self {
            Gap::EmptyInput => "the input holds no IR",
            Gap::UnknownOps { count, first } => {
                return format!("Crease cannot verify or rewrite {}, such as '{first}'", counted(*count, "op"));
            }
            Gap::Limit(why)
            | Gap::UndecidedRule(why)
            | Gap::Unsupported(why)
            | Gap::LeftOut(why)
            | Gap::NotIn22(why) => why,
            Gap::MissingPasses(passes) => {
                return format!("the text asks for passes that Crease lacks: {}", passes.join(", "));
            }
            Gap::UnappliedRule(name) => return format!("your rule {name} never applied to it"),
            Gap::NoPass => "the command ended without running a pass",
            Gap::NotFollowed { run, why, .. } => return format!("{run} was not followed: {why}"),
            Gap::NoInput => "the log lacks its input",
            Gap::SplitInput => "the input has several parts, which Crease cannot match with the dumps",
            Gap::NoResult => "the log ends before the result of the pass that starts here",
            Gap::CutOff => "the dump is cut off",
            Gap::NoOp => "the dump holds no op",
            Gap::Unreadable(error) => return format!("Crease cannot read the dump: {error}"),
            Gap::UnreadableBefore => "Crease cannot read the state before it",
            Gap::ForeignOp(why) => why,
            Gap::OtherRelease(op) => return format!("'{op}' is not written as in MLIR 22"),
            Gap::UnknownRelease(op) => return format!("{op}, and the log does not show its release"),
            Gap::MidConversion => "the dump is from the middle of a dialect conversion, where IR need not be valid",
            Gap::StrayError(line) => return format!("the log does not tell whose failure this is: {line}"),
            Gap::HiddenConstants => "a constant is elided or held in a resource, so it may have changed unseen",
            Gap::Fragment => "the dump shows ops without the function around them",
            Gap::UnnamedChange(_) => "the results differ, but the log does not tell whether this is another input",
            Gap::InvalidIr => "the IR is invalid, so it cannot be run",
            Gap::UnknownOp(op) => return format!("Crease cannot run '{op}'"),
            Gap::MissingSymbol(symbol) => return format!("the dump does not hold {symbol}"),
            Gap::Guessed(_) => "the results differ, but Crease had to guess how the two states correspond",
            Gap::Gone => "the function is gone or has another name",
            Gap::Uncalled => "the function is private, and the runs of its callers do not cover it",
            Gap::OutsideFunctions => "ops outside any function changed",
            Gap::OutOfFuel { budget } => return format!("a budget of {} fuel is too little", fuel::spell(*budget)),
            Gap::RunLimit(why) => return format!("a run met a limit of the meaning check: {why}"),
            Gap::Runaway(_) => "a run that used to end was given up, and may never end",
            Gap::NotPinned => "the results differ after a later step, and this one may be the cause",
            Gap::Unreached => "no input that was tried reaches the ops that changed",
            Gap::AlwaysFaults(first) => {
                return format!("it faults on every input that was tried; on the first, {first}");
            }
            Gap::NoEvidence => "every run that ended gave only empty, NaN or poison results",
            Gap::LeftOpen => "its ops leave the results open on every input that was tried",
            Gap::MayBeAllowed(_) => "the results differ, but in a way that the pass may be allowed",
            Gap::DependsOnOrder(_) => "the results differ, but they depended on the order of a parallel loop before",
            Gap::OwnInputStops(why) => return format!("the run on your arguments stops before any pass: {why}"),
            Gap::OwnInputLacksFuel => "the run on your arguments needs more fuel",
            Gap::OwnInputUnused => "your arguments fit none of the functions that the check ran",
            Gap::NotLocated => "its results differ, but the step at fault was not found",
            Gap::Suspect { made_up, .. } => return format!("the results differ, but Crease made up {made_up}"),
            Gap::UnknownOpsDiffer(op) => {
                return format!("Crease cannot run '{op}', and the step adds, removes or changes one");
            }
            Gap::UnknownOpsMoved => "unknown ops now run in another order, or more or less often",
            Gap::CalleeChanged(name) => {
                return format!("only one of the two states calls @{name} as a function without a body");
            }
            Gap::ElidedAlike => "elided constants of one size cannot be told apart",
        };
        text.into()
    }

    /// Whether the results differed, on values that were made up.
    pub fn is_suspect(&self) -> bool {
        matches!(self, Gap::Suspect { .. })
    }

    /// What the user needs in order to follow the advice.
    pub fn evidence(&self) -> Option<&str> {
        match self {
            Gap::MayBeAllowed(difference)
            | Gap::DependsOnOrder(difference)
            | Gap::Guessed(difference)
            | Gap::UnnamedChange(difference)
            | Gap::Runaway(difference) => Some(difference),
            Gap::Suspect { difference, .. } => Some(difference),
            _ => None,
        }
    }

    /// Whether it only says that the runs showed too little, so that a proof closes it.
    pub fn yields_to_proof(&self) -> bool {
        matches!(
            self,
            Gap::Uncalled
                | Gap::OutOfFuel { .. }
                | Gap::RunLimit(_)
                | Gap::Runaway(_)
                | Gap::AlwaysFaults(_)
                | Gap::NoEvidence
                | Gap::LeftOpen
                | Gap::Unreached
        )
    }

    /// Whether a larger budget may close it.
    pub fn lacks_fuel(&self) -> bool {
        matches!(self, Gap::OutOfFuel { .. } | Gap::Runaway(_) | Gap::OwnInputLacksFuel)
    }

    pub fn advice(&self) -> String {
        let text = match self {
            Gap::EmptyInput => "Give Crease MLIR or a dump log",
            Gap::UnknownOps { .. } => "Give Crease the dump log of a compiler that knows them",
            Gap::NotIn22(_) => "Run the passes with crease bisect, or give Crease your compiler's dump log",
            Gap::MissingPasses(_) => "Run them with crease bisect, or give Crease your compiler's dump log",
            Gap::NotFollowed { command: Some(command), .. } => return format!("Run `{command}` for it"),
            Gap::NotFollowed { command: None, .. } => "Give that command to `crease bisect`",
            Gap::UndecidedRule(_) => "Write the rule so that it does not depend on that",
            Gap::UnappliedRule(_) => "Check the rule by itself with crease prove, or give it IR that it matches",
            Gap::Limit(_) => "Run mlir-opt itself, and give Crease its dump log",
            Gap::OwnInputStops(_) => "Run the function on them to see where",
            Gap::OwnInputLacksFuel => "Raise --fuel, or give smaller arguments",
            Gap::OwnInputUnused => "Give arguments for a public function that the passes change",
            Gap::NotLocated => "Try a smaller input",
            Gap::NoInput => "Put the input before the log, or add --mlir-print-ir-before-all",
            Gap::SplitInput => "Add --mlir-print-ir-before-all",
            Gap::NoResult => "Add --mlir-print-ir-after-all",
            Gap::CutOff | Gap::NoOp => "Save all of standard error, apart from standard output",
            Gap::Unreadable(_) | Gap::UnreadableBefore | Gap::OtherRelease(_) => {
                "Try --mlir-print-op-generic, and leave out --mlir-pretty-debuginfo"
            }
            Gap::UnknownRelease(_) => "Print the log without --mlir-print-op-generic",
            Gap::MidConversion | Gap::Fragment => "Add --mlir-print-ir-after-all for the state after each pass",
            Gap::NoPass => "Name a pass, and see that a script hands on all of its arguments and its standard error",
            Gap::LeftOut(_) => "Give the compiler that part of the input alone, or fewer passes",
            Gap::StrayError(_) => "Look at the compiler's exit status",
            Gap::Suspect { .. } => {
                "Read the step's diff, and judge whether the pass may rely on what Crease does not know"
            }
            Gap::HiddenConstants | Gap::ElidedAlike => {
                "Print the log with its constants in place, without the --mlir-elide flags"
            }
            Gap::UnnamedChange(_) => "Print the IR around all passes, for one input at a time",
            Gap::InvalidIr => "Mend the invalid IR first",
            Gap::MissingSymbol(_) => "Add --mlir-print-ir-module-scope and --mlir-disable-threading",
            Gap::MayBeAllowed(_) => "Judge whether your compiler may round, overflow or treat poison so",
            Gap::DependsOnOrder(_) => "Look for a race between its iterations",
            Gap::Uncalled => "Make it public",
            Gap::OutsideFunctions => "Put them in a function",
            Gap::OutOfFuel { budget } => {
                return format!("Raise it, as with --fuel {}", fuel::spell(fuel::raised(*budget)));
            }
            Gap::RunLimit(_) => "Try smaller shapes",
            Gap::Runaway(_) => "Look for an endless loop, or raise --fuel",
            Gap::Unreached => "Give an input that does with --input, or read the step's diff",
            Gap::AlwaysFaults(_) => "Add a function that calls it with sound arguments",
            Gap::UnknownOp(_)
            | Gap::ForeignOp(_)
            | Gap::UnknownOpsDiffer(_)
            | Gap::UnknownOpsMoved
            | Gap::CalleeChanged(_)
            | Gap::Unsupported(_)
            | Gap::Guessed(_)
            | Gap::Gone
            | Gap::NoEvidence
            | Gap::NotPinned
            | Gap::LeftOpen => "Read the step's diff, or run both states yourself",
        };
        text.into()
    }
}
