//! Holds the engine's source to the dependency rule of docs/architecture.md.

use std::path::{Path, PathBuf};

use crate::support::repository;

/// Each layer may use itself and those before it. The modules of one layer may use each other.
const LAYERS: &[&[&str]] = &[
    &["data", "limits", "order", "problem"],
    &["defects", "define", "eval", "infer", "ir", "registry", "rewrite", "syntax", "verify"],
    &["dialects"],
    &["passes"],
    &["log"],
    &["input"],
    &["timeline"],
    &["meaning"],
    &["opt"],
    &["reduce"],
    &["ide"],
    &["api"],
    &["wasm"],
];

/// The registry is the one way up, and the one way to the dialects.
const THROUGH_THE_REGISTRY: &[&str] = &["dialects::DIALECTS", "passes::ACTIONS", "passes::PASSES"];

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

fn violations(module: &[&str], source: &str) -> Vec<String> {
    // Unit tests stand last in a file, and may use anything.
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: Vec<_> = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n");
    let own = module[0];
    let is_allowed = |path: &String| {
        let used = path.split("::").next().unwrap();
        if own == "registry" && THROUGH_THE_REGISTRY.contains(&path.as_str()) {
            return true;
        }
        used == own || used != "dialects" && layer_of(used) <= layer_of(own)
    };
    let mut found: Vec<_> = imports(module, &code).into_iter().filter(|path| !is_allowed(path)).collect();
    let is_outside = |path: &String| OUTSIDE_WORLD.iter().any(|outside| path.starts_with(outside));
    found.extend(paths_from(&code, "std").into_iter().filter(is_outside));
    found
}

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] }).collect()
}

#[test]
fn imports_run_one_way() {
    let root = repository().join("crate-core/src");
    let mut found = Vec::new();
    let mut checked = 0;
    for file in source_files(&root).into_iter().filter(|file| file.extension().is_some_and(|it| it == "rs")) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let module: Vec<_> = path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        if ["bin", "lib"].contains(&module[0]) || module.contains(&"tests") {
            continue;
        }
        checked += 1;
        layer_of(module[0]);
        let source = std::fs::read_to_string(&file).unwrap();
        found.extend(violations(&module, &source).iter().map(|used| format!("{} uses {used}", path.display())));
    }
    assert!(checked > 100, "only {checked} files were found");
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_way_to_write_a_wrong_import_is_found() {
    let source =
        "use crate::{ir::{Op, Type}, timeline::Gap as Hole,\n};\nuse super::super::api::page;\nuse super::Step;
        // crate::api in a comment
        use std::{fmt, fs::File};\nfn f(x: crate::ir::Op) { $crate::dialects::arith::add() }";
    let found = violations(&["rewrite", "greedy"], source);
    assert_eq!(found, ["timeline::Gap", "dialects::arith::add", "api::page", "std::fs::File"]);
    assert_eq!(violations(&["timeline"], "use crate::dialects::func;"), ["dialects::func"]);
    let source = "use crate::dialects::{DIALECTS, func::FUNC};";
    assert_eq!(violations(&["registry"], source), ["dialects::func::FUNC"]);
}
