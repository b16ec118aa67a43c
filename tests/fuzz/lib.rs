//! What each fuzz target does with its input. None may panic, hang or run out of stack or memory.

#[cfg(feature = "targets")]
mod mutator;

use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{self, Behavior, OptOptions, Settings};
#[cfg(feature = "targets")]
pub use mutator::mutate;

/// Parses and verifies, strictly and leniently, and prints in both syntaxes.
pub fn ir(bytes: &[u8]) {
    let (text, settings) = (api::decode(bytes), Settings::default());
    let _ = api::check(&text, &settings);
    for is_generic in [false, true] {
        let mut options = OptOptions::default();
        options.allow_unregistered_dialect = true;
        (options.print_op_generic, options.print_debuginfo) = (is_generic, is_generic);
        if api::opt(&text, &settings, &options).is_ok_and(|ran| ran.output.is_empty()) {
            break;
        }
    }
}

pub fn log(bytes: &[u8]) {
    visit(&api::decode(bytes), Settings::default());
}

/// Takes IR, the line `//--- rules` and the rules, or rules alone.
pub fn rules(bytes: &[u8]) {
    let text = api::decode(bytes);
    let (source, rules) = text.split_once("//--- rules\n").unwrap_or(("", &text));
    let mut settings = Settings::default();
    (settings.rules, settings.no_meaning) = (rules.into(), true);
    let _ = api::explain(source, &settings);
}

/// Runs the passes of the `// RUN:` line, or else `canonicalize`, under the behaviour that the length chooses.
pub fn passes(bytes: &[u8]) {
    let source = api::decode(bytes);
    let Response::Inspect(found) = Server::default().answer(Request::Inspect { source: source.to_string() }, drop)
    else {
        return;
    };
    let mut settings = Settings::default();
    settings.pipeline = found.pipeline.filter(|passes| !passes.is_empty()).unwrap_or("canonicalize".into());
    settings.behavior = if bytes.len().is_multiple_of(2) { Behavior::Mlir22 } else { Behavior::Fixed };
    visit(&source, settings);
}

/// Asks what the page does about a run, at its first break or else its last step.
fn visit(source: &str, settings: Settings) {
    let mut server = Server::default();
    let Response::Run(run) = server.answer(Request::Run { source: source.into(), settings }, drop) else { return };
    let state = run.report.steps;
    let step = run.report.breaks.first().map_or(state, |first| first.step);
    let mut ask = |request| server.answer(request, drop);
    if let Response::Step(detail) = ask(Request::Step { step, filter: String::new() }) {
        ask(Request::History { op: detail.op });
        ask(Request::Attempts { state: step.saturating_sub(1), op: detail.op });
    }
    ask(Request::Steps { filter: String::new(), offset: 0, limit: 100 });
    ask(Request::Diff {
        from: step.saturating_sub(1),
        to: step,
        unified: false,
        expanded: vec![],
        offset: 0,
        limit: 100,
    });
    ask(Request::Graph { step });
    ask(Request::Inside { step });
    ask(Request::Symbol { offset: source.len() as u32 / 2 });
    ask(Request::Text { state });
    ask(Request::Meaning);
    if run.has_llvm_ops {
        ask(Request::Translate { state: 0 });
    }
    if run.conformance.is_some() {
        ask(Request::Legality { state });
    }
}

#[test]
fn no_target_panics_on_an_example_or_a_finding() {
    for folder in ["../../static/examples", "findings"] {
        // Git keeps no empty folder.
        for file in std::fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
            println!("{}", file.path().display());
            let bytes = std::fs::read(file.path()).unwrap();
            [ir, log, rules, passes].iter().for_each(|target| target(&bytes));
        }
    }
}
