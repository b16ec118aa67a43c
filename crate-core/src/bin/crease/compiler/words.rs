//! The words of a command, as LLVM's tools read them.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use super::super::inputs;
use super::super::outcome::Failure;

/// How deep response files may name each other.
const MOST_NESTING: usize = 8;

/// `-name`, `--name` or `--name=value`.
pub struct Flag<'a> {
    pub name: &'a str,
    pub value: Option<&'a OsStr>,
}

impl Flag<'_> {
    pub fn of(word: &OsStr) -> Option<Flag<'_>> {
        let rest = word.as_bytes().strip_prefix(b"-")?;
        let mut parts = rest.strip_prefix(b"-").unwrap_or(rest).splitn(2, |&byte| byte == b'=');
        let name = str::from_utf8(parts.next()?).ok()?;
        let value = parts.next().map(OsStr::from_bytes);
        if name.is_empty() { None } else { Some(Flag { name, value }) }
    }
}

/// `word` with something else in place of `end`, which it ends with.
pub fn with_end(word: &OsStr, end: &OsStr, new_end: &OsStr) -> OsString {
    OsString::from_vec([&word.as_bytes()[..word.len() - end.len()], new_end.as_bytes()].concat())
}

/// Puts the words of each `@FILE` in its place, since the input, the passes and `-o` may be among them.
pub fn with_response_files(command: Vec<OsString>) -> Result<Vec<OsString>, Failure> {
    let mut words = Vec::new();
    expand(command, 0, &mut words)?;
    Ok(words)
}

fn expand(given: Vec<OsString>, depth: usize, words: &mut Vec<OsString>) -> Result<(), Failure> {
    for word in given {
        // As in LLVM, a word such as `@main` that names no file is an ordinary one.
        let file = word.as_bytes().strip_prefix(b"@").map(|name| Path::new(OsStr::from_bytes(name)));
        let Some(file) = file.filter(|file| file.exists()) else {
            words.push(word);
            continue;
        };
        let refusal = |why| Failure::usage(format!("the response file {} {why}", file.display()));
        if depth == MOST_NESTING {
            return Err(refusal("includes itself, or is nested too deeply"));
        }
        let inner =
            shlex::bytes::split(&inputs::file(file)?).ok_or_else(|| refusal("has a quote that is not closed"))?;
        // A line that ends in CR LF leaves its CR on the last word.
        let inner = inner.iter().map(|word| word.strip_suffix(b"\r").unwrap_or(word)).filter(|word| !word.is_empty());
        expand(inner.map(|word| OsStr::from_bytes(word).into()).collect(), depth + 1, words)?;
    }
    Ok(())
}

/// `mlir-opt --cse -- in.mlir` would take the flags that are added to it for files. The `--` of a wrapper, as in
/// `bazel run :my-opt -- --cse in.mlir`, has to stay.
pub fn drop_end_of_flags(words: &mut Vec<OsString>) {
    if let [_, .., flag, dashes, last] = &words[..]
        && dashes == "--"
        && Flag::of(flag).is_some()
        && Flag::of(last).is_none()
    {
        words.remove(words.len() - 2);
    }
}
