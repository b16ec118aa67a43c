//! Each defect of the catalogue shows in its example, and Crease catches each input in tests/defects.
//!
//! Such an input starts with `// key: value` lines. `pipeline` has mlir-opt's flags, and `kind` says what mlir-opt 22
//! does with it.

use std::collections::BTreeSet;
use std::fs;

use crease_core::api::page::{DefectEntry, Server};
use crease_core::api::{self, BreakKind, OptOptions, Report, Settings, Verdict};
use libtest_mimic::{Failed, Trial};

use crate::harness::{Checked, crease, ensure, name_of, pipeline_of, test};
use crate::support::{ask, fixed, mlir_files, settings};

/// The defect that stands for all which have no entry of their own. It has no example.
const CATCH_ALL: &str = "invalid-result";

pub fn tests() -> Vec<Trial> {
    let mut tests = Vec::new();
    for path in mlir_files("tests/defects") {
        tests.push(test(name_of(&path), move || is_caught_and_guarded(&fs::read_to_string(path)?)));
    }
    assert!(!tests.is_empty(), "tests/defects has lost its files");

    let mut ids = BTreeSet::new();
    for defect in ask!(Server::default(), Catalog).defects {
        assert!(ids.insert(defect.id.clone()), "two defects have the id {}", defect.id);
        if defect.id != CATCH_ALL {
            tests.push(test(format!("catalogue/defects/{}", defect.id), move || shows_and_is_guarded(&defect)));
        }
    }
    tests
}

/// Some examples all but never end, and a debug build takes long to burn the whole budget on them.
pub fn explained(defect: &DefectEntry, mut settings: Settings) -> Result<Report, Failed> {
    settings.fuel = Some(4_000_000);
    Ok(api::explain(&defect.example, &settings)?)
}

fn shows_and_is_guarded(defect: &DefectEntry) -> Checked {
    let plain = explained(defect, settings(&defect.pipeline))?;
    ensure!(plain.verdict != Verdict::InvalidInput, "its example is refused: {:?}", plain.diagnostics);
    ensure!(names(&plain, &defect.id), "its example does not show it: {:?}", plain.breaks);

    let guarded = explained(defect, with_guard(defect))?;
    if is_gap(defect) {
        ensure!(guarded.verdict == Verdict::InvalidInput, "its guard lets the example through");
    } else {
        let shows = !plain.breaks.is_empty() || changes_llvm_ir(defect)? || has_unjudged_input(defect);
        ensure!(shows, "nothing shows its effect: {:?}", plain.meaning);
    }
    ensure!(!breaks_by(&guarded, &defect.id), "it gets past its guard");

    let all_guarded = explained(defect, fixed(&defect.pipeline))?;
    ensure!(all_guarded.breaks.is_empty(), "its example breaks under fixed: {:?}", all_guarded.breaks);
    Ok(())
}

pub fn with_guard(defect: &DefectEntry) -> Settings {
    let mut settings = settings(&defect.pipeline);
    settings.fixes.push(defect.id.clone());
    settings
}

/// Whether the defect is a missing check. Then its pipeline only checks, and rewrites nothing.
pub fn is_gap(defect: &DefectEntry) -> bool {
    matches!(defect.pipeline.as_str(), "" | "tosa-validate")
}

fn breaks_by(report: &Report, id: &str) -> bool {
    report.breaks.iter().any(|one| one.defect.as_deref() == Some(id))
}

/// Whether a break or a warning names the defect.
pub fn names(report: &Report, id: &str) -> bool {
    let mut notes = report.diagnostics.iter().flat_map(|diagnostic| &diagnostic.notes);
    breaks_by(report, id)
        || report.diagnostics.iter().any(|diagnostic| diagnostic.code == id)
        || notes.any(|note| note.message.starts_with(&format!("{id}: ")))
}

/// Whether the passes change what the example translates to, and do not under the guard.
///
/// Crease cannot run the llvm dialect. But translation folds constants by itself, as LLVM's IRBuilder does, so a
/// correct fold of constants leaves the LLVM IR as it was.
fn changes_llvm_ir(defect: &DefectEntry) -> Result<bool, Failed> {
    let Some(before) = llvm_ir(&defect.example)? else { return Ok(false) };
    let plain = llvm_ir(&printed(&defect.example, &settings(&defect.pipeline))?)?;
    let guarded = llvm_ir(&printed(&defect.example, &with_guard(defect))?)?;
    Ok(plain.is_some_and(|plain| plain != before) && guarded == Some(before))
}

fn llvm_ir(source: &str) -> Result<Option<String>, Failed> {
    let ran = crease(&["translate"], source)?;
    Ok(if ran.status == Some(0) { Some(ran.stdout) } else { None })
}

/// Whether a file of the kind `unjudged` spells out the wrong IR that the defect leaves. Its own test holds it to that.
fn has_unjudged_input(defect: &DefectEntry) -> bool {
    let mut texts = mlir_files("tests/defects").into_iter().map(|path| fs::read_to_string(path).unwrap());
    texts.any(|text| header(&text, "kind") == "unjudged" && header(&text, "defect") == defect.id)
}

pub fn printed(source: &str, settings: &Settings) -> Result<String, Failed> {
    Ok(api::opt(source, settings, &OptOptions::default())?.output)
}

/// Empty if the text has no such line.
fn header<'a>(text: &'a str, key: &str) -> &'a str {
    let marker = format!("// {key}:");
    text.lines().find_map(|line| line.strip_prefix(&marker)).unwrap_or_default().trim()
}

fn is_caught_and_guarded(text: &str) -> Checked {
    let pipeline = pipeline_of(header(text, "pipeline"));
    let unguarded = settings(&pipeline);
    let all_guards = fixed(&pipeline);
    let plain = api::explain(text, &unguarded)?;
    let guarded = api::explain(text, &all_guards)?;
    let kind = header(text, "kind");
    let holds = match kind {
        "invalid-after" | "crash" => {
            plain.verdict == Verdict::Broken && plain.breaks.iter().all(|one| one.defect.is_some())
        }
        "miscompile" => plain.breaks.iter().any(|one| one.kind == BreakKind::Meaning && one.defect.is_some()),
        // A miscompile that shows only in runs which the meaning check does not judge.
        "unjudged" => {
            let wrong = header(text, "wrong");
            plain.breaks.is_empty()
                && names(&plain, header(text, "defect"))
                && printed(text, &unguarded)?.contains(wrong)
                && !printed(text, &all_guards)?.contains(wrong)
        }
        "verifier-gap" => guarded.verdict == Verdict::InvalidInput,
        "misprint" => printed(text, &unguarded)?.contains(header(text, "right").trim_start_matches("prints ")),
        "sound" => plain.breaks.is_empty() && printed(text, &unguarded)? == printed(text, &all_guards)?,
        _ => return Err(format!("'{kind}' is not a kind").into()),
    };
    ensure!(holds, "it does not do what the kind '{kind}' says: {:?}", plain.breaks);
    ensure!(guarded.breaks.is_empty(), "it breaks under fixed: {:?}", guarded.breaks);
    Ok(())
}
