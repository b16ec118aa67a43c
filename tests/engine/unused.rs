//! The compiler finds no dead code among a crate's public items, and most of the engine is public for the dialects' sake.

use std::collections::HashMap;

use crate::support::{repository, source_files};

const ITEMS: &[&str] = &["fn", "const", "static", "struct", "enum", "trait", "type"];

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The names of the public items that stand nowhere else, except in comments and re-exports.
fn unused_names(code: &str) -> Vec<&str> {
    let lines = code.lines().map(str::trim).filter(|line| !line.starts_with("//") && !line.starts_with("pub use "));
    let mut counts = HashMap::<&str, usize>::new();
    let mut declared = Vec::new();
    for line in lines {
        words(line).for_each(|word| *counts.entry(word).or_default() += 1);
        if let Some(item) = line.strip_prefix("pub ")
            && words(item).next().is_some_and(|word| ITEMS.contains(&word))
        {
            declared.extend(words(item).find(|word| !ITEMS.contains(word)));
        }
    }
    declared.into_iter().filter(|name| counts[name] == 1).collect()
}

#[test]
fn each_public_item_is_named_somewhere() {
    let files = ["crate-core", "crate-web"].into_iter().flat_map(|folder| source_files(&repository().join(folder)));
    let code: String = files.map(|file| std::fs::read_to_string(file).unwrap()).collect();
    assert_eq!(unused_names(&code), [""; 0]);
}

#[test]
fn an_item_that_is_only_declared_is_found() {
    let code = "pub const fn idle() { busy() }\n/// idle\npub fn busy() {}\npub use a::idle;\npub field: u32,";
    assert_eq!(unused_names(code), ["idle"]);
}
