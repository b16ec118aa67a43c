//! The user's own compiler, as the engine sees it: something that takes arguments and an input, and prints.
//!
//! The command line implements [`Compiler`] with a process, and the tests with recorded answers.

mod command;
mod dumps;
mod isolation;
mod observer;
mod parts;
mod pipeline;
mod sameness;

pub use self::command::Command;
pub use self::dumps::{Dumps, Sequel, header_line};
pub use self::isolation::{Isolated, isolate, origin};
pub use self::observer::{Case, Observation, Observer, is_alike};
pub use self::parts::parts;
pub use self::pipeline::{Pipeline, PipelinePass};
pub use self::sameness::{Wanted, Witness};
use crate::timeline::Answer;

pub trait Compiler {
    /// The user's command, starting with the program. It lacks the flags that would write to the user's files.
    fn command(&self) -> &[String];

    /// The input that the command names, or `None` if that is not text.
    fn input(&self) -> Option<&str>;

    /// Which word of the command names the input. Without one, the compiler reads standard input.
    fn input_index(&self) -> Option<usize>;

    /// From now on, a run that takes far longer than those so far times out, unless the user has set a timeout.
    fn stop_slow_runs(&mut self) {}

    /// An error means that the compiler could not be started, or that the user interrupted it.
    fn run(&mut self, job: &Job) -> Answer<Reply>;
}

/// One run of the compiler.
pub struct Job<'a> {
    /// [`Compiler::command`], with some flags taken out and others added.
    pub command: Vec<String>,
    /// It takes the place of the command's own input.
    pub input: Option<&'a str>,
    pub action_log: Option<ActionLog>,
}

/// How a run's `--log-actions-to` is read.
#[derive(Clone, Copy)]
pub struct ActionLog {
    /// The compiler is stopped once the log has this many lines.
    pub most_lines: usize,
    /// The log must reach to the very moment at which the compiler dies or hangs, though that is slower.
    pub is_unbuffered: bool,
}

/// What a run printed, but for its result, which the dumps hold too. The input's file is called [`INPUT_NAME`] in it
/// if the job brought its own.
#[derive(Clone)]
pub struct Reply {
    pub ending: Ending,
    /// Standard error, which has the dumps and the diagnostics.
    pub messages: String,
    pub action_log: String,
}

pub const INPUT_NAME: &str = "input.mlir";

#[derive(Clone, PartialEq, Debug)]
pub enum Ending {
    Exited(i32),
    /// By a signal, such as `SIGSEGV`.
    Killed(String),
    /// It was stopped after this many seconds.
    TimedOut(f64),
    /// It was stopped because it had printed all that was wanted, or more than can be read.
    CutShort,
}
