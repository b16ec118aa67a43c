//! What a text says about how to run it: its parts, and the passes of its RUN line or its reproducer.

use super::recognise::{Text, recognise};
use super::source::Source;
use crate::data::Settings;
use crate::data::views::{Inspection, Part};
use crate::passes::pipeline::{Pipeline, split_flag, split_outside_brackets};
use crate::problem::Span;
use crate::syntax::lexer::{TokenKind, token_at, unescape};

/// Flags of mlir-opt that are no passes start like this.
const OTHER_FLAGS: [&str; 9] =
    ["mlir-", "allow-", "split-", "verify-", "debug", "no-", "emit-", "load-", "run-reproducer"];

pub fn inspect(text: String) -> Inspection {
    // The page has passes to run, unless the user takes them away.
    let settings = Settings { pipeline: "canonicalize".into(), ..Settings::default() };
    let Text::Ir(source) = recognise(text.into(), &settings) else {
        return Inspection { parts: Vec::new(), pipeline: None, missing_passes: Vec::new() };
    };
    let part = |(index, span): (usize, Span)| {
        let title =
            first_symbol(&source.code()[span.range()]).map_or_else(|| format!("Part {}", index + 1), String::from);
        Part { title, place: source.place(span), is_blank: !source.holds_code(span) }
    };
    let AskedPasses { known, missing } = asked_passes(&source);
    let parts = source.parts().into_iter().enumerate().map(part).collect();
    Inspection { parts, pipeline: known, missing_passes: missing }
}

struct AskedPasses {
    /// The pipeline of those that Crease has.
    known: Option<String>,
    missing: Vec<String>,
}

fn asked_passes(source: &Source) -> AskedPasses {
    let asked = reproducer_pipeline(source.code()).or_else(|| run_line_flags(source.code()));
    let (pipeline, missing) = asked.and_then(|text| Pipeline::parse_known(&text, &|_| false).ok()).unwrap_or_default();
    AskedPasses { known: (!pipeline.is_empty()).then(|| pipeline.to_string()), missing }
}

/// What a run of `pipeline` leaves out of the passes that the text asks for, unless the user has plainly chosen others.
pub fn missing_passes(source: &Source, pipeline: &str) -> Vec<String> {
    let AskedPasses { known, missing } = asked_passes(source);
    let is_users_choice = known.is_some_and(|known| known != pipeline);
    if is_users_choice { Vec::new() } else { missing }
}

fn first_symbol(text: &str) -> Option<&str> {
    let tokens = std::iter::successors(Some(token_at(text, 0)), |token| Some(token_at(text, token.span.end as usize)));
    let symbol =
        tokens.take_while(|token| token.kind != TokenKind::End).find(|token| token.kind == TokenKind::Symbol)?;
    text.get(symbol.span.range())
}

fn reproducer_pipeline(text: &str) -> Option<String> {
    let (_, resource) = text.rsplit_once("mlir_reproducer:")?;
    let (_, rest) = resource.split_once("pipeline:")?;
    let string = token_at(rest, 0);
    if string.kind != TokenKind::Str {
        return None;
    }
    String::from_utf8(unescape(&rest[string.span.range()])).ok()
}

/// The pass flags of the first command that has any.
fn run_line_flags(text: &str) -> Option<String> {
    let lines =
        text.lines().filter_map(|line| line.trim_start_matches(['/', ' ', '\t', '\u{feff}']).strip_prefix("RUN:"));
    let script = lines.map(str::trim).collect::<Vec<_>>().join("\n").replace("\\\n", " ");
    let commands = script.lines().flat_map(|line| split_outside_brackets(line, |c| c == '|'));
    commands.filter(|command| !command.starts_with("FileCheck")).map(pass_flags).find(|flags| !flags.is_empty())
}

fn pass_flags(command: &str) -> String {
    let command = command.replace("-pass-pipeline ", "-pass-pipeline=");
    let is_pass = |word: &&str| {
        let (name, _) = split_flag(word);
        word.starts_with('-') && name.len() > 1 && !OTHER_FLAGS.iter().any(|other| name.starts_with(other))
    };
    split_outside_brackets(&command, char::is_whitespace).into_iter().filter(is_pass).collect::<Vec<_>>().join(" ")
}
