//! The command-line shell around the engine.
//!
//! The recorded cases compile this file as a module and call [`execute`] in their own process. So the modules reach
//! each other through `super`, and use no stream but those of the [`Console`].

mod agenda;
mod args;
mod ask;
mod batch;
mod bisect;
mod check;
pub mod compiler;
pub mod console;
mod diff;
mod explain;
mod infer;
mod inputs;
mod listing;
mod opt;
mod outcome;
mod output;
mod playground;
mod prove;
mod reading;
mod reduce;
mod refusal;
mod render;
mod replay;
mod run;
mod status_line;
mod steps;
mod story;
mod summary;
mod translate;
mod walk;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use crease_core::api;
use crease_core::api::page::{Request, Response, Server};

pub use self::args::Invocation;
use self::args::Verb;
use self::console::{Colour, Console, MOST_DIAGNOSTICS};
use self::outcome::{Failure, Outcome, Status};
use self::playground::Playground;
use self::reading::Reading;
use self::render::Renderer;
use self::status_line::StatusLine;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // clap prints the help and exits with 0, or says what is wrong with the usage and exits with 2.
    let invocation = Invocation::parse(std::env::args_os()).unwrap_or_else(|error| error.exit());
    let mut console = Console {
        stdin: &mut io::stdin(),
        stdout: &mut io::stdout(),
        stderr: &mut io::stderr(),
        stdout_colour: Colour::of(&io::stdout()),
        stderr_colour: Colour::of(&io::stderr()),
        status_line: StatusLine::on_terminal(),
        is_stdin_terminal: io::stdin().is_terminal(),
        interposer: None,
        playground: Playground::find(),
    };
    ExitCode::from(execute(invocation, &mut console))
}

/// Does all that the command line asks for, and gives the exit status.
pub fn execute(invocation: Invocation, console: &mut Console) -> u8 {
    let status = try_execute(invocation, console).unwrap_or_else(|failure| {
        let mut page = Renderer::new("", "", Colour::Off);
        page.plain(&format!("crease: error: {}\n", failure.message));
        console.complain(&page.out);
        failure.status
    });
    status as u8
}

fn try_execute(mut invocation: Invocation, console: &mut Console) -> Result<Status, Failure> {
    if let Some(file) = &invocation.rules_file {
        if file == inputs::STDIN && invocation.files.contains(file) {
            return Err(Failure::usage("the rules and the input cannot both come from standard input".into()));
        }
        let rules = api::decode(&inputs::one(file, console.stdin)?).into_owned();
        let answer = Server::default().answer(Request::UserRules { text: rules.clone() }, drop);
        if let Response::UserRules(Err(error)) = answer {
            console.report(inputs::shown_name(file), &rules, &[error]);
            return Ok(Status::Invalid);
        }
        invocation.settings.rules = rules;
    }

    if matches!(invocation.verb, Verb::Prove) {
        let rules = api::decode(&inputs::one(&invocation.files[0], console.stdin)?).into_owned();
        let outcome = prove::prove(&invocation, &rules, console);
        return conclude(&invocation, &rules, &outcome, console);
    }

    invocation.settings.input = inputs::arguments(&invocation, console.stdin)?;

    if !invocation.command().is_empty() {
        let mut compiler = compiler::open(&invocation, console)?;
        let outcome = match invocation.verb {
            Verb::Bisect => bisect::bisect(&invocation, &mut *compiler, console)?,
            _ => reduce::with_compiler(&invocation, &mut *compiler, console)?,
        };
        console.status_line.clear();
        console.complain(&outcome.remarks);
        output::write(&outcome, None, console.stdout)?;
        return Ok(outcome.status);
    }

    let mut listing = refusal::list_unless_refused(&invocation, console.stdin)?;
    let reading = reading::decide(&invocation, &mut listing);
    if let Reading::Each(ground) = reading {
        return batch::each(&invocation, &listing, ground, console);
    }
    let source = listing.into_text()?;
    let outcome = match invocation.verb {
        Verb::Opt => opt::opt(&invocation, &source)?,
        Verb::Explain => explain::explain(&invocation, &source, reading, console)?,
        Verb::Check => check::check(&invocation, &source)?,
        Verb::Run => run::run(&invocation, &source, &console.status_line)?,
        Verb::Reduce => reduce::reduce(&invocation, &source, &console.status_line)?,
        Verb::Bisect => unreachable!("clap requires a command"),
        Verb::Prove => unreachable!("it reads no IR"),
        Verb::Translate => translate::translate(&invocation, &source)?,
        Verb::Infer => infer::infer(&invocation, &source, console.stdout_colour)?,
    };
    conclude(&invocation, &source, &outcome, console)
}

fn conclude(
    invocation: &Invocation,
    source: &str,
    outcome: &Outcome,
    console: &mut Console,
) -> Result<Status, Failure> {
    console.status_line.clear();
    console.complain(&outcome.remarks);
    let most = invocation.max_errors().unwrap_or(MOST_DIAGNOSTICS);
    console.report_up_to(most, invocation.file_name(), source, &outcome.diagnostics);
    output::write(outcome, invocation.output_file(), console.stdout)?;
    Ok(outcome.status)
}
