//! The defect catalogue is true to its examples, and covers the inputs in tests/defects.

use std::collections::BTreeSet;
use std::fs;

use crease_core::api::page::{DefectEntry, Server};
use crease_core::api::{self, BreakKind, OptOptions, Report, Settings, Verdict};

use crate::support::{ask, fixed, mlir_files, settings};

/// Whether a break or a warning names the defect.
fn names(report: &Report, id: &str) -> bool {
    let mut notes = report.diagnostics.iter().flat_map(|diagnostic| &diagnostic.notes);
    report.breaks.iter().any(|one| one.defect.as_deref() == Some(id))
        || report.diagnostics.iter().any(|diagnostic| diagnostic.code == id)
        || notes.any(|note| note.message.starts_with(&format!("{id}: ")))
}

/// Whether the defect's effect is something other than invalid IR, a crash, or a result that Crease can compute.
fn is_beyond_runs(defect: &DefectEntry) -> bool {
    // The meaning check judges no run that passes the outer bound of a linearize_index.
    defect.id == "affine-invented-bound" || defect.id.starts_with("llvm-") || defect.pipeline.contains("tosa-validate")
}

fn flaw(defect: &DefectEntry) -> Option<String> {
    let explain = |settings: &Settings| api::explain(&defect.example, settings).unwrap();
    let mut guarded = settings(&defect.pipeline);
    guarded.fixes.push(defect.id.clone());
    let (plain, guarded, all_guarded) =
        (explain(&settings(&defect.pipeline)), explain(&guarded), explain(&fixed(&defect.pipeline)));
    let is_gap = ["", "tosa-validate"].contains(&defect.pipeline.as_str());
    let flaw = match () {
        _ if plain.verdict == Verdict::InvalidInput => format!("its example is refused: {:?}", plain.diagnostics),
        _ if !names(&plain, &defect.id) => format!("its example does not show it: {:?}", plain.breaks),
        _ if !is_gap && plain.breaks.is_empty() && !is_beyond_runs(defect) => {
            format!("no break shows its effect: {:?}", plain.meaning)
        }
        _ if is_gap && guarded.verdict != Verdict::InvalidInput => "its guard lets the example through".into(),
        _ if guarded.breaks.iter().any(|one| one.defect.as_ref() == Some(&defect.id)) => {
            "it gets past its guard".into()
        }
        _ if !all_guarded.breaks.is_empty() => format!("its example breaks under fixed: {:?}", all_guarded.breaks),
        _ => return None,
    };
    Some(format!("{}: {flaw}", defect.id))
}

#[test]
fn each_example_shows_its_defect_and_each_guard_stops_it() {
    let defects = ask!(Server::default(), Catalog).defects;
    let ids: BTreeSet<_> = defects.iter().map(|defect| &defect.id).collect();
    assert_eq!(ids.len(), defects.len(), "an id is used twice");
    let flaws: Vec<_> = defects.iter().filter(|defect| defect.id != "invalid-result").filter_map(flaw).collect();
    assert!(flaws.is_empty(), "{}", flaws.join("\n"));
}

/// Each file starts with `// key: value` lines. `kind` says what mlir-opt 22 does with it.
fn flaw_with(text: &str) -> Option<&'static str> {
    let header =
        |key: &str| text.lines().find_map(|line| line.strip_prefix(&format!("// {key}:"))).unwrap_or("").trim();
    let pipeline = ask!(Server::default(), Inspect { source: format!("// RUN: {}", header("pipeline")) })
        .pipeline
        .unwrap_or_default();
    let (plain, guarded) =
        (api::explain(text, &settings(&pipeline)).unwrap(), api::explain(text, &fixed(&pipeline)).unwrap());
    let printed = |settings| api::opt(text, &settings, &OptOptions::default()).unwrap().output;
    let holds = match header("kind") {
        "invalid-after" | "crash" => {
            plain.verdict == Verdict::Broken && plain.breaks.iter().all(|one| one.defect.is_some())
        }
        "miscompile" => plain.breaks.iter().any(|one| one.kind == BreakKind::Meaning && one.defect.is_some()),
        "verifier-gap" => guarded.verdict == Verdict::InvalidInput,
        "misprint" => printed(settings(&pipeline)).contains(header("right").trim_start_matches("prints ")),
        _ => plain.breaks.is_empty() && printed(settings(&pipeline)) == printed(fixed(&pipeline)),
    };
    (!holds)
        .then_some("it does not do what its kind says")
        .or((!guarded.breaks.is_empty()).then_some("it breaks under fixed"))
}

#[test]
fn each_known_input_is_caught_and_guarded() {
    let files = mlir_files("tests/defects");
    let flaw = |path: &std::path::PathBuf| {
        Some(format!("{}: {}", path.display(), flaw_with(&fs::read_to_string(path).unwrap())?))
    };
    let flaws: Vec<_> = files.iter().filter_map(flaw).collect();
    assert!(flaws.is_empty() && !files.is_empty(), "{}", flaws.join("\n"));
}
