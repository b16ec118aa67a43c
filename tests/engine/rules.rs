//! Every fold and pattern has an explanation, and an example: a case with a `// RULE: name` line. The case's own test
//! shows that the rule takes a step in it.

use std::collections::BTreeSet;

use crease_core::api::page::Server;

use crate::case_files::case_files;
use crate::support::ask;

/// mlir-opt registers these, but no input can trigger them: the op's fold takes every constant first.
const UNREACHABLE: [&str; 2] = ["FoldReshapeWithConstant<ExpandShapeOp>", "FoldReshapeWithConstant<CollapseShapeOp>"];

#[test]
fn each_rule_has_an_example_and_an_explanation() {
    let files = case_files();
    let cases = files.iter().flat_map(|file| &file.cases);
    let shown: BTreeSet<_> = cases.flat_map(|case| case.marked("RULE")).chain(UNREACHABLE).collect();
    let mut failures = Vec::new();
    for rule in ask!(Server::default(), Catalog).rules {
        if !shown.contains(rule.name.as_str()) {
            failures.push(format!("{} has no example", rule.name));
        }
        if !rule.summary.ends_with('.') {
            failures.push(format!("{} has no explanation", rule.name));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
