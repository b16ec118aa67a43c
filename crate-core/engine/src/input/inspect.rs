//! What a text says about how to run it: its parts, and the passes of its RUN line or its reproducer.

use super::recognise::{Text, recognise};
use super::run_lines::{self, MLIR_OPT};
use super::source::Source;
use crate::data::Settings;
use crate::data::referral::Referral;
use crate::data::views::{AskedRun, Inspection, Part};
use crate::passes::pipeline::{Pipeline, no_such_passes, tool_flags};
use crate::problem::Span;
use crate::syntax::lexer::{TokenKind, token_at, unescape};

pub fn inspect(text: String) -> Inspection {
    // The page has passes to run, unless the user takes them away.
    let settings = Settings { pipeline: "canonicalize".into(), ..Settings::default() };
    let Text::Ir(source) = recognise(text.into(), &settings) else { return of_runs(Vec::new()) };
    let part = |(index, span): (usize, Span)| {
        let code = &source.code()[span.range()];
        Part {
            title: first_symbol(code).map_or_else(|| format!("Part {}", index + 1), String::from),
            place: source.place(span),
            is_blank: !source.holds_code(span),
            expects_error: memchr::memmem::find(code.as_bytes(), b"expected-error").is_some(),
        }
    };
    let parts = source.parts().into_iter().enumerate().map(part).collect();
    Inspection { parts, ..without_parts(&source) }
}

pub fn without_parts(source: &Source) -> Inspection {
    of_runs(asked_runs(source.code()))
}

fn of_runs(runs: Vec<AskedRun>) -> Inspection {
    let pipeline = runs.iter().map(|run| &run.pipeline).find(|pipeline| !pipeline.is_empty()).cloned();
    let mut missing_passes = Vec::new();
    for name in runs.iter().flat_map(|run| &run.missing_passes) {
        if !missing_passes.contains(name) {
            missing_passes.push(name.clone());
        }
    }
    Inspection { parts: Vec::new(), pipeline, missing_passes, runs }
}

/// A reproducer's passes go before those of RUN lines.
fn asked_runs(text: &str) -> Vec<AskedRun> {
    let runs = run_lines::runs(text);
    let Some(passes) = reproducer_pipeline(text) else { return runs };
    let mut run = AskedRun::of(runs.first().map_or(MLIR_OPT, |run| &run.tool));
    let why = run_lines::take_passes(&mut run, &passes);
    run.referral = why.map(|why| refer(why, &run.tool, &passes));
    vec![run]
}

fn refer(why: String, tool: &str, passes: &str) -> Referral {
    let mut words = vec![tool.into()];
    words.extend(tool_flags(passes));
    Referral::of_command(why, &words)
}

/// For the passes that the user names, if Crease lacks any.
pub fn referral(passes: &str) -> Option<Referral> {
    // What else may be wrong with them is told by the run.
    let (_, missing) = Pipeline::parse_known(passes, &|_| true).ok()?;
    if missing.is_empty() { None } else { Some(refer(no_such_passes(&missing), MLIR_OPT, passes)) }
}

fn first_symbol(text: &str) -> Option<&str> {
    let tokens = std::iter::successors(Some(token_at(text, 0)), |token| Some(token_at(text, token.span.end as usize)));
    let symbol =
        tokens.take_while(|token| token.kind != TokenKind::End).find(|token| token.kind == TokenKind::Symbol)?;
    text.get(symbol.span.range())
}

fn reproducer_pipeline(text: &str) -> Option<String> {
    let (before, resource) = text.rsplit_once("mlir_reproducer:")?;
    // A test of reproducers has one in its CHECK lines.
    if before.rsplit('\n').next()?.contains("//") {
        return None;
    }
    let (_, rest) = resource.split_once("pipeline:")?;
    let string = token_at(rest, 0);
    if string.kind != TokenKind::Str {
        return None;
    }
    String::from_utf8(unescape(&rest[string.span.range()])).ok()
}
