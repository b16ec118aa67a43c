//! The tests that are files of IR. Each case is a test of its own, named by its file and line, so
//! `cargo test --test cases cases/arith` runs those of one folder.
//!
//! `CREASE_RECORD=PATH` first writes anew what is recorded for the files whose path starts with `tests/PATH`.

mod answers;
#[path = "../engine/case_files.rs"]
mod case_files;
#[path = "../../crate-core/src/bin/crease/main.rs"]
#[expect(dead_code, reason = "the tests call `execute` in place of `main`")]
mod cli;
mod compiler;
mod defects;
mod harness;
mod latent;
mod models;
mod opt;
mod process;
mod relaxations;
mod releases;
mod run;
#[path = "../engine/support.rs"]
#[expect(dead_code, reason = "the engine's tests use the rest")]
mod support;
mod translate;
mod trunk;
mod user_rules;

use std::process::ExitCode;

use libtest_mimic::Arguments;

fn main() -> ExitCode {
    // A recorded command names its input by a path that is the same on every machine.
    std::env::set_current_dir(support::repository()).unwrap();
    let arguments = Arguments::from_args();
    let sets = [
        opt::tests,
        relaxations::tests,
        releases::tests,
        run::tests,
        models::tests,
        translate::tests,
        latent::tests,
        user_rules::tests,
        defects::tests,
        trunk::tests,
        compiler::tests,
        process::tests,
    ];
    let mut tests = Vec::new();
    for set in sets {
        let found = set();
        assert!(!found.is_empty(), "a set of cases has lost its files");
        tests.extend(found);
    }
    if let Some(prefix) = harness::prefix_to_record()
        && !tests.iter().any(|test| test.name().starts_with(&prefix))
    {
        eprintln!("error: no case is in {prefix}");
        return ExitCode::FAILURE;
    }
    libtest_mimic::run(&arguments, tests).exit_code()
}
