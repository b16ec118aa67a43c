//! The record of which defects LLVM trunk still has. `./x record trunk` writes it anew, with `iree-opt` from `PATH`.

mod compiler;
mod finding;
mod judge;

use std::collections::BTreeMap;
use std::fs;

use crease_core::api::page::{DefectEntry, Server};
use libtest_mimic::Trial;

use self::compiler::Trunk;
use crate::harness::{Checked, ensure, prefix_to_record, test};
use crate::support::ask;

const NAME: &str = "tests/trunk";
const RECORD: &str = "crate-core/src/defects_on_trunk.txt";
/// Each run of the compiler is kept here, in a file for each defect.
const TRANSCRIPTS: &str = "target/trunk";

pub fn tests() -> Vec<Trial> {
    let check = || {
        let defects = ask!(Server::default(), Catalog).defects;
        if prefix_to_record().is_some_and(|prefix| prefix == NAME) { record(&defects) } else { is_complete(&defects) }
    };
    vec![test(NAME.into(), check)]
}

fn is_complete(defects: &[DefectEntry]) -> Checked {
    for defect in defects {
        ensure!(!defect.trunk.compiler.is_empty(), "{RECORD} lacks {}: run ./x record trunk", defect.id);
    }
    let text = fs::read_to_string(RECORD)?;
    let entries = text.split("\n\n").skip(1).flat_map(|paragraph| paragraph.lines().skip(1)).count();
    ensure!(entries == defects.len(), "{RECORD} has entries that are of no defect: run ./x record trunk");
    Ok(())
}

fn record(defects: &[DefectEntry]) -> Checked {
    let mut trunk = Trunk::find()?;
    let mut ids_by_finding = BTreeMap::<_, String>::new();
    fs::create_dir_all(TRANSCRIPTS)?;
    for defect in defects {
        let finding = judge::judge(&mut trunk, defect)?;
        let transcript = std::mem::take(&mut trunk.transcript);
        fs::write(format!("{TRANSCRIPTS}/{}.txt", defect.id), format!("{finding}\n{transcript}"))?;
        *ids_by_finding.entry(finding).or_default() += &format!("{}\n", defect.id);
    }
    let mut text = format!("Written by ./x record trunk, with\n{}\n", trunk.version);
    for (finding, ids) in ids_by_finding {
        text += &format!("\n{finding}\n{ids}");
    }
    Ok(fs::write(RECORD, text)?)
}
