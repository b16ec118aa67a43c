//! Runs mlir-opt on many inputs at once.

use std::io::Write;
use std::process::{Command, Stdio};

use super::Input;

/// Starting mlir-opt takes far longer than one input does.
pub const BATCH: usize = 100;
const DIVIDER: &str = "// -----\n";
/// Runs a program with 4 GB and some seconds of processor time, so that a busy machine does not change an outcome.
const WITHIN_LIMITS: &str = r#"ulimit -c 0; ulimit -v 4000000; ulimit -t "$1"; shift; exec "$@""#;
/// With `--dump-pass-pipeline`, mlir-opt writes this at once for each input that it has read.
const PROGRESS: &str = "Pass Manager with ";
const FILE_NAME: &str = "\"<stdin>\":";

#[derive(PartialEq)]
pub enum Outcome {
    Prints(String),
    Refuses,
    /// Or does not finish.
    Dies,
}

impl Outcome {
    pub fn of(output: &str) -> Outcome {
        if output.trim().is_empty() { Outcome::Refuses } else { Outcome::Prints(output.trim().to_string() + "\n") }
    }

    pub fn text(&self) -> &str {
        match self {
            Outcome::Prints(text) => text,
            Outcome::Refuses => "(an error)\n",
            Outcome::Dies => "(it dies, or does not finish)\n",
        }
    }
}

fn program() -> String {
    std::env::var("MLIR_OPT").unwrap_or("mlir-opt-22".into())
}

pub fn check_installed() -> Result<(), String> {
    match run(&[], &["module {}"])[0] {
        Outcome::Prints(_) => Ok(()),
        _ => Err(format!("cannot run {}. Install MLIR 22, or set MLIR_OPT to its mlir-opt.", program())),
    }
}

pub fn run_on(flags: &[&str], batch: &[Input]) -> Vec<Outcome> {
    run(flags, &batch.iter().map(|input| input.text.as_str()).collect::<Vec<_>>())
}

/// What mlir-opt does with each text, as if that were the whole file.
pub fn run(flags: &[&str], texts: &[&str]) -> Vec<Outcome> {
    if texts.is_empty() {
        return Vec::new();
    }
    let seconds = 2 + texts.len() / 25;
    let mut child = Command::new("sh")
        .args(["-c", WITHIN_LIMITS, "sh", &seconds.to_string(), &program()])
        .args([
            "--split-input-file",
            "--allow-unregistered-dialect",
            "--mlir-disable-threading",
            "--dump-pass-pipeline",
        ])
        .args(flags)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // mlir-opt reads all before it writes. One that cannot start does not read, and counts as dying.
    child.stdin.take().unwrap().write_all(texts.join(&format!("\n{DIVIDER}")).as_bytes()).ok();
    let ran = child.wait_with_output().unwrap();
    let output = String::from_utf8_lossy(&ran.stdout);
    let outputs: Vec<_> = output.split(DIVIDER).collect();
    if matches!(ran.status.code(), Some(0 | 1)) && outputs.len() == texts.len() {
        let mut lines_above = 0;
        let outcome = |(text, output): (&&str, &str)| {
            let outcome = Outcome::of(&with_own_lines(output, lines_above));
            lines_above += text.matches('\n').count() + 2;
            outcome
        };
        return texts.iter().zip(outputs).map(outcome).collect();
    }
    if texts.len() == 1 {
        return vec![Outcome::Dies];
    }
    // The last input that was read is the likeliest to have killed it, so that one is run alone.
    let suspect = String::from_utf8_lossy(&ran.stderr).matches(PROGRESS).count().clamp(1, texts.len()) - 1;
    let groups = [&texts[..suspect], &texts[suspect..=suspect], &texts[suspect + 1..]];
    groups.into_iter().flat_map(|group| run(flags, group)).collect()
}

/// Counts the lines of locations from the start of an input, rather than of its batch.
fn with_own_lines(output: &str, lines_above: usize) -> String {
    let mut pieces = output.split(FILE_NAME);
    let mut result = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let (line, rest) = piece.split_once(':').unwrap_or_default();
        result += FILE_NAME;
        result += &match line.parse::<usize>() {
            Ok(line) if line > lines_above => format!("{}:{rest}", line - lines_above),
            // A module that mlir-opt adds is located at the divider above its input, and in a file of its own at 0:0.
            Ok(_) => format!("0:0{}", rest.trim_start_matches(|letter: char| letter.is_ascii_digit())),
            Err(_) => piece.into(),
        };
    }
    result
}
