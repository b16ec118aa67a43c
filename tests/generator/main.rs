//! Searches generated programs for faults of the engine. `cargo test` runs a short search and the
//! cases in tests/runs; `./x generate`, `./x differential` and `./x runner` pass their arguments here.

mod affine;
mod differential;
mod programs;
mod properties;
mod round_trip;
mod runner;
mod search;

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use crease_core::api::Behavior;
use crease_core::api::page::{Request, Response, Server};
use libtest_mimic::{Arguments, Failed, Trial};

use programs::{Generator, chosen_seeds};
use properties::is_valid;

const QUICK_SEEDS: u64 = 200;

fn generator() -> Generator {
    let Response::Catalog(catalog) = Server::default().answer(Request::Catalog, drop) else { panic!("no catalogue") };
    Generator::new(catalog.defects.into_iter().map(|defect| defect.example).collect())
}

fn number(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("'{text}' is not a whole number"))
}

fn quick_search() -> Result<(), Failed> {
    let seeds = chosen_seeds()?.unwrap_or(0..QUICK_SEEDS);
    if search::run(&generator(), seeds, Duration::MAX) { Ok(()) } else { Err("the findings are printed above".into()) }
}

fn recorded_cases() -> Result<Vec<String>, Failed> {
    let mut cases = Vec::new();
    for path in programs::mlir_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases"))? {
        cases.extend(programs::parts(&fs::read_to_string(path)?));
    }
    Ok(cases)
}

/// Only `fixed` makes the checks that MLIR lacks. One that asks a rare op for a key that it does not declare panics here.
fn fixed_refuses_few_recorded_cases() -> Result<(), Failed> {
    let valid: Vec<_> = recorded_cases()?.into_iter().filter(|case| is_valid(case, Behavior::Mlir22)).collect();
    let refused = valid.iter().filter(|case| !is_valid(case, Behavior::Fixed)).count();
    assert!((1..valid.len() / 10).contains(&refused), "{refused} of {} were refused", valid.len());
    Ok(())
}

/// The quick search meets too few maps to reach every branch of their printer.
fn recorded_maps_read_back() -> Result<(), Failed> {
    let is_wanted = |case: &String| case.contains("affine_") && is_valid(case, Behavior::Mlir22);
    let valid: String = recorded_cases()?.into_iter().filter(is_wanted).collect();
    assert!(!affine::literals(&valid).is_empty());
    round_trip::check_affine(&valid, Behavior::Mlir22).map_err(|it| format!("{}\n{}", it.kind, it.detail).into())
}

fn tests() -> Vec<Trial> {
    let mut tests = vec![
        Trial::test("generated_programs_have_the_properties", quick_search),
        Trial::test("recorded_maps_read_back", recorded_maps_read_back),
        Trial::test("fixed_refuses_few_recorded_cases", fixed_refuses_few_recorded_cases),
    ];
    tests.extend(runner::tests());
    tests
}

/// Whether all was well.
fn run(arguments: &[&str]) -> Result<bool, String> {
    Ok(match arguments {
        ["generate", seconds, seed] => {
            search::run(&generator(), number(seed)?..u64::MAX, Duration::from_secs(number(seconds)?))
        }
        ["differential"] => differential::generated(&generator(), chosen_seeds()?.unwrap_or(0..4000))?,
        ["differential", folder] => differential::folder(folder)?,
        ["runner"] => runner::generated(&generator(), chosen_seeds()?.unwrap_or(0..1000)),
        ["runner", file] => runner::file(file)?,
        ["record"] => {
            runner::record()?;
            !libtest_mimic::run(&Arguments::default(), runner::tests()).has_failed()
        }
        _ => !libtest_mimic::run(&Arguments::from_args(), tests()).has_failed(),
    })
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(is_well) => ExitCode::from(u8::from(!is_well)),
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::from(2)
        }
    }
}
