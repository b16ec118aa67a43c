//! What the search has to say of how far it got, and why no further.

/// How much of an op is quoted, in characters.
const LONGEST_OP: usize = 400;

pub enum Note {
    NoCounter,
    NoActionLog,
    TooManyAttempts,
    NotRepeated,
    Unfinished { op: String },
    Cycle { patterns: Vec<String> },
    NoPatternNorOp,
    NoPatternManyOps { ops: Vec<String> },
    Refusal,
    OnlyConverter,
    Unsettled { candidates: Vec<String> },
}

impl Note {
    pub fn sentences(&self, pass: &str) -> String {
        let stops = format!("The search stops at {pass}");
        match self {
            Note::NoCounter => format!(
                "{stops}, because this compiler has no --mlir-debug-counter to hold its patterns back. \
                 To go further, bisect that pass in an opt tool that has it, on the IR before the pass."
            ),
            Note::NoActionLog => format!("{stops}, because the compiler's --log-actions-to does not reach that pass."),
            Note::TooManyAttempts => format!(
                "{stops}, because its attempts could not all be listed. Shrink the input first, with 'crease reduce'."
            ),
            Note::NotRepeated => format!(
                "{stops}, because the break did not come again under --mlir-debug-counter. \
                 The compiler may not do the same in each run."
            ),
            Note::Unfinished { op } => {
                let cut = if op.chars().count() > LONGEST_OP { "…" } else { "" };
                let op: String = op.chars().take(LONGEST_OP).collect();
                format!("The pattern began on this op, and did not end:\n  {op}{cut}")
            }
            Note::Cycle { patterns } => {
                format!("{pass} applies these patterns again and again, in this order: {}.", patterns.join(", "))
            }
            Note::NoPatternNorOp => format!(
                "No pattern of {pass} is at fault, so it is a fold or the pass's own code. \
                 The op is not known, because Crease could not shrink the input."
            ),
            Note::NoPatternManyOps { ops } => format!(
                "No pattern of {pass} is at fault, so it is a fold or the pass's own code. \
                 Even on a smallest input, it may be about any of {}.",
                ops.join(", ")
            ),
            Note::Refusal => format!("{pass} gives up by itself. No pattern was found to lead it there."),
            Note::OnlyConverter => format!(
                "{pass} fails if it is cut short. On a smallest input with this break, no other pattern converts \
                 anything but functions, terminators and constants."
            ),
            Note::Unsettled { candidates } if candidates.is_empty() => format!(
                "{stops}, because the IR cannot be judged when that pass is cut short. \
                 It then fails, goes wrong in another way, or leaves ops that cannot be run."
            ),
            Note::Unsettled { candidates } => format!(
                "{stops}, because it fails if it is cut short. On a smallest input with this break, it applies {}.",
                candidates.join(", ")
            ),
        }
    }
}
