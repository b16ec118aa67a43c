//! Compares `crease opt` with mlir-opt, on programs and on what mlir-opt's other passes make of them.

mod passes;
mod reference;
mod report;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, panic, thread};

use crease_core::api::{self, Behavior, OptOptions};

use crate::programs::{self, Generator};
use crate::properties::{first_error, is_valid, settings};
use crate::search::STACK_BYTES;
use reference::Outcome;
use report::Report;

/// How many passes in a row are tried on a generated program, unless `CREASE_ROUNDS` says otherwise.
const ROUNDS: u64 = 5;
/// How often mlir-opt is asked again about an input on which the two differ.
const REPEATS: usize = 4;

#[derive(Clone)]
pub struct Input {
    origin: String,
    text: String,
    /// The names of the passes that made this of the original program.
    passes: Vec<&'static str>,
}

struct Mode {
    name: &'static str,
    pass: &'static str,
    prints_locations: bool,
}

static MODES: [Mode; 4] = [
    Mode { name: "canonicalize", pass: "--canonicalize", prints_locations: false },
    Mode { name: "cse", pass: "--cse", prints_locations: false },
    Mode { name: "sccp", pass: "--sccp", prints_locations: false },
    Mode { name: "locations", pass: "--canonicalize", prints_locations: true },
];

enum Comparison {
    Agrees,
    Differs {
        ours: Outcome,
        theirs: Outcome,
    },
    /// mlir-opt does not always do the same.
    Nondeterministic,
    /// Crease stops where mlir-opt's behaviour is undefined, and mlir-opt survived that.
    Undefined,
}

impl Mode {
    fn flags(&self) -> Vec<&'static str> {
        if self.prints_locations { vec![self.pass, "--mlir-print-debuginfo"] } else { vec![self.pass] }
    }

    fn crease(&self, text: &str) -> Outcome {
        let mut options = OptOptions::default();
        options.allow_unregistered_dialect = true;
        options.print_debuginfo = self.prints_locations;
        match panic::catch_unwind(|| api::opt(text, &settings(self.pass, Behavior::Mlir22), &options).unwrap()) {
            Ok(ran) if first_error(&ran).is_some_and(|error| error.code == "halted") => Outcome::Dies,
            Ok(ran) => Outcome::of(&ran.output),
            Err(_) => Outcome::Prints("(Crease panics)\n".into()),
        }
    }

    fn is_undefined(&self, text: &str) -> bool {
        let mut settings = settings(self.pass, Behavior::Mlir22);
        settings.no_meaning = true;
        let report = api::explain(text, &settings);
        report.is_ok_and(|report| report.breaks.iter().any(|one| one.code == "undefined-behaviour"))
    }

    fn compare(&self, batch: &[Input]) -> Vec<Comparison> {
        let ours: Vec<_> = batch.iter().map(|input| self.crease(&input.text)).collect();
        // An input that is expected to kill mlir-opt is run alone, so that it does not take its batch along.
        let harmless = batch.iter().zip(&ours).filter(|(_, ours)| **ours != Outcome::Dies);
        let harmless: Vec<_> = harmless.map(|(input, _)| input.text.as_str()).collect();
        let mut outcomes = reference::run(&self.flags(), &harmless).into_iter();
        let mut comparisons = Vec::new();
        for (Input { text, .. }, ours) in batch.iter().zip(ours) {
            let theirs =
                if ours == Outcome::Dies { reference::run(&self.flags(), &[text]).pop() } else { outcomes.next() };
            comparisons.push(self.judge(text, ours, theirs.unwrap()));
        }
        for _ in 0..REPEATS {
            self.ask_again(batch, &mut comparisons);
        }
        comparisons
    }

    fn judge(&self, text: &str, ours: Outcome, theirs: Outcome) -> Comparison {
        if ours == theirs {
            Comparison::Agrees
        } else if ours == Outcome::Dies && self.is_undefined(text) {
            Comparison::Undefined
        } else {
            Comparison::Differs { ours, theirs }
        }
    }

    /// Runs mlir-opt once more on the inputs that differ, and notes where it then does something else.
    fn ask_again(&self, batch: &[Input], comparisons: &mut [Comparison]) {
        let differs = |&number: &usize| matches!(comparisons[number], Comparison::Differs { .. });
        let numbers: Vec<_> = (0..batch.len()).filter(differs).collect();
        let texts: Vec<_> = numbers.iter().map(|&number| batch[number].text.as_str()).collect();
        for (number, again) in numbers.into_iter().zip(reference::run(&self.flags(), &texts)) {
            if matches!(&comparisons[number], Comparison::Differs { theirs, .. } if *theirs != again) {
                comparisons[number] = Comparison::Nondeterministic;
            }
        }
    }
}

