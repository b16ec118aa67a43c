//! The `mlir_reproducer` resource, with which a crash reproducer says how to run it.

use crate::passes::pipeline::split_anchor;
use crate::problem::{Fallible, Span, problem};
use crate::syntax::lexer::{Token, TokenKind, token_at};
use crate::syntax::{Resource, Resources};

const GROUP: &str = "mlir_reproducer";

#[derive(Default)]
pub struct Reproducer {
    pub pipeline: Option<String>,
    pub verify_each: Option<bool>,
}

impl Reproducer {
    /// Takes it out of the resources of a part, since mlir-opt does not print one that it has run.
    pub fn take(resources: &mut Resources, text: &str, part: Span) -> Fallible<Reproducer> {
        let mut reproducer = Reproducer::default();
        for (key, value) in resources.take_external(GROUP) {
            let fault = |what: &str| problem!("reproducer", "a reproducer's '{key}' {what}").at(find(&key, text, part));
            match (key.as_str(), value) {
                ("pipeline", Resource::String(bytes)) => {
                    let pipeline = String::from_utf8_lossy(&bytes);
                    if split_anchor(&pipeline).is_none() {
                        return Err(fault("must name the op that it runs on, as in 'builtin.module(cse)'"));
                    }
                    reproducer.pipeline = Some(pipeline.into());
                }
                ("verify_each", Resource::Bool(value)) => reproducer.verify_each = Some(value),
                // Crease has one thread anyway.
                ("disable_threading", Resource::Bool(_)) => {}
                ("pipeline", _) => return Err(fault("must be a string")),
                ("verify_each" | "disable_threading", _) => return Err(fault("must be true or false")),
                _ => return Err(fault("means nothing; the keys are pipeline, verify_each and disable_threading")),
            }
        }
        Ok(reproducer)
    }
}

/// Where a key of the reproducer stands.
fn find(key: &str, text: &str, part: Span) -> Span {
    let text = &text[..part.end as usize];
    let is = |token: &Token, word: &str| text.get(token.span.range()).is_some_and(|own| own.trim_matches('"') == word);
    let first = token_at(text, part.start as usize);
    let tokens = std::iter::successors(Some(first), |token| Some(token_at(text, token.span.end as usize)));
    let mut in_group = tokens.take_while(|token| token.kind != TokenKind::End).skip_while(|token| !is(token, GROUP));
    in_group.find(|token| is(token, key)).unwrap_or(first).span
}
