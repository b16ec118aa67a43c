//! Parsing what a compiler printed. It may be another release of MLIR, and its IR may be ill-formed.

use super::{Failure, Module, OpParser, ParseOptions, parse_as_its_release};
use crate::define::Releases;
use crate::ir::Name;
use crate::problem::{Fallible, Problem, Span};
use crate::syntax::TokenKind;
use crate::syntax::lexer::token_at;
use crate::syntax::releases::Origin;

/// Each name that is kept as text costs one more reading of the dump.
const MOST_UNREAD_NAMES: usize = 48;

/// Where an op does not parse, all ops of its name are kept as text. Also gives those names, each with its error.
/// `known` is what other dumps of the compiler have shown.
pub fn parse_dump(source: &str, part: Span, known: &Origin) -> (Fallible<Module>, Vec<(String, Problem)>) {
    let options = ParseOptions {
        allows_unregistered: true,
        is_lenient: true,
        ruled_out: Some(Releases::UNTIL_21.iter().filter(|&release| known.rules_out(release)).collect()),
        is_newer: known.releases().is_newer(),
        ..ParseOptions::default()
    };
    let mut unread = Vec::<(String, Problem)>::new();
    loop {
        let new_parser = |options| {
            let mut parser = OpParser::new(source, part, options);
            parser.is_dump = true;
            parser.origin.adopt(known);
            parser.kept_as_text = unread.iter().map(|(name, _)| Name::new(name)).collect();
            parser
        };
        let Failure { problem, op_span, .. } = match parse_as_its_release(options, &new_parser) {
            Ok(module) => return (Ok(module), unread),
            Err(failure) => failure,
        };
        let is_new = |name: &&str| unread.len() < MOST_UNREAD_NAMES && unread.iter().all(|(other, _)| other != name);
        let Some(name) = op_on_line(source, part, op_span).filter(is_new) else {
            // Later errors may come from keeping ops as text, so the first one is reported.
            let first = unread.into_iter().next().map_or(problem, |(_, first)| Box::new(first));
            return (Err(first), Vec::new());
        };
        unread.push((name.into(), *problem));
    }
}

/// A printer starts each op on a line of its own, so what was taken for a second one there is the rest of the first.
fn op_on_line(source: &str, part: Span, at: Span) -> Option<&str> {
    let line = source.get(part.start as usize..at.end as usize)?.rsplit('\n').next()?.trim_start();
    let line = match line.split_once('=') {
        _ if !line.starts_with('%') => line,
        Some((_results, rest)) => rest,
        None => return None,
    };
    let name = token_at(line, 0);
    if !matches!(name.kind, TokenKind::Word | TokenKind::Str) {
        return None;
    }
    Some(line[name.span.range()].trim_matches('"'))
}
