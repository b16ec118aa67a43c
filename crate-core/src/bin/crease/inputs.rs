//! Reading what the command line names: a file, several of them, or a folder of dumps.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crease_core::api;
use crease_core::api::files::{self, File, Order};

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MiB", api::INPUT_LIMIT >> 20))
}

pub fn shown_name(file: &str) -> &str {
    if file == "-" { "<stdin>" } else { file }
}

fn bytes(file: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(fs::File::open(file)?) };
    let mut bytes = Vec::with_capacity(fs::metadata(file).map_or(0, |file| file.len() as usize).min(api::INPUT_LIMIT));
    input.take(api::INPUT_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > api::INPUT_LIMIT { Err(too_large()) } else { Ok(bytes) }
}

fn text(file: &Path) -> io::Result<String> {
    Ok(api::decode(&bytes(file)?).into_owned())
}

fn cannot_read(file: &str, error: &io::Error) -> String {
    format!("cannot read {}: {error}", shown_name(file))
}

pub fn one(file: &str) -> Result<Vec<u8>, String> {
    bytes(Path::new(file)).map_err(|error| cannot_read(file, &error))
}

/// The `.mlir` files in and below a folder, in the order of their names. Links are not followed.
fn folder(folder: &Path) -> io::Result<Vec<File>> {
    let (mut found, mut pending, mut size) = (Vec::new(), vec![folder.to_path_buf()], 0);
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (path, metadata) = (entry.path(), entry.metadata()?);
            if metadata.is_dir() {
                pending.push(path);
            } else if metadata.is_file() && path.extension().is_some_and(|extension| extension == "mlir") {
                size += metadata.len();
                if size > api::INPUT_LIMIT as u64 {
                    return Err(too_large());
                }
                found.push(File { path: path.to_string_lossy().into(), text: text(&path)? });
            }
        }
    }
    match files::put_in_order(&mut found) {
        _ if found.is_empty() => Err(io::Error::other("the folder has no .mlir file")),
        Order::ByName => Ok(found),
        Order::AsGiven => Err(io::Error::other(
            "the names of its files do not tell their order; name them in order, as in 'crease explain FIRST SECOND'",
        )),
    }
}

/// Files and folders as one text, in the order given. A single file stays as it is.
pub fn all(names: &[String]) -> Result<Vec<u8>, String> {
    if let [name] = names
        && !Path::new(name).is_dir()
    {
        return one(name);
    }
    let mut found = Vec::new();
    for name in names {
        let path = Path::new(name);
        let file = |text| vec![File { path: shown_name(name).into(), text }];
        let read = if path.is_dir() { folder(path) } else { text(path).map(file) };
        found.extend(read.map_err(|error| cannot_read(name, &error))?);
        if found.iter().map(|file| file.text.len()).sum::<usize>() > api::INPUT_LIMIT {
            return Err(cannot_read(name, &too_large()));
        }
    }
    Ok(files::joined(found).into_bytes())
}
