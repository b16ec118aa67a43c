//! Telling which word of a command is its input. The program may be a wrapper, and its flags may be unknown.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::super::inputs::STDIN;
use super::super::outcome::Failure;
use super::outputs;
use super::words::Flag;

const INTERPRETERS: [&str; 8] = ["bash", "dash", "node", "perl", "python", "ruby", "sh", "zsh"];

/// How likely a word is to be the input. The likeliest is taken.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Likelihood {
    /// After a flag without `=`, whose value it may be.
    FileAfterFlag,
    File,
    IrAfterFlag,
    Ir,
}

/// The index of the input's word, or `None` if the command names no input.
pub fn find(words: &[OsString]) -> Result<Option<usize>, Failure> {
    let rated: Vec<_> = (0..words.len()).map(|index| likelihood(words, index)).collect();
    let Some(best) = rated.iter().flatten().max().copied() else { return Ok(None) };
    let likeliest: Vec<_> = (0..words.len()).filter(|&index| rated[index] == Some(best)).collect();
    if let [first, second, ..] = likeliest[..] {
        return Err(Failure::usage(format!(
            "cannot tell whether the command's input is {} or {}; name one input, and write a flag's file as --flag=FILE",
            words[first].display(),
            words[second].display()
        )));
    }
    Ok(Some(likeliest[0]))
}

fn likelihood(words: &[OsString], index: usize) -> Option<Likelihood> {
    let word = &words[index];
    let previous = &words[index.checked_sub(1)?];
    let open_flag = Flag::of(previous).filter(|flag| flag.value.is_none());
    if Flag::of(word).is_some() || open_flag.as_ref().is_some_and(|flag| takes_a_file(flag.name)) {
        return None;
    }

    let path = Path::new(word);
    let is_named_like_ir = path.extension().is_some_and(|extension| extension == "mlir" || extension == "mlirbc");
    // `env LIBRARY=lib.mlir my-opt` names no input.
    let is_assignment = word.as_bytes().contains(&b'=') && !path.exists();
    if is_stdin(word) || is_pipe(path) || is_named_like_ir && !is_assignment {
        return Some(if open_flag.is_some() { Likelihood::IrAfterFlag } else { Likelihood::Ir });
    }
    if !path.is_file() || is_interpreter(previous) || is_program(path) {
        return None;
    }
    Some(if open_flag.is_some() { Likelihood::FileAfterFlag } else { Likelihood::File })
}

/// Whether the word after this flag is its value, for the flags whose value may be a file.
fn takes_a_file(flag: &str) -> bool {
    let last = flag.rsplit('-').next().unwrap_or(flag);
    let is_named_so = ["file", "filename", "library", "load", "path", "paths", "plugin"].contains(&last);
    // `--split-input-file` is a switch, and the value of a wrapper's `--input-file` is the input.
    is_named_so && !flag.ends_with("input-file") && !flag.ends_with("-to-file") || outputs::is_redirected(flag)
}

pub fn is_stdin(word: &OsStr) -> bool {
    [STDIN, "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"].iter().any(|name| word == *name)
}

/// As the shell makes for `<(…)`. It can be read only once.
pub fn is_pipe(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    path.metadata().is_ok_and(|metadata| metadata.file_type().is_fifo())
}

fn is_interpreter(word: &OsStr) -> bool {
    let name = Path::new(word).file_name().unwrap_or_default().to_string_lossy();
    INTERPRETERS.contains(&name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'))
}

/// Decided by content, since some file systems call every file executable.
fn is_program(path: &Path) -> bool {
    const STARTS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = [0; 4];
    let is_read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    let is_script = path.extension().is_some_and(|extension| extension == "py" || extension == "sh");
    is_script || is_read && STARTS.iter().any(|magic| start.starts_with(magic))
}
