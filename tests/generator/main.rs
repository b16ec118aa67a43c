//! Searches generated programs for faults of the engine. `cargo test` runs a short search and the
//! cases in tests/runs; `./x generate`, `./x prove`, `./x differential` and `./x runner` pass their arguments here.

mod affine;
mod differential;
mod mutants;
mod programs;
mod proofs;
mod properties;
mod round_trip;
mod runner;
mod search;

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use crease_core::api::Behavior;
use crease_core::api::page::{Request, Response, Server};
use libtest_mimic::{Arguments, Failed, Trial};

use programs::{Generator, Program, chosen_seeds};
use properties::is_valid;
use search::Search;

const QUICK_SEEDS: u64 = 200;
const QUICK_PROOF_SEEDS: u64 = 60;
const QUICK_MUTANT_SEEDS: u64 = 30;

fn generator() -> Generator {
    let Response::Catalog(catalog) = Server::default().answer(Request::Catalog, drop) else { panic!("no catalogue") };
    Generator::new(catalog.defects.into_iter().map(|defect| defect.example).collect())
}

fn number(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("'{text}' is not a whole number"))
}

fn search_properties(seeds: Range<u64>, time: Duration) -> bool {
    let generator = generator();
    search::run(&Search { program: &|seed| generator.program(seed), examine: properties::examine }, seeds, time)
}

fn search_proofs(generator: &Generator, seeds: Range<u64>, time: Duration) -> bool {
    search::run(&Search { program: &|seed| generator.integer_program(seed), examine: proofs::examine }, seeds, time)
}

fn search_mutants(seeds: Range<u64>, time: Duration) -> bool {
    let program = |seed| Program { text: programs::kernel(seed), pipeline: "--canonicalize --cse" };
    search::run(&Search { program: &program, examine: mutants::examine }, seeds, time)
}

/// A fifth of the time goes to wrong changes.
fn prove(generator: &Generator, seconds: &str, seed: &str) -> Result<bool, String> {
    let seeds = number(seed)?..u64::MAX;
    let time = Duration::from_secs(number(seconds)?);
    Ok(search_proofs(generator, seeds.clone(), time * 4 / 5) & search_mutants(seeds, time / 5))
}

fn parts_in(folder: &Path) -> std::io::Result<Vec<String>> {
    let mut cases = Vec::new();
    for path in programs::mlir_files(folder)? {
        cases.extend(programs::parts(&fs::read_to_string(path)?));
    }
    Ok(cases)
}

fn quickly(count: u64, search: fn(Range<u64>, Duration) -> bool) -> Result<(), Failed> {
    // A search sets the hook for panics and takes all cores, so only one runs at a time.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    if search(chosen_seeds()?.unwrap_or(0..count), Duration::MAX) {
        Ok(())
    } else {
        Err("the findings are printed above".into())
    }
}

fn recorded_cases() -> Result<Vec<String>, Failed> {
    Ok(parts_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases"))?)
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
        Trial::test("generated_programs_have_the_properties", || quickly(QUICK_SEEDS, search_properties)),
        Trial::test("each_refuted_step_has_its_defect", || {
            quickly(QUICK_PROOF_SEEDS, |seeds, time| search_proofs(&generator(), seeds, time))
        }),
        Trial::test("no_wrong_change_is_proved_locally", || quickly(QUICK_MUTANT_SEEDS, search_mutants)),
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
            search_properties(number(seed)?..u64::MAX, Duration::from_secs(number(seconds)?))
        }
        ["prove", seconds, seed] => prove(&generator(), seconds, seed)?,
        ["prove", seconds, seed, folder] => {
            let cases = parts_in(Path::new(folder)).map_err(|error| format!("cannot read {folder}: {error}"))?;
            prove(&Generator::new(cases), seconds, seed)?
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
