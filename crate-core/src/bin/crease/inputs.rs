//! Reading a file or standard input, and the arguments for a function.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crease_core::api::{self, Argument};

use super::args::{GivenArgument, Invocation};
use super::outcome::Failure;

/// The name that stands for standard input.
pub const STDIN: &str = "-";

pub fn shown_name(file: &str) -> &str {
    if file == STDIN { "<stdin>" } else { file }
}

pub fn one(file: &str, stdin: &mut dyn Read) -> Result<Vec<u8>, Failure> {
    let bytes = if Path::new(file) == Path::new(STDIN) { read_to_limit(stdin, 0) } else { read_file(Path::new(file)) };
    bytes.map_err(|error| cannot_read(file, &error))
}

pub fn file(path: &Path) -> Result<Vec<u8>, Failure> {
    read_file(path).map_err(|error| cannot_read(&path.to_string_lossy(), &error))
}

/// The arguments for a function, with the content of their files.
pub fn arguments(invocation: &Invocation, stdin: &mut dyn Read) -> Result<Vec<Argument>, Failure> {
    let mut is_stdin_taken = invocation.files.iter().chain(&invocation.rules_file).any(|file| file == STDIN);
    let mut arguments = Vec::new();
    for given in invocation.arguments() {
        arguments.push(match given {
            GivenArgument::Attribute(text) => text.into(),
            GivenArgument::File(file) => {
                if file == STDIN && std::mem::replace(&mut is_stdin_taken, true) {
                    return Err(Failure::usage("--input and another file cannot both be standard input".into()));
                }
                Argument::File { name: shown_name(file).into(), bytes: one(file, stdin)?.into() }
            }
        });
    }
    Ok(arguments)
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = fs::File::open(path)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len() as usize);
    read_to_limit(&mut file, size)
}

fn read_to_limit(input: &mut dyn Read, likely_size: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(likely_size.min(api::INPUT_LIMIT));
    input.take(api::INPUT_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > api::INPUT_LIMIT { Err(too_large()) } else { Ok(bytes) }
}

pub fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", api::INPUT_LIMIT >> 20))
}

pub fn cannot_read(file: &str, error: &io::Error) -> Failure {
    Failure::invalid(format!("cannot read {}: {error}", shown_name(file)))
}
