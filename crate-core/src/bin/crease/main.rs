//! The command-line shell around the engine.

mod args;
mod explain;
mod infer;
mod inputs;
mod reduce;
mod render;
mod run;
mod summary;
mod translate;

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use args::Invocation;
use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{self, Diagnostic, Report, Settings, Severity, UsageError, Verdict};
use render::{Renderer, counted};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Clone, Copy)]
enum Status {
    Fine = 0,
    Invalid = 1,
    Usage = 2,
    Broken = 3,
    Inconclusive = 4,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Ok => Status::Fine,
            Verdict::Broken => Status::Broken,
            Verdict::Inconclusive => Status::Inconclusive,
            _ => Status::Invalid,
        }
    }
}

/// What a verb has to say.
struct Outcome {
    status: Status,
    output: String,
    diagnostics: Vec<Diagnostic>,
}

fn main() -> ExitCode {
    let status = run(&mut Invocation::from_env()).unwrap_or_else(|(status, message)| {
        complain(&format!("crease: error: {message}\n"));
        status
    });
    ExitCode::from(status as u8)
}

/// There is nowhere to report a failure to write to standard error.
fn complain(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Says whether they are free of errors.
fn load_rules(invocation: &mut Invocation) -> Result<bool, (Status, String)> {
    let Some(file) = &invocation.rules_file else { return Ok(true) };
    if file == "-" && invocation.files.contains(file) {
        return Err((Status::Usage, "the rules and the input cannot both come from standard input".into()));
    }
    let bytes = inputs::one(file).map_err(|error| (Status::Invalid, error))?;
    let text = api::decode(&bytes).into_owned();
    if let Response::UserRules(Err(error)) = Server::default().answer(Request::UserRules { text: text.clone() }, drop) {
        let mut renderer = Renderer::for_stderr(inputs::shown_name(file), &text);
        renderer.diagnostic(&error);
        complain(&renderer.out);
        return Ok(false);
    }
    invocation.settings.rules = text;
    Ok(true)
}

fn run(invocation: &mut Invocation) -> Result<Status, (Status, String)> {
    if !load_rules(invocation)? {
        return Ok(Status::Invalid);
    }
    let name = invocation.file_name();
    let bytes =
        if invocation.verb == "explain" { inputs::all(&invocation.files) } else { inputs::one(&invocation.files[0]) };
    let bytes = bytes.map_err(|error| (Status::Invalid, error))?;
    let source = api::decode(&bytes);
    let outcome = match invocation.verb.as_str() {
        "opt" => opt(invocation, &source),
        "explain" => explain::explain(invocation, &source),
        "infer" => infer::infer(invocation, &source),
        "run" => run::run(invocation, &source),
        "translate" => translate::translate(invocation, &source),
        "reduce" => reduce::reduce(invocation, &source),
        _ => check(invocation, &source),
    };
    let outcome = outcome.map_err(|error| (Status::Usage, error.message))?;
    if !outcome.diagnostics.is_empty() {
        let mut renderer = Renderer::for_stderr(name, &source);
        outcome.diagnostics.iter().for_each(|diagnostic| renderer.diagnostic(diagnostic));
        complain(&renderer.out);
    }
    let written = match invocation.matches.try_get_one::<String>("output") {
        Ok(Some(path)) if path != "-" && matches!(outcome.status, Status::Fine) => {
            replace(Path::new(path), &outcome.output)
        }
        Ok(Some(path)) if path != "-" => Ok(()),
        _ => io::stdout().write_all(outcome.output.as_bytes()).and_then(|()| io::stdout().flush()),
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err((Status::Invalid, format!("cannot write the output: {error}")))
        }
        _ => Ok(outcome.status),
    }
}

/// A write that fails halfway, as on a full disk, must not cost the file that was there.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let Some(file) = path.canonicalize().ok().filter(|file| file.is_file()) else { return fs::write(path, text) };
    let permissions = fs::OpenOptions::new().write(true).open(&file)?.metadata()?.permissions();
    let draft = file.with_file_name(format!(".crease-{}", std::process::id()));
    let mut open = fs::File::create_new(&draft)?;
    let written = open.set_permissions(permissions).and_then(|()| open.write_all(text.as_bytes()));
    written.and_then(|()| fs::rename(&draft, &file)).inspect_err(|_| _ = fs::remove_file(&draft))
}

fn opt(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let result = api::opt(source, &invocation.settings, &invocation.opt_options())?;
    complain(&result.dumps);
    let failed = result.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let status = if failed { Status::Invalid } else { Status::Fine };
    Ok(Outcome { status, output: result.output, diagnostics: result.diagnostics })
}

fn check(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let report = api::check(source, &invocation.settings)?;
    let output = match report.verdict {
        _ if invocation.has("json") => json(&report),
        Verdict::Ok => {
            format!("No error in {}.{}\n", counted(report.ops, "op"), unchecked_remark(report.unchecked_ops))
        }
        _ => String::new(),
    };
    Ok(Outcome { status: report.verdict.into(), output, diagnostics: report.diagnostics })
}

/// Runs the passes, so that the server can be asked about the run.
fn run_on(server: &mut Server, settings: &Settings, source: &str) -> Result<Report, UsageError> {
    match server.answer(Request::Run { source: source.into(), settings: settings.clone() }, drop) {
        Response::Run(run) => Ok(run.report),
        Response::Refused(why) => Err(why.into()),
        _ => unreachable!("a request is answered in kind"),
    }
}

/// The settings for each part of the input that holds anything.
fn each_part(settings: &Settings, source: &str) -> Vec<Settings> {
    let parts = match Server::default().answer(Request::Inspect { source: source.into() }, drop) {
        Response::Inspect(inspection) => inspection.parts,
        _ => unreachable!("a request is answered in kind"),
    };
    let mut each = Vec::new();
    for (index, _) in (0..).zip(&parts).filter(|part| !part.1.is_blank) {
        let mut settings = settings.clone();
        settings.part = Some(index);
        each.push(settings);
    }
    if parts.len() > 1 && !each.is_empty() { each } else { vec![settings.clone()] }
}

fn unchecked_remark(count: u32) -> String {
    match count {
        0 => String::new(),
        _ => format!(" {} went unchecked, being of a dialect or type that Crease does not know.", counted(count, "op")),
    }
}

fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("reports are plain data") + "\n"
}
