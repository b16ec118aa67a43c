//! Holds `crease translate` to the .ll files in tests/translate.
//!
//! They are recorded from Crease itself. `./x compare-llvm tests/translate` holds them to mlir-translate-22.

use std::fs;
use std::path::Path;

use libtest_mimic::Trial;

use crate::harness::{Checked, crease, ensure, is_to_be_recorded, name_of, same_text, test};
use crate::support::mlir_files;

pub fn tests() -> Vec<Trial> {
    mlir_files("tests/translate").into_iter().map(|path| test(name_of(&path), move || is_as_recorded(&path))).collect()
}

fn is_as_recorded(path: &Path) -> Checked {
    let ran = crease(&["translate"], &fs::read_to_string(path)?)?;
    ensure!(ran.status == Some(0) && ran.stderr.is_empty(), "it ended with {:?}\n{}", ran.status, ran.stderr);
    let recorded = path.with_extension("ll");
    if is_to_be_recorded(path) {
        fs::write(&recorded, &ran.stdout)?;
    }
    same_text(&fs::read_to_string(recorded)?, &ran.stdout, "")
}
