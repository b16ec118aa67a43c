//! Holds Crease to what other releases of MLIR print for the cases in tests/releases.
//!
//! A case names its compilers in a `// TOOLS:` line. The .expected file beside it has the case as each of them prints
//! it, in custom and in generic syntax. Crease must read both as the same IR as the text after `// IN MLIR 22:`, or as
//! the case itself if there is none. Each `// UNCHECKED:` line has words of a warning about what MLIR 22 lacks.
//!
//! The file also has what Crease prints of the custom text, where that is not the compiler's text. Recording fails
//! unless the compiler reads that as the same IR.

use std::fs;
use std::path::Path;

use crease_engine::define::Releases;
use crease_engine::ir::Ir;
use crease_engine::problem::Span;
use crease_engine::syntax::{self, Module, ParseOptions, PrintOptions};
use libtest_mimic::{Failed, Trial};

use crate::case_files::{Case, DIVIDER, cases_in};
use crate::harness::{Checked, crease, ensure, is_to_be_recorded, name_of, same_text, test};
use crate::support::{mlir_files, run};

const TWIN: &str = "// IN MLIR 22:\n";
const HEADING: &str = "// == ";

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Custom,
    Generic,
}

impl Syntax {
    const BOTH: [Syntax; 2] = [Syntax::Custom, Syntax::Generic];

    fn name(self) -> &'static str {
        if self == Syntax::Custom { "custom" } else { "generic" }
    }
}

pub fn tests() -> Vec<Trial> {
    crease_core::api::passes();
    mlir_files("tests/releases").iter().flat_map(|path| tests_of(path)).collect()
}

fn tests_of(path: &Path) -> Vec<Trial> {
    let name = name_of(path);
    let cases = cases_in(path);
    let expected_path = path.with_extension("expected");
    if is_to_be_recorded(path) {
        let record =
            |case| record(case).unwrap_or_else(|failed| panic!("{name}:{}: {}", case.line, failed.message().unwrap()));
        fs::write(&expected_path, cases.iter().map(record).collect::<Vec<_>>().join(DIVIDER)).unwrap();
    }
    let expected = fs::read_to_string(&expected_path).unwrap_or_default();
    let recordings: Vec<_> = expected.split(DIVIDER).map(String::from).collect();
    if recordings.len() != cases.len() {
        let message = format!("{} is out of date: record it again", name_of(&expected_path));
        return vec![test(name, || Err(message.into()))];
    }
    let test_of =
        |(case, recording): (Case, String)| test(format!("{name}:{}", case.line), move || holds(&case, &recording));
    cases.into_iter().zip(recordings).map(test_of).collect()
}

fn tools(case: &Case) -> Vec<&str> {
    case.marked("TOOLS").into_iter().flat_map(str::split_whitespace).collect()
}

pub fn release_of(tool: &str) -> Releases {
    match tool.strip_prefix("mlir-opt-") {
        Some(number) => Releases::from_name(&format!("MLIR_{number}")).unwrap(),
        None => Releases::TRUNK,
    }
}

fn printed_by(tool: &str, text: &str, syntax: Syntax) -> Result<String, Failed> {
    let generic = format!("--mlir-print-op-generic={}", syntax == Syntax::Generic);
    let ran = run(tool, &["--allow-unregistered-dialect", &generic], text);
    ensure!(ran.status == Some(0), "{tool} refuses this:\n{text}\n{}", ran.stderr);
    Ok(format!("{}\n", ran.stdout.trim_end()))
}

