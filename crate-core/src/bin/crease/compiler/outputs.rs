//! Keeping the compiler from writing to the user's files.
//!
//! A flag that only says where a result goes is dropped. One that also adds a pass, or that a pass needs, stays in the
//! command, and each run gives it a path in the temporary folder.

use std::ffi::{OsStr, OsString};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;

use super::words::{Flag, with_end};

const DROPPED_WITH_VALUE: &[&str] = &[
    "o",
    "output",
    "info-output-file",
    "log-actions-to",
    "mlir-generate-reproducer",
    "mlir-pass-pipeline-crash-reproducer",
    "mlir-print-ir-tree-dir",
    "pass-pipeline-crash-reproducer",
    "profile-actions-to",
    // Two of its formats go to a file in the current folder.
    "remark-format",
    "remarks-output-file",
];

/// These write to the current folder, or belong to a flag that is dropped.
const DROPPED_SWITCHES: &[&str] = &[
    "iree-flow-dump-dispatch-graph",
    "mlir-pass-pipeline-local-reproducer",
    "polly-dump-after",
    "polly-dump-before",
    "save-temps",
];

/// The flags and pass options that write though [`is_named_like_output`] does not hold.
const REDIRECTED: &[&str] = &[
    "amdgpu-module-splitting-print-module-dotcfg",
    "amdgpu-module-splitting-print-partition-summaries",
    "as-secure-log-file",
    "crash-diagnostics-dir",
    "dag-file-location",
    "dot-cfg-dir",
    "dot-cfg-mssa",
    "ir-dump-directory",
    "iree-opt-export-parameters",
    "iree-opt-splat-parameters",
    "iree-parameter-export",
    "iree-parameter-splat",
    "iree-vm-bytecode-source-listing",
    "memprof-dot-file-path-prefix",
    "module-summary-dot-file",
    "parameter-export-path",
    "parameter-splat-path",
    "print-on-crash-path",
    "stack-usage-file",
    "wholeprogramdevirt-write-summary",
];

/// Whether a flag or a pass option names a file to write. The rule also covers tools that Crease has never seen.
fn is_named_like_output(name: &str) -> bool {
    let has = |wanted: &[&str]| name.split('-').any(|part| wanted.contains(&part));
    match name.rsplit('-').next() {
        // `--dump-to-file` would be a switch.
        _ if name.ends_with("-to-file") => false,
        Some("file" | "filename" | "path" | "dir" | "directory" | "folder") => has(&["dump", "output", "out", "save"]),
        // `--cast-output-to` would name a type.
        Some("to") => has(&["dump", "save", "dotgraph"]),
        _ => name.ends_with("-dot-filename-prefix"),
    }
}

pub fn is_redirected(flag: &str) -> bool {
    REDIRECTED.contains(&flag) || is_named_like_output(flag)
}

fn is_output_of_pass(pass: &str, option: &str) -> bool {
    match option {
        "filename" => pass == "snapshot-op-locations",
        "path" | "file" => pass.split('-').any(|part| ["dump", "export", "generate"].contains(&part)),
        _ => is_redirected(option),
    }
}

/// `-oFILE`, which LLVM refuses but a wrapper may take. `-one-shot-bufferize` is no such thing.
fn is_joined_output(word: &OsStr) -> bool {
    let Some(file) = word.as_bytes().strip_prefix(b"-o") else { return false };
    !file.contains(&b'=') && (file.contains(&b'.') || file.contains(&b'/'))
}

pub fn without_dropped(command: Vec<OsString>) -> Vec<OsString> {
    let mut kept = Vec::new();
    let mut words = command.into_iter();
    while let Some(word) = words.next() {
        match Flag::of(&word) {
            Some(flag) if DROPPED_WITH_VALUE.contains(&flag.name) => {
                if flag.value.is_none() {
                    words.next();
                }
            }
            Some(flag) if DROPPED_SWITCHES.contains(&flag.name) => {}
            _ if is_joined_output(&word) => {}
            _ => kept.push(word),
        }
    }
    kept
}

/// Replaces each path that the command would write to by what `elsewhere` gives for it.
pub fn redirect(words: &mut [OsString], elsewhere: &mut dyn FnMut(&OsStr) -> OsString) {
    let mut is_path_next = false;
    for word in words {
        let is_path = std::mem::take(&mut is_path_next);
        match Flag::of(word) {
            Some(Flag { name, value: None }) => is_path_next = is_redirected(name),
            Some(Flag { name, value: Some(value) }) if is_redirected(name) => {
                *word = with_end(word, value, &moved(value, elsewhere));
            }
            Some(Flag { name, value: Some(value) }) => {
                *word = with_end(word, value, &with_options_moved(name, value, elsewhere));
            }
            None if is_path => *word = moved(word, elsewhere),
            // It may be the pipeline of a `--pass-pipeline` before it.
            None if word.as_bytes().contains(&b'{') => *word = with_options_moved("", word, elsewhere),
            None => {}
        }
    }
}

fn moved(value: &OsStr, elsewhere: &mut dyn FnMut(&OsStr) -> OsString) -> OsString {
    // These two stand for the standard streams.
    if value.is_empty() || value == "-" {
        return value.into();
    }
    // IREE's parameter archives are given as `scope=path`.
    let path = value.as_bytes().splitn(2, |&byte| byte == b'=').last().map_or(value, OsStr::from_bytes);
    with_end(value, path, &elsewhere(path))
}

/// `value` is a pipeline, or the options of the pass `flag`.
fn with_options_moved(flag: &str, value: &OsStr, elsewhere: &mut dyn FnMut(&OsStr) -> OsString) -> OsString {
    let text = value.as_bytes();
    let mut result = OsString::new();
    let mut done = 0;
    for path in output_options(flag, text) {
        result.push(OsStr::from_bytes(&text[done..path.start]));
        result.push(moved(OsStr::from_bytes(&text[path.clone()]), elsewhere));
        done = path.end;
    }
    result.push(OsStr::from_bytes(&text[done..]));
    result
}

/// Where the values of the options that name a file to write stand, without their quotes.
fn output_options<'a>(mut pass: &'a str, text: &'a [u8]) -> Vec<Range<usize>> {
    let name_before = |end: usize| {
        let before = text[..end].trim_ascii_end();
        let length = before.iter().rev().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'-').count();
        str::from_utf8(&before[before.len() - length..]).unwrap_or_default()
    };
    let mut found = Vec::new();
    let mut at = 0;
    while at < text.len() {
        if text[at] == b'{' && !name_before(at).is_empty() {
            pass = name_before(at);
        } else if text[at] == b'=' && is_output_of_pass(pass, name_before(at)) {
            let (start, ends): (usize, &[u8]) = match text.get(at + 1) {
                Some(b'"') => (at + 2, b"\""),
                Some(b'\'') => (at + 2, b"'"),
                Some(b'{') => (at + 2, b"}"),
                _ => (at + 1, b" \t\n}"),
            };
            at = start + text[start..].iter().take_while(|byte| !ends.contains(byte)).count();
            found.push(start..at);
        }
        at += 1;
    }
    found
}
