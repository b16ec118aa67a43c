//! Making a test of a case, and running the command line in this process.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::Path;
use std::{panic, thread};

use crease_core::api::page::Server;
use libtest_mimic::{Failed, Trial};

use crate::cli::compiler::Interposer;
use crate::cli::console::{Colour, Console};
use crate::cli::{self, Invocation};
use crate::support::{Ran, ask, repository};

/// What the main thread of `crease` has on Linux and macOS.
const STACK_BYTES: usize = 8 << 20;

pub type Checked = Result<(), Failed>;

/// Each test has a thread of its own, so it starts without another's thread-local state, and a panic names it.
pub fn test(name: String, check: impl FnOnce() -> Checked + Send + 'static) -> Trial {
    let thread = thread::Builder::new().name(name.clone()).stack_size(STACK_BYTES);
    Trial::test(name, move || thread.spawn(check)?.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
}

/// The path from the root of the repository.
pub fn name_of(path: &Path) -> String {
    path.strip_prefix(repository()).unwrap().display().to_string()
}

pub fn prefix_to_record() -> Option<String> {
    std::env::var("CREASE_RECORD").ok().map(|path| format!("tests/{path}"))
}

pub fn is_to_be_recorded(path: &Path) -> bool {
    prefix_to_record().is_some_and(|prefix| name_of(path).starts_with(&prefix))
}

/// Does what the `crease` program would, from parsing the flags to choosing the exit status.
pub fn crease(args: &[&str], input: &str) -> Result<Ran, Failed> {
    crease_with(args, input, None)
}

pub fn crease_with(args: &[&str], input: &str, interposer: Option<Interposer>) -> Result<Ran, Failed> {
    let invocation = Invocation::parse(["crease"].iter().chain(args).map(OsString::from))?;
    let mut stdout = Vec::new();
    let mut stderr = Vec::new();
    let mut stdin = input.as_bytes();
    let mut console = Console { interposer, ..console(&mut stdin, &mut stdout, &mut stderr) };
    let status = cli::execute(invocation, &mut console);
    Ok(Ran { status: Some(status.into()), stdout: String::from_utf8(stdout)?, stderr: String::from_utf8(stderr)? })
}

pub fn console<'a>(stdin: &'a mut dyn Read, stdout: &'a mut dyn Write, stderr: &'a mut dyn Write) -> Console<'a> {
    Console {
        stdin,
        stdout,
        stderr,
        stdout_colour: Colour::Off,
        stderr_colour: Colour::Off,
        status_line: Default::default(),
        is_stdin_terminal: false,
        interposer: None,
        playground: Default::default(),
    }
}

/// The passes among mlir-opt's flags, as `Settings` takes them.
pub fn pipeline_of(flags: &str) -> String {
    ask!(Server::default(), Inspect { source: format!("// RUN: {flags}") }).pipeline.unwrap_or_default()
}

/// Fails with a diff, and then with `remarks`.
pub fn same_text(recorded: &str, found: &str, remarks: &str) -> Checked {
    let diff =
        || similar::TextDiff::from_lines(recorded, found).unified_diff().header("recorded", "crease").to_string();
    ensure!(found == recorded, "{}{remarks}", diff());
    Ok(())
}

/// Fails the test with a message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+).into());
        }
    };
}

pub(crate) use ensure;
