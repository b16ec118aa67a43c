//! The files that the command line names, by themselves or by their folders.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use crease_core::api::files::{self, File, Order};
use crease_core::api::{self, INPUT_LIMIT};

use super::args::{Invocation, Verb};
use super::inputs::{self, STDIN};
use super::outcome::Failure;

/// It has at least one entry.
pub struct Listing {
    groups: Vec<Group>,
}

/// What one word of the command line names.
struct Group {
    folder: Option<String>,
    entries: Vec<Entry>,
}

pub struct Entry {
    /// As a command would name it.
    pub name: String,
    content: Content,
}

enum Content {
    /// It is read when it is needed, so that only one file of many is held at a time.
    OnDisk(PathBuf),
    /// A pipe can be read only once.
    Read(Vec<u8>),
    /// With the message.
    Unreadable(String),
}

impl Entry {
    fn named(name: &str, stdin: &mut dyn Read) -> Entry {
        let content = if name != STDIN && Path::new(name).is_file() {
            Content::OnDisk(name.into())
        } else {
            inputs::one(name, stdin).map_or_else(|failure| Content::Unreadable(failure.message), Content::Read)
        };
        Entry { name: name.into(), content }
    }

    fn unreadable(path: &Path, why: &str) -> Entry {
        let name = path.to_string_lossy().into_owned();
        Entry { content: Content::Unreadable(format!("cannot read {name}: {why}")), name }
    }

    pub fn shown_name(&self) -> &str {
        inputs::shown_name(&self.name)
    }

    pub fn text(&self) -> Result<String, Failure> {
        match &self.content {
            Content::OnDisk(path) => Ok(decoded(inputs::file(path)?)),
            Content::Read(bytes) => Ok(api::decode(bytes).into_owned()),
            Content::Unreadable(message) => Err(Failure::invalid(message.clone())),
        }
    }

    fn into_text(self) -> Result<String, Failure> {
        if let Content::Read(bytes) = self.content { Ok(decoded(bytes)) } else { self.text() }
    }
}

/// A text may be very long, so it is not copied unless it has to be.
fn decoded(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => text,
        Ok(text) => api::decode(text.as_bytes()).into_owned(),
        Err(error) => api::decode(error.as_bytes()).into_owned(),
    }
}

impl Listing {
    pub fn of(invocation: &Invocation, stdin: &mut dyn Read) -> Listing {
        let takes_folders = matches!(invocation.verb, Verb::Explain | Verb::Check | Verb::Run);
        let mut groups = Vec::new();
        let mut is_stdin_taken = false;
        for name in &invocation.files {
            let path = Path::new(name);
            groups.push(if name == STDIN && std::mem::replace(&mut is_stdin_taken, true) {
                Group { folder: None, entries: vec![Entry::unreadable(path, "standard input is named twice")] }
            } else if takes_folders && name != STDIN && path.is_dir() {
                Group { folder: Some(name.clone()), entries: in_folder(path) }
            } else {
                Group { folder: None, entries: vec![Entry::named(name, stdin)] }
            });
        }
        Listing { groups }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.groups.iter().flat_map(|group| &group.entries)
    }

    pub fn has_folder(&self) -> bool {
        self.groups.iter().any(|group| group.folder.is_some())
    }

    pub fn is_one_file(&self) -> bool {
        self.groups.len() == 1 && !self.has_folder()
    }

    /// Has all files ordered by their names, as if they were those of one folder.
    pub fn pool(&mut self) {
        let entries = self.groups.drain(..).flat_map(|group| group.entries).collect();
        self.groups.push(Group { folder: Some("the files".into()), entries });
    }

    /// All files as one text, in the order given. A single file stays as it is.
    pub fn into_text(mut self) -> Result<String, Failure> {
        if self.is_one_file() {
            return self.groups.remove(0).entries.remove(0).into_text();
        }
        let mut all = Vec::new();
        let mut size = 0;
        for Group { folder, entries } in self.groups {
            let mut found = Vec::new();
            for entry in entries {
                let file = File { path: entry.shown_name().into(), text: entry.into_text()? };
                size += file.text.len();
                if size > INPUT_LIMIT {
                    return Err(inputs::cannot_read(folder.as_ref().unwrap_or(&file.path), &inputs::too_large()));
                }
                found.push(file);
            }
            if let Some(folder) = folder
                && files::put_in_order(&mut found) == Order::AsGiven
            {
                return Err(Failure::invalid(format!(
                    "cannot read {folder}: the names of its files do not tell their order; name them in order, as in \
                     'crease explain --together FIRST SECOND'"
                )));
            }
            all.extend(found);
        }
        Ok(files::joined(all))
    }
}

/// The `.mlir` files in and below a folder, sorted, less the hidden ones. Links to folders are not followed.
fn in_folder(root: &Path) -> Vec<Entry> {
    let mut found = Vec::new();
    let mut pending = vec![root.to_path_buf()];
    while let Some(folder) = pending.pop() {
        let children = match fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(children) => children,
            Err(error) => {
                found.push(Entry::unreadable(&folder, &error.to_string()));
                continue;
            }
        };
        for child in children.iter().filter(|child| !child.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = child.path();
            if child.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(path);
            } else if path.extension().is_some_and(|extension| extension == "mlir") {
                found.push(match path.metadata() {
                    Ok(metadata) if metadata.is_file() => {
                        Entry { name: path.to_string_lossy().into(), content: Content::OnDisk(path) }
                    }
                    // Reading a pipe that nobody writes to would never end.
                    Ok(_) => Entry::unreadable(&path, "it is not a regular file"),
                    Err(error) => Entry::unreadable(&path, &error.to_string()),
                });
            }
        }
    }
    if found.is_empty() {
        found.push(Entry::unreadable(root, "the folder has no .mlir file"));
    }
    found.sort_by(|first, second| first.name.cmp(&second.name));
    found
}
