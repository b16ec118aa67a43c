//! A reduced input as a lit test, and as a bug report.

use crate::api;
use crate::data::{Behavior, Break, BreakKind, Settings};
use crate::opt::OptOptions;
use crate::timeline::breaks::UNDEFINED_BEHAVIOUR;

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
pub fn lit_test(source: &str, settings: &Settings, command: &str, found: &Break) -> String {
    let (command, name) = (command.replace("input.mlir", "%s"), &found.rule);
    let heading = format!(
        "// {name} {}: {}",
        happening(found),
        found.message.replace(char::is_control, " ").replace("RUN:", "RUN :")
    );
    if command.starts_with("crease") {
        return format!("// RUN: {}\n\n{heading}\n{source}", command.replace("rules.pdll", "%S/rules.pdll"));
    }
    let guarded = api::opt(source, &Settings { behavior: Behavior::Fixed, ..settings.clone() }, &OptOptions::default());
    match guarded
        .ok()
        .map(|guarded| guarded.output)
        .filter(|output| found.kind == BreakKind::Meaning && !output.is_empty())
    {
        Some(right) => {
            let literal = |line: &str| format!("// CHECK{{LITERAL}}: {}\n", line.trim());
            let checks: String = right.lines().filter(|line| !line.trim().is_empty()).map(literal).collect();
            format!(
                "// RUN: {command} | FileCheck %s\n\n{heading}\n// This is the output with the defect guarded.\n{checks}{source}"
            )
        }
        None => format!("// RUN: {command} | mlir-opt --allow-unregistered-dialect\n\n{heading}\n{source}"),
    }
}

fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end())
}

pub fn markdown(source: &str, rules: &str, command: &str, command_omits: &[String], found: &Break) -> String {
    let Break { rule, op, step, message, .. } = found;
    let omits =
        if command_omits.is_empty() { String::new() } else { format!("\n# Without: {}", command_omits.join(", ")) };
    let rules = match command.starts_with("crease") {
        true => format!("\nAnd this as `rules.pdll`:\n\n{}", fenced("pdll", rules)),
        false => String::new(),
    };
    format!(
        "# `{rule}` {}\n\nSave this as `input.mlir`:\n\n{}{rules}\n{}\nAt step {step}, on line {}:\n\n{}\n\
         Found and reduced with Crease, which follows mlir-opt 22.1.8. Run the command to confirm it with your build.\n",
        happening(found),
        fenced("mlir", source),
        fenced("sh", &format!("{command}{omits}")),
        found.place.line,
        fenced("text", &format!("'{op}': {message}")),
    )
}
