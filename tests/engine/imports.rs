//! Holds the source to those parts of docs/architecture.md's dependency rule that the crates' boundaries do not hold.

use crate::support::{repository, source_files};

/// Each layer may use itself and those before it. The modules of one layer may use each other.
const LAYERS: &[&[&str]] = &[
    &["data", "limits", "order", "problem"],
    &["defects", "define", "eval", "infer", "ir", "prove", "registry", "rewrite", "syntax", "verify"],
    &["passes"],
    &["log"],
    &["input"],
    &["timeline"],
    &["meaning"],
    &["rule_proofs"],
    &["opt"],
    &["ide"],
    &["compiler"],
    &["reduce"],
    &["bisect"],
];

/// The last layer that a dialect may use.
const MECHANISMS: usize = 1;

/// The one way up.
const THROUGH_THE_REGISTRY: &[&str] = &["passes::ACTIONS", "passes::PASSES"];

/// What only the command line, which is a crate of its own, may use.
const OUTSIDE_WORLD: &[&str] = &["std::env", "std::fs", "std::net", "std::process", "std::time"];

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("give the module '{module}' a layer, here and in docs/architecture.md"))
}

/// Reads one path from the start of `rest`. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn read_paths(rest: &mut &str) -> Vec<String> {
    *rest = rest.trim_start();
    let length = rest.find(|c: char| !(c.is_alphanumeric() || "_:*".contains(c))).unwrap_or(rest.len());
    let (head, after) = rest.split_at(length);
    *rest = after;
    if !(head.ends_with("::") && rest.starts_with('{')) {
        return vec![head.to_string()];
    }
    let mut paths = Vec::new();
    while rest.starts_with(['{', ',']) {
        *rest = &rest[1..];
        let tails = read_paths(rest).into_iter().filter(|tail| !tail.is_empty());
        paths.extend(tails.map(|tail| format!("{head}{tail}")));
        *rest = rest.trim_start_matches(|c| !",}".contains(c));
    }
    *rest = &rest[1..];
    paths
}

/// Every path in the code that starts with that word.
fn paths_from(code: &str, first: &str) -> Vec<String> {
    let starts = code.match_indices(&format!("{first}::")).map(|(at, _)| at).collect::<Vec<_>>();
    let is_first =
        |&at: &usize| !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_') && !code[..at].ends_with("::");
    starts.into_iter().filter(is_first).flat_map(|at| read_paths(&mut &code[at..])).collect()
}

/// The paths that a module's code names, from the crate's root.
fn imports(module: &[&str], code: &str) -> Vec<String> {
    let mut imports = Vec::new();
    for path in [paths_from(code, "crate"), paths_from(code, "super")].concat() {
        let mut absolute = module.to_vec();
        for part in path.split("::") {
            match part {
                "crate" => absolute.clear(),
                "super" => _ = absolute.pop(),
                _ => absolute.push(part),
            }
        }
        imports.push(absolute.join("::"));
    }
    imports
}

/// Unit tests stand last in a file, and may use anything.
fn without_tests_and_comments(source: &str) -> String {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<_> = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n")
}

fn first_part(path: &str) -> &str {
    path.split("::").next().unwrap()
}

fn uses_of_outside_world(code: &str) -> Vec<String> {
    let is_outside = |path: &String| OUTSIDE_WORLD.iter().any(|outside| path.starts_with(outside));
    paths_from(code, "std").into_iter().filter(is_outside).collect()
}

fn violations_in_engine(module: &[&str], code: &str) -> Vec<String> {
    let own_layer = layer_of(module[0]);
    let is_allowed = |path: &String| {
        let is_way_up = module[0] == "registry" && THROUGH_THE_REGISTRY.contains(&path.as_str());
        is_way_up || layer_of(first_part(path)) <= own_layer
    };
    imports(module, code).into_iter().filter(|path| !is_allowed(path)).collect()
}

fn violations_in_dialect(code: &str) -> Vec<String> {
    let is_allowed = |path: &String| layer_of(first_part(&path["crease_engine::".len()..])) <= MECHANISMS;
    paths_from(code, "crease_engine").into_iter().filter(|path| !is_allowed(path)).collect()
}

#[test]
fn imports_run_one_way() {
    let root = repository().join("crate-core");
    let mut found = Vec::new();
    let mut checked = 0;
    for file in source_files(&root) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        if parts.contains(&"bin") || parts.contains(&"tests") {
            continue;
        }
        let code = without_tests_and_comments(&std::fs::read_to_string(&file).unwrap());
        let mut wrong = uses_of_outside_world(&code);
        match &parts[..] {
            ["engine", "src", "lib"] | ["src", ..] => {}
            ["engine", "src", module @ ..] => wrong.extend(violations_in_engine(module, &code)),
            _ => wrong.extend(violations_in_dialect(&code)),
        }
        found.extend(wrong.iter().map(|used| format!("{} uses {used}", path.display())));
        checked += 1;
    }
    assert!(checked > 100, "only {checked} files were found");
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_way_to_write_a_wrong_import_is_found() {
    let code = without_tests_and_comments(
        "use crate::{ir::{Op, Type}, timeline::Gap as Hole,\n};\nuse super::super::ide::hints;\nuse super::Step;
        // crate::ide in a comment
        use std::{fmt, fs::File};\nfn f(x: crate::ir::Op) { $crate::passes::cse::run() }",
    );
    let found = violations_in_engine(&["rewrite", "greedy"], &code);
    assert_eq!(found, ["timeline::Gap", "passes::cse::run", "ide::hints"]);
    assert_eq!(uses_of_outside_world(&code), ["std::fs::File"]);
    assert_eq!(violations_in_engine(&["registry"], "use crate::passes::{PASSES, cse};"), ["passes::cse"]);
    assert_eq!(violations_in_dialect("use crease_engine::{ir::Op, log};"), ["crease_engine::log"]);
}
