//! Reading `--log-actions-to`, in which each attempt to apply a pattern has a line for its start and one for its end.

use crate::compiler::{ActionLog, Case, Ending, Observer};
use crate::log::{opening, without_namespaces};
use crate::timeline::Answer;

const MOST_LINES: usize = 1_000_000;
/// A pass that hangs would fill any log, and each line costs it a system call.
const MOST_LINES_OF_A_HANG: usize = 100_000;

/// For an op in custom syntax, MLIR first verifies the whole function. These make the log ten times as fast.
const FLAGS: [&str; 5] = [
    "--mlir-disable-threading",
    "--mlir-print-op-generic",
    "--mlir-print-local-scope",
    "--mlir-elide-elementsattrs-if-larger=16",
    "--mlir-elide-resource-strings-if-larger=16",
];

#[derive(Clone)]
pub struct Attempt {
    /// Without its namespaces. It is empty if the pattern has no name.
    pub pattern: String,
    pub op: String,
    /// The op as the pattern found it, in generic syntax.
    pub text: String,
    pub has_ended: bool,
    pub is_in_conversion: bool,
}

/// The attempts between two dumps.
pub struct Attempts {
    /// How many the run made before them. The debug counter counts from the start of the run.
    pub earlier: usize,
    pub all: Vec<Attempt>,
    /// The log reaches the second dump, or else the end of the run.
    pub is_complete: bool,
}

/// How the run that is logged will end.
#[derive(Clone, Copy, PartialEq)]
pub enum Expected {
    Exit,
    Crash,
    Hang,
}

/// An action that has begun and not ended.
#[derive(PartialEq)]
enum Open {
    Pass,
    Conversion,
    /// With its index among those that are kept.
    Attempt(usize),
    Other,
}

impl Attempt {
    /// `text` is such as ``mlir::Fold<Op> (%0 = "a.b"() : () -> i1)` ``.
    fn parse(text: &str, is_in_conversion: bool) -> Attempt {
        let start_of_op = [" (%", " (\""].iter().filter_map(|start| text.find(start)).min();
        let (pattern, op) = text.split_at(start_of_op.unwrap_or(text.len()));
        let op = op.strip_prefix(" (").unwrap_or(op);
        let op = op.strip_suffix(")`").unwrap_or(op);
        Attempt {
            pattern: without_namespaces(pattern.trim()),
            op: opening(op).map_or("?", |(name, ..)| name).into(),
            text: op.into(),
            has_ended: false,
            is_in_conversion,
        }
    }

    /// A pattern without a name goes by its pass and op, as in a run of Crease's own.
    pub fn name(&self, pass: &str) -> String {
        if self.pattern.is_empty() { format!("{pass}({})", self.op) } else { self.pattern.clone() }
    }
}

impl Attempts {
    /// Those after the dump at index `last`. `None` if the compiler has no action log, or that does not get so far.
    pub fn after(observer: &mut Observer, case: &Case, last: usize, expected: Expected) -> Answer<Option<Attempts>> {
        let most_lines = if expected == Expected::Hang { MOST_LINES_OF_A_HANG } else { MOST_LINES };
        let reading = ActionLog { most_lines, is_unbuffered: expected != Expected::Exit };
        let reply = observer.run(case, &FLAGS, Some(reading))?;
        let mut attempts = Attempts::parse(&reply.action_log, last);
        if let Some(attempts) = &mut attempts {
            attempts.is_complete |=
                expected == Expected::Crash && matches!(reply.ending, Ending::Killed(_) | Ending::Exited(_));
        }
        Ok(attempts)
    }

    /// Each start and each end of a pass has a dump.
    fn parse(log: &str, last: usize) -> Option<Attempts> {
        let mut attempts = Attempts { earlier: 0, all: Vec::new(), is_complete: false };
        let mut open = Vec::new();
        let mut dumps = 0;
        for line in log.lines() {
            let Some((_thread, event)) = line.split_once("] ") else { continue };
            if event.starts_with("completed ") {
                match open.pop() {
                    Some(Open::Pass) => dumps += 1,
                    Some(Open::Attempt(index)) => attempts.all[index].has_ended = true,
                    _ => {}
                }
            } else if let Some((_, action)) = event.strip_prefix("begins ").and_then(|rest| rest.split_once("Action "))
            {
                let begun = if let Some(text) = action.strip_prefix("`apply-pattern pattern: ") {
                    attempts.begin(text, dumps > last, open.contains(&Open::Conversion))
                } else if action.starts_with("`pass-execution`") && !action.contains("OpToOpPassAdaptor`") {
                    // An adaptor, which runs passes on the ops in another, has no dumps.
                    dumps += 1;
                    Open::Pass
                } else if action.starts_with("apply-conversion") {
                    Open::Conversion
                } else {
                    Open::Other
                };
                open.push(begun);
            }
            if dumps > last + 1 {
                attempts.is_complete = true;
                break;
            }
        }
        (dumps > last).then_some(attempts)
    }

    fn begin(&mut self, text: &str, is_kept: bool, is_in_conversion: bool) -> Open {
        if !is_kept {
            self.earlier += 1;
            return Open::Other;
        }
        self.all.push(Attempt::parse(text, is_in_conversion));
        Open::Attempt(self.all.len() - 1)
    }

    /// The index of the last one that began and did not end.
    pub fn unfinished(&self) -> Option<usize> {
        self.all.iter().rposition(|attempt| !attempt.has_ended)
    }
}
