//! Reading what the command line names: a file, several of them, or a folder of dumps.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crease_core::api::files::{self, File, Order};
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

/// Files and folders as one text, in the order given. A single file stays as it is.
pub fn all(names: &[String], stdin: &mut dyn Read) -> Result<Vec<u8>, Failure> {
    if let [name] = names
        && !Path::new(name).is_dir()
    {
        return one(name, stdin);
    }
    let mut found = Vec::new();
    for name in names {
        let path = Path::new(name);
        if path.is_dir() {
            found.extend(read_folder(path).map_err(|error| cannot_read(name, &error))?);
        } else {
            found.push(decoded(shown_name(name), &one(name, stdin)?));
        }
        let size: usize = found.iter().map(|file| file.text.len()).sum();
        if size > api::INPUT_LIMIT {
            return Err(cannot_read(name, &too_large()));
        }
    }
    Ok(files::joined(found).into_bytes())
}

/// The `.mlir` files in and below a folder, in the order of their names. Links are not followed.
fn read_folder(folder: &Path) -> io::Result<Vec<File>> {
    let mut found = Vec::new();
    let mut size = 0;
    let mut pending = vec![folder.to_path_buf()];
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let path = entry.path();
            let metadata = entry.metadata()?;
            if metadata.is_dir() {
                pending.push(path);
            } else if metadata.is_file() && path.extension().is_some_and(|extension| extension == "mlir") {
                size += metadata.len();
                if size > api::INPUT_LIMIT as u64 {
                    return Err(too_large());
                }
                found.push(decoded(&path.to_string_lossy(), &read_file(&path)?));
            }
        }
    }
    if found.is_empty() {
        return Err(io::Error::other("the folder has no .mlir file"));
    }
    match files::put_in_order(&mut found) {
        Order::ByName => Ok(found),
        Order::AsGiven => Err(io::Error::other(
            "the names of its files do not tell their order; name them in order, as in 'crease explain FIRST SECOND'",
        )),
    }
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

fn decoded(path: &str, bytes: &[u8]) -> File {
    File { path: path.into(), text: api::decode(bytes).into_owned() }
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", api::INPUT_LIMIT >> 20))
}

fn cannot_read(file: &str, error: &io::Error) -> Failure {
    Failure::invalid(format!("cannot read {}: {error}", shown_name(file)))
}
