//! Several files as one text: a dump folder, two versions, or an input and its log. A comment above each names it, so
//! that a place in the text leads back to its file.

use serde::{Deserialize, Serialize};

const OPENING: &str = "// ==> ";
const CLOSING: &str = " <==";
const HEADER: &str = "// -----// IR Dump After ";

/// Words in a name that put a file before or after another.
const EARLIER: [&str; 10] = ["before", "old", "in", "input", "orig", "original", "pre", "src", "source", "good"];
const LATER: [&str; 11] =
    ["after", "new", "out", "output", "opt", "optimized", "lowered", "post", "tgt", "result", "bad"];

/// Words that stand before the number of a state, as in `v2.mlir`.
const COUNTED: [&str; 9] = ["v", "version", "rev", "step", "stage", "phase", "pass", "dump", "state"];

pub struct File {
    pub path: String,
    pub text: String,
}

/// Where a file's own text starts in the joined one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileStart {
    pub path: String,
    /// Counted from 1.
    pub line: u32,
    /// In UTF-16 code units.
    pub from: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    ByName,
    /// The names do not tell it, so the files stay as they came.
    AsGiven,
}

pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

impl File {
    fn name(&self) -> &str {
        base_name(&self.path)
    }

    pub fn is_log(&self) -> bool {
        let has_messages = || ["Stack dump", "error: "].iter().any(|mark| self.text.contains(mark));
        self.text.contains("IR Dump ")
            || self.text.contains("IR\u{a0}Dump")
            || !self.path.ends_with(".mlir") && has_messages()
    }
}

pub fn holds_rules(path: &str) -> bool {
    path.ends_with(".pdll")
}

/// The file that a line of the joined text names.
pub fn marked_path(line: &str) -> Option<&str> {
    line.trim().strip_prefix(OPENING)?.strip_suffix(CLOSING)
}

/// `--mlir-print-ir-tree-dir` starts a name with how many dumps each op around it has had. IREE puts the number of the
/// phase after a stem that all names share.
fn numbers(name: &str, stem: usize) -> Vec<u64> {
    name[stem..].split(['_', '-', '.']).map_while(|part| part.parse().ok()).collect()
}

/// In lower case.
fn words(name: &str) -> Vec<String> {
    name.split(|c: char| !c.is_ascii_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_ascii_lowercase)
        .collect()
}

/// Below 0 for an earlier file, and above for a later one.
fn rank(name: &str) -> i32 {
    let words = words(name);
    let has_any = |list: &[&str]| i32::from(words.iter().any(|word| list.contains(&&**word)));
    // `input.opt.mlir` comes after `input.mlir`.
    2 * has_any(&LATER) - has_any(&EARLIER)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    numbers: Vec<u64>,
    rank: i32,
}

/// What all names have before their numbers.
fn stem<'a>(names: &[&'a str]) -> &'a str {
    let first = names.first().copied().unwrap_or_default();
    let is_shared =
        |end: &usize| first.is_char_boundary(*end) && names.iter().all(|name| name.starts_with(&first[..*end]));
    let shared = &first[..(0..=first.len()).rfind(is_shared).unwrap_or(0)];
    if first.starts_with(|c: char| c.is_ascii_digit()) {
        ""
    } else {
        shared.trim_end_matches(|c: char| c.is_ascii_digit())
    }
}

pub fn are_numbered(names: &[&str]) -> bool {
    let stem = stem(names).len();
    names.iter().all(|name| !numbers(name, stem).is_empty())
}

