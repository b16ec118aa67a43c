//! A command with `--split-input-file`, as one case for each part. One log of them all would not tell them apart.

use super::{Case, Observer};

const FLAG: &str = "split-input-file";
const DEFAULT_MARKER: &str = "// -----";

#[derive(Default)]
pub struct Parts {
    pub cases: Vec<Case>,
    /// How many are left out, because their tests expect the compiler to fail on them.
    pub failing: usize,
}

pub fn parts(observer: &Observer) -> Parts {
    let whole = observer.given();
    let Some(input) = observer.compiler.input() else { return Parts { cases: vec![whole], failing: 0 } };
    let verifies_errors = whole.command.value_of("verify-diagnostics").is_some();
    let is_failing = |text: &str| verifies_errors && text.contains("expected-error");
    let marker = whole.command.value_of(FLAG).map(|marker| if marker.is_empty() { DEFAULT_MARKER } else { marker });
    let Some(marker) = marker else {
        return if is_failing(input) {
            Parts { cases: Vec::new(), failing: 1 }
        } else {
            Parts { cases: vec![whole], failing: 0 }
        };
    };
    let command = whole.command.without(&|name| name == FLAG);
    let mut parts = Parts::default();
    let mut lines_above = 0;
    for text in input.split(marker) {
        if is_failing(text) {
            parts.failing += 1;
        } else {
            // The compiler's messages keep the lines of the user's file.
            parts.cases.push(Case { command: command.clone(), input: Some("\n".repeat(lines_above) + text) });
        }
        lines_above += text.matches('\n').count();
    }
    parts
}
