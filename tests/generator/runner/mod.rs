//! Compares the interpreter with mlir-runner, live or by its answers as recorded in tests/runs.

mod harness;
mod known;
mod reference;
mod types;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crease_core::api::Behavior;
use crease_core::api::page::{CallOutcome, Request, Response, Server};
use libtest_mimic::{Failed, Trial};

use self::harness::{ANSWERS, Harness, PRINTER};
use self::reference::{Lowered, Ran};
use crate::programs::{self, Generator};
use crate::properties::settings;

const POISON: &str = "#ub.poison";
const SHOWN_LETTERS: usize = 3000;
/// Many generated loops never end, and the whole supply lasts a good while.
const GENERATED_FUEL: u64 = 200_000;

/// One line for each answer: `[2, 1]: 0.5 -3.0`.
fn line(sizes: &[i64], elements: impl Iterator<Item = Option<i64>>, element_type: &str) -> String {
    let word = |element: Option<i64>| match element {
        None => format!(" {POISON}"),
        Some(bits) if element_type == "f64" => format!(" {:?}", f64::from_bits(bits as u64)),
        Some(bits) if element_type.contains('f') => format!(" {:?}", f64::from_bits(bits as u64) as f32),
        Some(number) => format!(" {number}"),
    };
    format!("{sizes:?}:{}\n", elements.map(word).collect::<String>())
}

/// What the program printed, as one more line after the answers.
fn printed_line(printed: &str) -> String {
    printed.replace('\n', " \\n ").replace(',', " ,").replace("-nan", "nan")
}

fn lines(harness: &Harness, ran: Ran) -> String {
    let tensors = ran.tensors.into_iter().zip(&harness.answers);
    let lines = tensors.map(|(tensor, answer)| line(&tensor.sizes, tensor.elements.into_iter(), &answer.1));
    lines.chain([printed_line(&ran.printed)]).collect()
}

fn by_runner(harness: &Harness) -> Result<(Lowered, String), String> {
    let lowered = reference::lower(&harness.for_runner())?;
    let answers = lines(harness, reference::run(&lowered)?);
    Ok((lowered, answers))
}

struct Returned {
    results: Vec<String>,
    printed: String,
}

/// The error says why there is nothing to compare.
fn execute(source: String, function: &str, vscale: u32, fuel: Option<u64>) -> Result<Returned, String> {
    let mut server = Server::default();
    server.answer(Request::Run { source, settings: settings("", Behavior::Mlir22) }, drop);
    let request = Request::Execute {
        state: 0,
        function: function.into(),
        arguments: Vec::new(),
        vscale: vscale.to_string(),
        with_values: false,
        fuel,
    };
    let Response::Execute(execution) = server.answer(request, drop) else { return Err("is not valid".into()) };
    match execution.outcome {
        CallOutcome::Returned { results, .. } => Ok(Returned { results, printed: execution.printed }),
        CallOutcome::Fault(fault) => Err(format!("faults: {}", fault.message)),
        CallOutcome::Unsupported(why) | CallOutcome::OutOfFuel(why) => Err(format!("cannot be run: {}", why.message)),
    }
}

fn by_crease(harness: &Harness, fuel: Option<u64>) -> Result<String, String> {
    let Returned { results, printed } = execute(harness.for_crease(), ANSWERS, harness.vscale, fuel)?;
    let read = |(result, answer): (&String, &(String, String))| {
        let (literal, ty) = result.rsplit_once(" : tensor<")?;
        let sizes = Vec::from_iter(ty.split('x').filter_map(|size| size.parse::<i64>().ok()));
        let words =
            literal.trim_start_matches("dense").split(['<', '>', '[', ']', ',', ' ']).filter(|word| !word.is_empty());
        Some(line(
            &sizes,
            words.map(|word| word.parse().ok()).cycle().take(sizes.iter().product::<i64>() as usize),
            &answer.1,
        ))
    };
    let lines = results.iter().zip(&harness.answers).map(read).chain([Some(printed_line(&printed))]);
    lines.collect::<Option<_>>().ok_or("has a result of no shape".into())
}

/// Integers must be equal. Floats may differ as sums in another order do, and anything may stand for poison.
fn differences(harness: &Harness, ours: &str, theirs: &str) -> String {
    let differs = |(index, element): (usize, &str)| {
        let tolerance = match element {
            "bf16" => 2e-2,
            "f16" => 2e-3,
            "f32" => 2e-5,
            _ => 1e-12,
        };
        let is_close = |(a, b): (f64, f64)| a.is_finite() && (a - b).abs() <= tolerance * a.abs().max(1.0);
        let admits = |(a, b): (&str, &str)| {
            a == b || a == POISON || element.contains('f') && a.parse().ok().zip(b.parse().ok()).is_some_and(is_close)
        };
        let [a, b] = [ours, theirs].map(|text| text.lines().nth(index).unwrap_or_default());
        let agrees = a.split(' ').count() == b.split(' ').count() && a.split(' ').zip(b.split(' ')).all(admits);
        (!agrees)
            .then(|| format!("answer {index}\n  crease      {a:.SHOWN_LETTERS$}\n  mlir-runner {b:.SHOWN_LETTERS$}\n"))
    };
    // A printed float has six digits, which is about what an f32 has.
    harness.answers.iter().map(|answer| answer.1.as_str()).chain(["f32"]).enumerate().filter_map(differs).collect()
}