/// Works on batches of inputs on all cores, and gives the results in the order of the inputs.
fn in_batches<T: Send>(inputs: &[Input], work: &(dyn Fn(&[Input]) -> Vec<T> + Sync)) -> Vec<T> {
    let batches = Mutex::new(inputs.chunks(reference::BATCH).enumerate());
    let next_batch = || batches.lock().unwrap().next();
    let done = Mutex::new(Vec::new());
    let worker = || {
        while let Some((number, batch)) = next_batch() {
            let results = work(batch);
            done.lock().unwrap().push((number, results));
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).unwrap();
        }
    });
    let mut done = done.into_inner().unwrap();
    done.sort_by_key(|&(number, _)| number);
    done.into_iter().flat_map(|(_, results)| results).collect()
}

/// Where a run leaves its transform scripts, and the inputs that differ.
fn work_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("differential")
}

fn write_file(path: &Path, text: &str) -> Result<(), String> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// Says whether the two agree well enough on the programs of these seeds.
pub fn generated(generator: &Generator, seeds: Range<u64>) -> Result<bool, String> {
    let input = |seed| Input { origin: format!("seed {seed}"), text: generator.program(seed).text, passes: Vec::new() };
    reference::check_installed()?;
    let (mut inputs, refused): (Vec<_>, Vec<_>) =
        seeds.map(input).partition(|input| is_valid(&input.text, Behavior::Mlir22));
    let all = inputs.len() + refused.len();
    // One that only Crease refuses stays in, and will differ.
    let parsed = in_batches(&refused, &|batch| reference::run_on(&[], batch));
    let accepted = refused.into_iter().zip(parsed).filter(|(_, outcome)| matches!(outcome, Outcome::Prints(_)));
    inputs.extend(accepted.map(|(input, _)| input));
    println!("Neither tool accepts {} of the {all} generated texts.", all - inputs.len());
    run(inputs, ROUNDS)
}

/// Like [`generated`], for the parts of a folder's files that have no ops of dialects that Crease does not know.
pub fn folder(folder: &str) -> Result<bool, String> {
    reference::check_installed()?;
    let mut inputs = Vec::new();
    for path in programs::mlir_files(folder.as_ref()).map_err(|error| format!("cannot read {folder}: {error}"))? {
        let bytes = fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        for (number, text) in (1..).zip(programs::parts(&String::from_utf8_lossy(&bytes))) {
            inputs.push(Input { origin: format!("{}, part {number}", path.display()), text, passes: Vec::new() });
        }
    }
    let all = inputs.len();
    inputs.retain(|input| api::check(&input.text, &Default::default()).is_ok_and(|report| report.unchecked_ops == 0));
    println!("Left out {} of {all} inputs, which have ops that Crease does not know.", all - inputs.len());
    run(inputs, 0)
}

fn run(mut inputs: Vec<Input>, usual_rounds: u64) -> Result<bool, String> {
    if inputs.is_empty() {
        return Err("there is no input to compare".into());
    }
    let rounds = std::env::var("CREASE_ROUNDS").map_or(Ok(usual_rounds), |text| crate::number(&text))?;
    // There is none before the first run.
    fs::remove_dir_all(work_folder()).ok();
    let transformed = passes::transform(&inputs, rounds)?;
    println!("mlir-opt's passes made {} more programs of these {}.", transformed.len(), inputs.len());
    inputs.extend(transformed);
    let comparisons = MODES.iter().map(|mode| in_batches(&inputs, &|batch| mode.compare(batch))).collect();
    let report = Report { inputs, comparisons };
    report.print_differences();
    report.save()?;
    Ok(report.print_table())
}