fn record(case: &Case) -> Result<String, Failed> {
    let own = case.text.split(TWIN).next().unwrap();
    if let Some((_, twin)) = case.text.split_once(TWIN) {
        printed_by("mlir-opt-22", twin, Syntax::Custom)?;
    }
    let mut recording = String::new();
    for tool in tools(case) {
        let custom = printed_by(tool, own, Syntax::Custom)?;
        let module = read(&custom)?;
        for syntax in Syntax::BOTH {
            let theirs = printed_by(tool, own, syntax)?;
            recording += &format!("{HEADING}{tool}, {}\n{theirs}", syntax.name());
            let ours = print(&module, syntax);
            // Text with no sign of its release is printed as MLIR 22 prints it.
            let is_to_go_back = syntax == Syntax::Custom || !module.ir.origin.is_reference();
            if is_to_go_back && without_spaces(&ours) != without_spaces(&theirs) {
                let again = printed_by(tool, &ours, Syntax::Generic)?;
                same_text(&printed_by(tool, &custom, Syntax::Generic)?, &again, &format!("Crease printed:\n{ours}"))?;
                recording += &format!("{HEADING}Crease for {tool}, {}\n{ours}", syntax.name());
            }
        }
    }
    Ok(recording)
}

fn holds(case: &Case, recording: &str) -> Checked {
    let section = |heading: String| {
        let start = format!("{heading}\n");
        recording.split(HEADING).find_map(|section| section.strip_prefix(&start))
    };
    let twin = read(case.text.rsplit(TWIN).next().unwrap())?;
    ensure!(!tools(case).is_empty(), "the case has no TOOLS line");
    for tool in tools(case) {
        let theirs = |syntax: Syntax| section(format!("{tool}, {}", syntax.name())).ok_or("record this case again");
        let custom = read(theirs(Syntax::Custom)?)?;
        for syntax in Syntax::BOTH {
            let text = theirs(syntax)?;
            is_checked_as_marked(case, text)?;
            let module = read(text)?;
            let origin = &module.ir.origin;
            let seems = origin.releases();
            ensure!(origin.is_reference() || seems.contains(release_of(tool)), "{text}\nseems from {}", seems.name());
            if case.marked("UNCHECKED").is_empty() {
                same_text(&in_22(&twin.ir), &in_22(&module.ir), &format!("as read from:\n{text}"))?;
            }
            if syntax == Syntax::Custom || !custom.ir.origin.is_reference() {
                let expected = section(format!("Crease for {tool}, {}", syntax.name())).unwrap_or(text);
                let ours = print(&custom, syntax);
                if without_spaces(&ours) != without_spaces(expected) {
                    same_text(expected, &ours, "")?;
                }
            }
        }
    }
    Ok(())
}

fn is_checked_as_marked(case: &Case, text: &str) -> Checked {
    let ran = crease(&["check", "--json"], text)?;
    ensure!(ran.status == Some(0), "{text}\n{}{}", ran.stdout, ran.stderr);
    let reasons = case.marked("UNCHECKED");
    let is_all_checked = ran.stdout.contains("\"unchecked_ops\":0") && !ran.stdout.contains("not-in-22");
    ensure!(is_all_checked || !reasons.is_empty(), "{text}\n{}", ran.stdout);
    for reason in reasons {
        ensure!(ran.stdout.contains(reason), "no warning says \"{reason}\":\n{text}\n{}", ran.stdout);
    }
    Ok(())
}

pub fn read(text: &str) -> Result<Module, Failed> {
    let options = ParseOptions { allows_unregistered: true, is_lenient: true, ..ParseOptions::default() };
    syntax::parse(text, Span::new(0, text.len()), options).map_err(|problem| {
        let line = text[..problem.span.unwrap_or_default().start as usize].lines().count();
        format!("line {line}: {}\n{text}", problem.message).into()
    })
}

fn print(module: &Module, syntax: Syntax) -> String {
    let generic = syntax == Syntax::Generic;
    let options = PrintOptions { generic, resources: Some(&module.resources), ..PrintOptions::default() };
    format!("{}\n", syntax::print(&module.ir, module.ir.root, options).trim_end())
}

fn in_22(ir: &Ir) -> String {
    syntax::print(ir, ir.root, PrintOptions { as_reference: true, ..PrintOptions::default() })
}

fn without_spaces(text: &str) -> String {
    text.replace(' ', "")
}