/// Runs in Crease what MLIR lowered, and holds it to mlir-runner's answers. It may give poison only where `ours`, the
/// answers of the program itself, have some.
fn differences_once_lowered(harness: &Harness, lowered: Lowered, ours: &str, theirs: &str) -> String {
    let differs = |(state, source): (&str, String)| {
        let found = match execute(source, PRINTER, 1, None) {
            Ok(returned) => {
                let answers = lines(harness, Ran::read(&returned.printed));
                let is_poison = |words: (&str, &str)| words.0 == POISON && words.1 != POISON;
                let adds_poison = answers.split_whitespace().zip(ours.split_whitespace()).any(is_poison);
                differences(harness, &if adds_poison { without_poison(&answers) } else { answers }, theirs)
            }
            Err(why) => format!("it {why}\n"),
        };
        (!found.is_empty()).then(|| format!("{state}:\n{found}"))
    };
    [("half lowered", lowered.half), ("lowered", lowered.whole)].into_iter().filter_map(differs).collect()
}

/// Gives poison a spelling that agrees with nothing.
fn without_poison(answers: &str) -> String {
    answers.replace(POISON, "poison")
}

/// Prints the programs that differ, and how many there are of each outcome. Says whether none differs.
fn compare(programs: impl Iterator<Item = (String, String)>, fuel: Option<u64>, is_verbose: bool) -> bool {
    const DIFFERS: &str = "differs";
    let outcome = |origin: &str, source: &str| {
        let harness = Harness::new(source, 0).ok_or("has no function that can be called")?;
        let ours = by_crease(&harness, fuel)?;
        let (lowered, theirs) = by_runner(&harness).map_err(|why| format!("is beyond the reference: {why}"))?;
        match differences(&harness, &ours, &theirs) + &differences_once_lowered(&harness, lowered, &ours, &theirs) {
            found if found.is_empty() => {
                Ok(format!("agrees: with {} constants as arguments,\n{ours:.SHOWN_LETTERS$}", harness.lifted))
            }
            found => {
                if let Some(fault) = known::fault_of_reference(source, &harness.for_crease()) {
                    return Err(format!("differs where {fault}"));
                }
                println!("== {origin}\n{source:.SHOWN_LETTERS$}\n{found}");
                Err(DIFFERS.to_string())
            }
        }
    };
    let mut counts = BTreeMap::<String, usize>::new();
    for (origin, source) in programs {
        let (Ok(said) | Err(said)) = outcome(&origin, &source);
        if is_verbose {
            println!("{origin} {}", said.trim_end());
        }
        *counts.entry(said.split(':').next().unwrap_or_default().into()).or_default() += 1;
    }
    counts.iter().for_each(|(outcome, count)| println!("{count:6} {outcome}"));
    !counts.contains_key(DIFFERS) && counts.contains_key("agrees")
}

/// With `CREASE_ONLY=TEXT`, only the programs that have that text in them.
pub fn generated(generator: &Generator, seeds: Range<u64>) -> bool {
    let wanted = std::env::var("CREASE_ONLY").unwrap_or_default();
    let programs = seeds.map(|seed| (format!("seed {seed}"), generator.program(seed).text));
    compare(programs.filter(|(_, text)| text.contains(&wanted)), Some(GENERATED_FUEL), false)
}

pub fn file(path: &str) -> Result<bool, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    Ok(compare((1..).zip(programs::parts(&text)).map(|(number, part)| (format!("part {number}"), part)), None, true))
}

fn recorded_files() -> Vec<PathBuf> {
    let files = programs::mlir_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/runs")).unwrap();
    assert!(!files.is_empty(), "tests/runs has lost its files");
    files
}

fn harness_of(path: &Path) -> Result<Harness, String> {
    let source = std::fs::read_to_string(path).map_err(|error| error.to_string())?;
    Harness::new(&source, 0).ok_or("it has no function that can be called".into())
}

/// Writes the .expected files in tests/runs anew.
pub fn record() -> Result<(), String> {
    for path in recorded_files() {
        let answers = harness_of(&path).and_then(|harness| by_runner(&harness));
        let (_, answers) = answers.map_err(|why| format!("{}: {why}", path.display()))?;
        std::fs::write(path.with_extension("expected"), answers).unwrap();
    }
    Ok(())
}

/// A test for each file in tests/runs.
pub fn tests() -> Vec<Trial> {
    let test = |path: PathBuf| {
        let name = format!("tests/runs/{}", path.file_name().unwrap().display());
        Trial::test(name, move || answers_as_recorded(&path))
    };
    recorded_files().into_iter().map(test).collect()
}

fn answers_as_recorded(path: &Path) -> Result<(), Failed> {
    let harness = harness_of(path)?;
    let ours = without_poison(&by_crease(&harness, None)?);
    let found = differences(&harness, &ours, &std::fs::read_to_string(path.with_extension("expected"))?);
    if found.is_empty() { Ok(()) } else { Err(found.into()) }
}
