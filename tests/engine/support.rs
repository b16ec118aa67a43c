//! Running programs and finding test files.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crease_core::api::page::{DiffRow, Overview, Server};
use crease_core::api::{self, Behavior, MeaningOutcome, Report, Settings, Verdict};

pub const CREASE: &str = env!("CARGO_BIN_EXE_crease");

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(program: &str, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let mut command = Command::new(program);
    command.args(args).env_remove("CLICOLOR_FORCE").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    // A program that refuses its arguments closes its input early.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

/// The .mlir files in and below a folder of the repository, sorted.
pub fn mlir_files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(repository().join(folder)).unwrap() {
        match entry.unwrap().path() {
            path if path.is_dir() => files.extend(mlir_files(path)),
            path if path.extension().is_some_and(|extension| extension == "mlir") => files.push(path),
            _ => {}
        }
    }
    files.sort();
    files
}

pub fn crease(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    run(CREASE, args, input)
}

pub fn settings(pipeline: &str) -> Settings {
    let mut settings = Settings::default();
    settings.pipeline = pipeline.into();
    settings
}

/// For the tests of the meaning check alone, where a proof would settle what they leave open.
pub fn without_proofs(pipeline: &str) -> Settings {
    let mut settings = settings(pipeline);
    settings.no_proofs = true;
    settings
}

pub fn fixed(pipeline: &str) -> Settings {
    let mut settings = settings(pipeline);
    settings.behavior = Behavior::Fixed;
    settings
}

/// The IR of a file in static/examples, without its heading.
pub fn example(name: &str) -> String {
    let file = std::fs::read_to_string(repository().join(format!("static/examples/{name}.mlir"))).unwrap();
    file.split_once("\n\n").unwrap().1.into()
}

/// Asks the server, and unwraps the answer of the same name: `ask!(server, Text { state: 0 })`.
macro_rules! ask {
    ($server:expr, $name:ident $($fields:tt)?) => {
        match $server.answer(crease_core::api::page::Request::$name $($fields)?, drop) {
            crease_core::api::page::Response::$name(answer) => answer,
            other => panic!("{other:?}"),
        }
    };
}

pub(crate) use ask;

/// A server that has run a pipeline, and that run.
pub fn served(source: &str, settings: Settings) -> (Server, Overview) {
    let mut server = Server::default();
    let run = ask!(server, Run { source: source.into(), settings });
    (server, run)
}

/// The IR after the last step, with the input's names.
pub fn listing(source: &str, pipeline: &str) -> String {
    let (mut server, run) = served(source, settings(pipeline));
    assert!(matches!(run.report.verdict, Verdict::Ok | Verdict::Inconclusive), "{:?}", run.report);
    let last = run.report.steps;
    let window =
        ask!(server, Diff { from: last, to: last, unified: true, expanded: vec![], offset: 0, limit: u32::MAX });
    let line = |row| if let DiffRow::Same { after, .. } = row { after.text + "\n" } else { panic!("{row:?}") };
    window.rows.into_iter().map(line).collect()
}

pub fn explained(log: &str) -> Report {
    api::explain(log, &settings("")).unwrap()
}

/// Each header is given as what follows `IR Dump`.
pub fn log(dumps: &[(&str, &str)]) -> String {
    dumps.iter().map(|(header, ir)| format!("// -----// IR Dump {header} //----- //\n{ir}\n\n")).collect()
}

pub fn function(name: &str, body: &str) -> String {
    format!("func.func @{name}(%arg0: i32) -> i32 {{\n{body}\n}}")
}

pub fn breaks(report: &Report) -> Vec<(u32, &str, Option<u32>)> {
    report.breaks.iter().map(|one| (one.step, &*one.code, one.healed_at)).collect()
}

/// The step and the summary of each.
pub fn gaps(report: &Report) -> Vec<(u32, &str)> {
    report.unchecked.iter().map(|gap| (gap.step, &*gap.summary)).collect()
}

/// An empty folder of this name, with these files in it.
pub fn scratch(name: &str, files: &[(&str, &str)]) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
    folder.to_str().unwrap().into()
}

