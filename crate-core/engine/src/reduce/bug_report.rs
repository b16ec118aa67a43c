//! A reduced input as a lit test, and as a bug report.

use super::Optimizer;
use crate::data::opt::OptOptions;
use crate::data::{Behavior, Break, BreakKind, Settings};
use crate::timeline::Session;
use crate::timeline::run::UNDEFINED_BEHAVIOUR;
use crate::timeline::run::command::{Command, Tool};

fn happening(found: &Break) -> &'static str {
    match found.kind {
        BreakKind::Invalid => "turns valid IR invalid",
        BreakKind::Crash if found.code == UNDEFINED_BEHAVIOUR => "has undefined behaviour",
        BreakKind::Crash => "crashes",
        BreakKind::Meaning => "changes a result",
        BreakKind::Nonconforming => "makes conforming TOSA nonconforming",
        BreakKind::Loop => "does not finish",
    }
}

/// It fails while the defect is there. The second mlir-opt reads the output back, which the first does not check.
pub fn lit_test(reduced: &Session, command: &Command, found: &Break, opt: Optimizer) -> String {
    let source = &*reduced.source.text;
    let run = command.line.replace("input.mlir", "%s");
    // lit would take a `RUN:` in the message for a command.
    let message = found.message.replace(char::is_control, " ").replace("RUN:", "RUN :");
    let heading = format!("// {} {}: {message}", found.rule, happening(found));
    if command.tool == Tool::Crease {
        return format!("// RUN: {}\n\n{heading}\n{source}", run.replace("rules.pdll", "%S/rules.pdll"));
    }
    let guarded = Settings { behavior: Behavior::Fixed, ..reduced.settings.clone() };
    if found.kind == BreakKind::Meaning
        && let Ok(right) = opt(source, &guarded, &OptOptions::default())
        && !right.output.is_empty()
    {
        let literal = |line: &str| format!("// CHECK{{LITERAL}}: {}\n", line.trim());
        let checks: String = right.output.lines().filter(|line| !line.trim().is_empty()).map(literal).collect();
        return format!(
            "// RUN: {run} | FileCheck %s\n\n{heading}\n// This is the output with the defect guarded.\n{checks}{source}"
        );
    }
    format!("// RUN: {run} | mlir-opt --allow-unregistered-dialect\n\n{heading}\n{source}")
}

/// The fence is longer than any row of backticks in the text.
fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end())
}

pub fn markdown(reduced: &Session, command: &Command, found: &Break) -> String {
    let Break { rule, op, step, message, .. } = found;
    let mut script = command.line.clone();
    if !command.omissions.is_empty() {
        script += &format!("\n# Without: {}", command.omissions.join(", "));
    }
    let rules = match command.tool {
        Tool::Crease => format!("\nAnd this as `rules.pdll`:\n\n{}", fenced("pdll", &reduced.settings.rules)),
        Tool::MlirOpt => String::new(),
    };
    format!(
        "# `{rule}` {}\n\nSave this as `input.mlir`:\n\n{}{rules}\n{}\nAt step {step}, on line {}:\n\n{}\n\
         Found and reduced with Crease, which follows mlir-opt 22.1.8. Run the command to confirm it with your build.\n",
        happening(found),
        fenced("mlir", &reduced.source.text),
        fenced("sh", &script),
        found.place.line,
        fenced("text", &format!("'{op}': {message}")),
    )
}
