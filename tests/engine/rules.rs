//! Every fold and pattern has an example: a case with a `// RULE: name` line, in which it takes a step.

use std::collections::BTreeSet;

use crease_core::api::page::Server;

use crate::cases::case_files;
use crate::support::{ask, served, settings};

/// Rules that mlir-opt registers, but which no input can trigger, each with the reason.
const UNREACHABLE: &[(&str, &str)] = &[
    ("FoldReshapeWithConstant<ExpandShapeOp>", "the op's fold takes every constant first"),
    ("FoldReshapeWithConstant<CollapseShapeOp>", "the op's fold takes every constant first"),
];

#[test]
fn each_rule_fires_in_its_example() {
    let (mut shown, mut failures) = (BTreeSet::new(), Vec::new());
    for file in case_files() {
        for (line, case) in &file.cases {
            let claimed: Vec<_> = case.lines().filter_map(|line| line.trim().strip_prefix("// RULE: ")).collect();
            if claimed.is_empty() {
                continue;
            }
            let pipeline = ask!(Server::default(), Inspect { source: format!("// RUN: {}", file.flags) }).pipeline;
            let (mut server, _) = served(case, settings(&pipeline.unwrap_or_default()));
            let steps = ask!(server, Steps { filter: String::new(), offset: 0, limit: u32::MAX }).steps;
            for rule in claimed {
                shown.insert(rule.to_string());
                if !steps.iter().any(|step| step.rule == rule) {
                    failures.push(format!("{}:{line}: {rule} takes no step", file.path.display()));
                }
            }
        }
    }
    if std::env::var_os("CREASE_ONLY").or(std::env::var_os("CREASE_RECORD")).is_none() {
        shown.extend(UNREACHABLE.iter().map(|entry| entry.0.to_string()));
        for rule in ask!(Server::default(), Catalog).rules {
            failures.extend((!shown.contains(&rule.name)).then(|| format!("{} has no example", rule.name)));
            failures.extend((!rule.summary.ends_with('.')).then(|| format!("{} has no explanation", rule.name)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
