//! A folder of dumps, as `--mlir-print-ir-tree-dir` writes it.

use std::io;
use std::path::Path;

use crease_core::api::{self, page};

/// The `.mlir` files in and below the folder, as one log. Links are not followed.
pub fn read(folder: &Path) -> io::Result<String> {
    let (mut files, mut pending, mut size) = (Vec::new(), vec![folder.to_path_buf()], 0);
    while let Some(folder) = pending.pop() {
        for entry in std::fs::read_dir(folder)? {
            let entry = entry?;
            let (path, metadata) = (entry.path(), entry.metadata()?);
            if metadata.is_dir() {
                pending.push(path);
            } else if metadata.is_file() && path.extension().is_some_and(|extension| extension == "mlir") {
                size += metadata.len();
                if size > api::INPUT_LIMIT as u64 {
                    return Err(crate::too_large());
                }
                files.push((path.to_string_lossy().into(), api::decode(&std::fs::read(&path)?).into_owned()));
            }
        }
    }
    if files.is_empty() { Err(io::Error::other("the folder has no .mlir file")) } else { Ok(page::joined(files)) }
}
