//! Writing a verb's result to standard output or to a file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::outcome::{Failure, Outcome, Status};

/// A verb that fails leaves the file as it was.
pub fn write(outcome: &Outcome, file: Option<&Path>, stdout: &mut dyn Write) -> Result<(), Failure> {
    let written = match file {
        Some(file) if outcome.status == Status::Fine => replace(file, &outcome.output),
        Some(_) => Ok(()),
        None => stdout.write_all(outcome.output.as_bytes()).and_then(|()| stdout.flush()),
    };
    match written {
        Ok(()) => Ok(()),
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(Failure::invalid(format!("cannot write the output: {error}"))),
    }
}

/// A write that fails halfway, as on a full disk, must not cost the file that was there.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let file = match path.canonicalize() {
        Ok(file) if file.is_file() => file,
        _ => return fs::write(path, text),
    };
    // Renaming would replace a read-only file too, so first see that it can be opened for writing.
    let permissions = fs::OpenOptions::new().write(true).open(&file)?.metadata()?.permissions();
    let draft_path = file.with_file_name(format!(".crease-{}", std::process::id()));
    let mut draft = fs::File::create_new(&draft_path)?;
    let replaced = draft
        .set_permissions(permissions)
        .and_then(|()| draft.write_all(text.as_bytes()))
        .and_then(|()| fs::rename(&draft_path, &file));
    if replaced.is_err() {
        let _ = fs::remove_file(&draft_path);
    }
    replaced
}