/// The exit status, and what `--json` prints.
pub fn json_of(args: &[&str], input: &str) -> (i32, serde_json::Value) {
    let ran = crease(&[args, &["--json"]].concat(), input);
    (ran.status.unwrap(), serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{args:?}: {}", ran.stderr)))
}

/// The canonicalizer takes two steps on it, and keeps its results.
pub const ADDS_ZERO: &str = "func.func @f(%a: i32) -> i32 {\n  %zero = arith.constant 0 : i32\n  \
                             %sum = arith.addi %a, %zero : i32\n  return %sum : i32\n}\n";
/// The canonicalizer's one step on it leaves a constant that cannot be parsed.
pub const BREAKS: &str = "func.func @f(%a: tensor<?xi8>) -> tensor<?xi8> {\n  \
                          %x = arith.xori %a, %a : tensor<?xi8>\n  return %x : tensor<?xi8>\n}\n";
pub const INVALID: &str = "func.func @g() -> i32 { return }\n";

/// Bodies for [`function`].
pub const DOUBLE: &str = "  %0 = arith.addi %arg0, %arg0 : i32\n  return %0 : i32";
pub const SQUARE: &str = "  %0 = arith.muli %arg0, %arg0 : i32\n  return %0 : i32";
pub const SHIFT: &str = "  %c1 = arith.constant 1 : i32\n  %0 = arith.shli %arg0, %c1 : i32\n  return %0 : i32";

/// The Rust files in a folder and below it.
pub fn source_files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The report on a pass that Crease does not know, which is step 2.
pub fn across(before: &str, after: &str) -> Report {
    let [before, after] = [before, after].map(|ir| format!("module {{\n{ir}\n}}"));
    explained(&log(&[("Before Mine (mine)", &before), ("After Mine (mine)", &after)]))
}

pub fn edited(ir: &str, from: &str, to: &str) -> Report {
    assert!(ir.contains(from), "{ir}");
    across(ir, &ir.replace(from, to))
}

/// The state at position `n` is step `n + 1`.
pub fn through(states: &[impl AsRef<str>]) -> Report {
    let title = |at| if at == 0 { "Before Lower (lower)" } else { "After Lower (lower)" };
    explained(&log(&states.iter().enumerate().map(|(at, state)| (title(at), state.as_ref())).collect::<Vec<_>>()))
}

#[track_caller]
pub fn assert_agrees(report: &Report) {
    let mut functions = report.meaning.iter().flatten().peekable();
    assert!(functions.peek().is_some() && functions.all(|it| it.outcome == MeaningOutcome::Agrees), "{report:?}");
    assert_eq!((report.verdict, gaps(report)), (Verdict::Ok, vec![]));
}

#[track_caller]
pub fn assert_breaks(report: &Report, step: usize, words: &str) {
    assert_eq!(breaks(report).first(), Some(&(step as u32, "meaning", None)), "{report:?}");
    assert!(report.breaks[0].message.contains(words), "{report:?}");
}

/// No break, and a suspect at this step whose reason has these words.
#[track_caller]
pub fn assert_suspect(report: &Report, step: u32, words: &str) {
    let first = report.suspects().next();
    assert!(first.is_some_and(|gap| gap.step == step && gap.reason.contains(words)), "{report:?}");
    assert!(report.breaks.is_empty() && report.verdict == Verdict::Inconclusive, "{report:?}");
}

/// Neither a break nor a suspect, but a gap whose reason has these words.
#[track_caller]
pub fn assert_no_suspect(report: &Report, words: &str) {
    assert!(report.breaks.is_empty() && report.suspects().next().is_none(), "{report:?}");
    assert!(report.unchecked.iter().any(|gap| gap.reason.contains(words)), "{report:?}");
}

/// The states of a log that `tests/signatures/record` has written, given by its path under `tests`.
pub fn recorded_states(name: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository().join(format!("tests/{name}.log"))).unwrap();
    text.split("// -----// IR Dump ").skip(1).map(|dump| dump.split_once('\n').unwrap().1.trim().to_owned()).collect()
}

/// Waits for something that another process brings about. It is false only after a minute.
pub fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        condition()
    })
}

/// A process that has been killed takes a moment to end, and may then be left as a zombie.
pub fn has_ended(pid: &str) -> bool {
    assert!(pid.parse::<u32>().is_ok(), "{pid}");
    eventually(|| matches!(run("ps", &["-o", "stat=", "-p", pid], "").stdout.trim().chars().next(), None | Some('Z')))
}
