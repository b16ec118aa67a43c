//! The user's own compiler, for the verbs that take a command after `--`.

#[cfg(unix)]
mod action_log;
#[cfg(unix)]
mod input;
#[cfg(unix)]
mod outputs;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod scratch;
#[cfg(unix)]
mod watch;
#[cfg(unix)]
mod words;

use crease_core::api::compiler::Compiler;

use super::args::Invocation;
use super::console::Console;
use super::outcome::Failure;

/// Lets a test record what the compiler answers, or answer in its place.
pub type Interposer<'a> = &'a dyn Fn(Box<dyn Compiler>) -> Box<dyn Compiler>;

/// Reads the command and its input. The program is not looked for until the first run.
#[cfg(unix)]
pub fn open(invocation: &Invocation, console: &mut Console) -> Result<Box<dyn Compiler>, Failure> {
    let process = process::Process::new(invocation.command(), invocation.timeout(), console)?;
    if let Some(file) = invocation.own_output()
        && process.reads(file)
    {
        return Err(Failure::usage(format!("-o would overwrite {}, which the command reads", file.display())));
    }
    Ok(match console.interposer {
        Some(interpose) => interpose(Box::new(process)),
        None => Box::new(process),
    })
}

#[cfg(not(unix))]
pub fn open(_: &Invocation, _: &mut Console) -> Result<Box<dyn Compiler>, Failure> {
    Err(Failure::usage("running a compiler needs a Unix system, such as Linux, macOS or WSL".into()))
}
