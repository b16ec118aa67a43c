//! Compares `crease opt --canonicalize` with mlir-opt.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Write};
use std::ops::Range;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crease_core::api::{self, Behavior};

use crate::programs::{self, Generator};
use crate::properties::{Syntax, first_error, is_valid, opt, settings};

const DIALECTS: &str =
    "affine arith bufferization cf complex index linalg llvm math memref quant scf shape tensor tosa vector";
const DIVIDER: &str = "// -----\n";
/// Starting mlir-opt takes far longer than one input does.
const BATCH: usize = 100;
const PATIENCE: Duration = Duration::from_secs(20);
const SHOWN_FOR_EACH_DIALECT: usize = 3;

pub struct Input {
    origin: String,
    text: String,
}

#[derive(PartialEq)]
enum Outcome {
    Prints(String),
    Refuses,
    /// Or does not finish.
    Dies,
}

impl Outcome {
    fn of(output: &str) -> Outcome {
        if output.trim().is_empty() { Outcome::Refuses } else { Outcome::Prints(output.trim().to_string() + "\n") }
    }

    fn text(&self) -> &str {
        match self {
            Outcome::Prints(text) => text,
            Outcome::Refuses => "(an error)\n",
            Outcome::Dies => "(it dies, or does not finish)\n",
        }
    }
}

pub fn generated(generator: &Generator, seeds: Range<u64>) -> Vec<Input> {
    let inputs = seeds.map(|seed| Input { origin: format!("seed {seed}"), text: generator.program(seed).text });
    inputs.filter(|input| is_valid(&input.text, Behavior::Mlir22)).collect()
}

/// Leaves out the parts with ops of dialects that Crease does not know.
pub fn read(folder: &str) -> Result<Vec<Input>, String> {
    let mut inputs = Vec::new();
    for path in programs::mlir_files(folder.as_ref()).map_err(|error| format!("cannot read {folder}: {error}"))? {
        let bytes = std::fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let parts = (1..).zip(programs::parts(&String::from_utf8_lossy(&bytes)));
        inputs.extend(parts.map(|(number, text)| Input { origin: format!("{}, part {number}", path.display()), text }));
    }
    let all = inputs.len();
    inputs.retain(|input| api::check(&input.text, &Default::default()).is_ok_and(|report| report.unchecked_ops == 0));
    println!("Left out {} of {all} inputs, which have ops that Crease does not know.", all - inputs.len());
    Ok(inputs)
}

fn crease(text: &str) -> Outcome {
    let Ok(ran) = std::panic::catch_unwind(|| opt(text, &settings("canonicalize", Behavior::Mlir22), Syntax::Custom))
    else {
        return Outcome::Prints("(Crease panics)\n".into());
    };
    if first_error(&ran).is_some_and(|error| error.code == "halted") { Outcome::Dies } else { Outcome::of(&ran.output) }
}

/// Halves a batch that kills mlir-opt until it knows which input does.
fn reference(batch: &[&str]) -> Result<Vec<Outcome>, String> {
    let program = std::env::var("MLIR_OPT").unwrap_or("mlir-opt-22".into());
    let mut child = Command::new(&program)
        .args(["--canonicalize", "--split-input-file", "--allow-unregistered-dialect", "--mlir-disable-threading"])
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|error| format!("cannot run {program}: {error}. Install MLIR 22, or set MLIR_OPT to its mlir-opt."))?;
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (input, (sender, receiver)) = (batch.join(&format!("\n{DIVIDER}")), mpsc::channel());
    std::thread::spawn(move || {
        let (written, mut output) = (stdin.write_all(input.as_bytes()), Vec::new());
        drop(stdin);
        sender.send(written.and_then(|()| stdout.read_to_end(&mut output)).map(|_| output)).ok()
    });
    let output = receiver.recv_timeout(PATIENCE).ok().and_then(Result::ok);
    if output.is_none() {
        child.kill().ok();
    }
    let has_finished = child.wait().is_ok_and(|status| matches!(status.code(), Some(0 | 1)));
    let output = output.unwrap_or_default();
    let outcomes: Vec<_> = String::from_utf8_lossy(&output).split(DIVIDER).map(Outcome::of).collect();
    match batch.split_at(batch.len() / 2) {
        _ if has_finished && outcomes.len() == batch.len() => Ok(outcomes),
        ([], _) => Ok(vec![Outcome::Dies]),
        (first, second) => Ok(reference(first)?.into_iter().chain(reference(second)?).collect()),
    }
}

/// An input counts for each dialect that it uses.
fn dialects(text: &str) -> Vec<&'static str> {
    let code = text.lines().filter_map(|line| line.split("//").next());
    let words = code.flat_map(|line| line.split([' ', '"', '{']));
    let prefixes: BTreeSet<_> = words.filter_map(|word| Some(word.split_once('.')?.0)).collect();
    DIALECTS.split(' ').filter(|dialect| prefixes.contains(dialect)).chain(["all"]).collect()
}

/// Prints the agreement and the shortest inputs that differ, and says whether all agree.
pub fn run(inputs: Vec<Input>) -> Result<bool, String> {
    let ours = inputs.iter().map(|input| (input, crease(&input.text)));
    let (deadly, harmless): (Vec<_>, Vec<_>) = ours.partition(|(_, outcome)| *outcome == Outcome::Dies);
    let (mut agreement, mut differences) = (BTreeMap::<_, (usize, usize)>::new(), Vec::new());
    for batch in harmless.chunks(BATCH).chain(deadly.chunks(1)) {
        let theirs = reference(&batch.iter().map(|(input, _)| input.text.as_str()).collect::<Vec<_>>())?;
        for ((input, ours), theirs) in batch.iter().zip(theirs) {
            for dialect in dialects(&input.text) {
                let (agreeing, all) = agreement.entry(dialect).or_default();
                (*agreeing, *all) = (*agreeing + usize::from(*ours == theirs), *all + 1);
            }
            differences.extend((*ours != theirs).then_some((input, ours, theirs)));
        }
    }
    // Crease stops where mlir-opt's behaviour is undefined, which mlir-opt may happen to survive.
    differences.sort_by_key(|(input, ours, _)| (**ours == Outcome::Dies, input.text.len()));
    let survived = differences.iter().filter(|(_, ours, _)| **ours == Outcome::Dies).count();
    let mut shown = BTreeMap::<_, usize>::new();
    for (Input { origin, text }, ours, theirs) in &differences {
        let used = dialects(text);
        used.iter().for_each(|dialect| *shown.entry(*dialect).or_default() += 1);
        if used.iter().any(|dialect| shown[dialect] <= SHOWN_FOR_EACH_DIALECT) {
            let diff = similar::TextDiff::from_lines(theirs.text(), ours.text());
            println!("== {origin}\n{}\n{}", text.trim(), diff.unified_diff().header("mlir-opt", "crease"));
        }
    }
    let total = agreement.remove_entry("all").ok_or("there is no input to compare")?;
    println!("dialect         agree  inputs");
    for (dialect, (agreeing, all)) in agreement.into_iter().chain([total]) {
        println!("{dialect:13} {agreeing:7} {all:7} {:7.2}%", 100.0 * agreeing as f64 / all as f64);
    }
    println!("{} inputs differ. On {survived} of them Crease foresees a crash that did not come.", differences.len());
    Ok(differences.is_empty())
}