/// Whether names say that the files are states of one program. Those of `test1.mlir` and `test2.mlir` give only an order.
pub fn are_named_as_versions(names: &[&str]) -> bool {
    let stem = stem(names);
    let mut keys: Vec<_> =
        names.iter().map(|name| SortKey { numbers: numbers(name, stem.len()), rank: rank(name) }).collect();
    crate::order::sort(&mut keys);
    if !are_numbered(names) {
        let subject = |name: &str| {
            let mut words = words(name);
            words.retain(|word| !EARLIER.contains(&&**word) && !LATER.contains(&&**word));
            words
        };
        let is_ranked = keys.windows(2).all(|pair| pair[0].rank != pair[1].rank);
        return is_ranked && names.iter().all(|name| subject(name) == subject(names[0]));
    }
    let is_of_phases = stem.ends_with('.') && names.iter().all(|name| name[stem.len()..].split('.').count() > 2);
    let counts_states = words(stem).last().is_some_and(|word| COUNTED.contains(&&**word));
    let starts_with_input = keys.first().is_some_and(|key| key.rank < 0) && keys[1..].iter().all(|key| key.rank >= 0);
    keys.windows(2).all(|pair| pair[0].numbers != pair[1].numbers)
        && (is_of_phases || counts_states || starts_with_input)
}

/// Puts the files in the order that their names give, and drops hidden ones.
pub fn put_in_order(files: &mut Vec<File>) -> Order {
    files.retain(|file| !file.name().starts_with('.'));
    let stem = stem(&files.iter().map(File::name).collect::<Vec<_>>()).len();
    let key = |file: &File| SortKey { numbers: numbers(file.name(), stem), rank: rank(file.name()) };
    let mut keys: Vec<_> = files.iter().map(key).collect();
    crate::order::sort(&mut keys);
    let is_numbered = keys.iter().all(|key| !key.numbers.is_empty());
    let is_ranked = keys.windows(2).all(|pair| pair[0].rank != pair[1].rank);
    if is_numbered {
        crate::order::sort_by(files, |first, second| key(first).cmp(&key(second)).then(first.path.cmp(&second.path)));
    } else if is_ranked {
        crate::order::sort_by_key(files, |file| rank(file.name()));
    }
    if is_numbered || is_ranked || files.len() == 2 && input_among(files).is_some() {
        Order::ByName
    } else {
        Order::AsGiven
    }
}

/// One file of IR among logs is what the compiler started from.
fn input_among(files: &[File]) -> Option<usize> {
    let mut plain = (0..files.len()).filter(|&index| !files[index].is_log());
    let first = plain.next();
    if plain.next().is_none() { first } else { None }
}

/// Any other file of IR gets a header with its name, and so is a step.
pub fn joined(mut files: Vec<File>) -> String {
    let input = input_among(&files);
    if let Some(input) = input {
        files[..=input].rotate_right(1);
    }
    let mut text = String::new();
    for file in files {
        if input.is_none() && !file.is_log() {
            text += &format!("{HEADER}{} //----- //\n", file.name().replace(char::is_control, " "));
        }
        text += &format!("{OPENING}{}{CLOSING}\n", file.path.replace(char::is_control, " "));
        text += file.text.trim_end();
        text += "\n\n";
    }
    text
}

/// Empty unless the text was joined.
pub fn starts(text: &str) -> Vec<FileStart> {
    if !text.lines().take(2).any(|line| marked_path(line).is_some()) {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut from = 0;
    for (next_line, line) in (2..).zip(text.split_inclusive('\n')) {
        from += if line.is_ascii() { line.len() } else { line.encode_utf16().count() } as u32;
        found.extend(marked_path(line).map(|path| FileStart { path: path.into(), line: next_line, from }));
    }
    found
}

/// The file that a line of the joined text lies in. The two lines that introduce a file count as its first.
pub fn locate(starts: &[FileStart], line: u32) -> Option<(&FileStart, u32)> {
    let start = starts[..starts.partition_point(|start| start.line <= line + 2)].last()?;
    Some((start, line.saturating_sub(start.line) + 1))
}

/// For two joined files of IR, the text that has them the other way round.
pub fn swapped(text: &str) -> Option<String> {
    let mut files = text.strip_prefix(HEADER)?.split(HEADER);
    let first = files.next()?;
    let second = files.next()?;
    files.next().is_none().then(|| format!("{HEADER}{}\n\n{HEADER}{}\n\n", second.trim_end(), first.trim_end()))
}

/// Such as `line 7`, or `line 2 of b.mlir`.
pub fn line_name(starts: &[FileStart], line: u32) -> String {
    match locate(starts, line) {
        Some((start, line)) => format!("line {line} of {}", base_name(&start.path)),
        None => format!("line {line}"),
    }
}
