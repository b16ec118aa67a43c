//! Parsing one dump, which may come from another release of MLIR and may be one function of many.

use std::hash::{DefaultHasher, Hasher};

use rustc_hash::FxHashSet;

use super::{Excerpt, Release};
use crate::define::{Guards, Releases};
use crate::ir::{Attr, Ir, Op};
use crate::problem::{Fallible, Problem, Span};
use crate::syntax::releases::Origin;
use crate::syntax::{self, Module, PrintOptions};
use crate::verify::{UnknownOps, Verifier, has_declared_form};

pub struct Reading {
    pub module: Fallible<Module>,
    /// Why ops of known dialects were kept as text: the first error for each name.
    pub(super) unread: Vec<(String, Problem)>,
}

/// The ops that only generic syntax can show.
pub fn malformed(ir: &Ir) -> FxHashSet<Op> {
    malformed_in(ir, ir.root)
}

fn malformed_in(ir: &Ir, op: Op) -> FxHashSet<Op> {
    ir.pre_order(op).into_iter().filter(|&op| !has_declared_form(ir, op)).collect()
}

/// A hash that is the same for IR that differs only in its names, aliases, locations and choice of syntax.
pub fn fingerprint(ir: &Ir) -> u64 {
    fingerprint_of(ir, ir.root)
}

pub fn fingerprint_of(ir: &Ir, op: Op) -> u64 {
    let options = PrintOptions {
        generic_ops: Some(&malformed_in(ir, op)),
        local_scope: true,
        as_reference: true,
        ..PrintOptions::default()
    };
    let mut hasher = DefaultHasher::new();
    hasher.write(syntax::print(ir, op, options).as_bytes());
    hasher.finish()
}

impl Reading {
    /// It has no exemptions yet, as those depend on who vouches for it.
    pub fn unverified(text: &str, span: Span, release: &Release) -> Reading {
        let (module, unread) = syntax::parse_dump(text, span, release.known().unwrap_or(&Origin::default()));
        Reading { module, unread }
    }

    /// Of a dump that was verified before, so that the laxest rules will do.
    pub fn new(text: &str, span: Span, release: &Release) -> Reading {
        let mut reading = Reading::unverified(text, span, release);
        if release.has_exemptions
            && let Ok(Module { ir, .. }) = &mut reading.module
        {
            Verifier::new(Guards::None, UnknownOps::Trusted).problems_in_its_release(ir, Releases::all());
        }
        reading
    }

    pub fn of_text(text: &str, release: &Release) -> Reading {
        Reading::new(text, Span::new(0, text.len()), release)
    }

    /// Of a text that is no part of a log.
    pub fn alone(text: &str) -> Reading {
        Reading::of_text(text, &Release::default())
    }

    /// The spans of its ops and values are those in the log.
    pub fn of_excerpt(log: &str, excerpt: &Excerpt, release: &Release) -> Reading {
        if let Some(span) = excerpt.only_span() {
            return Reading::new(log, span, release);
        }
        let mut reading = Reading::of_text(&excerpt.text(log), release);
        let Ok(Module { ir, mentions, .. }) = &mut reading.module else { return reading };
        let locate = excerpt.locator();
        let in_log = |span: Span| {
            let start = locate(span.start).min(log.len() as u32);
            Span { start, end: (start + (span.end - span.start)).min(log.len() as u32) }
        };
        mentions.iter_mut().for_each(|(span, _)| *span = in_log(*span));
        for op in ir.pre_order(ir.root) {
            ir.set_span(op, in_log(ir.span(op)));
            let arguments = ir.child_blocks(op).flat_map(|block| ir.args(block));
            for value in Vec::from_iter(arguments.chain(ir.results(op))) {
                if let Some(span) = ir.name_span(value) {
                    ir.set_value_span(value, in_log(span));
                }
            }
        }
        reading
    }

    pub fn ir(&self) -> Option<&Ir> {
        self.module.as_ref().ok().map(|module| &module.ir)
    }

    /// The function that the parser put a fragment in.
    pub fn wrapper(&self) -> Option<Op> {
        self.module.as_ref().ok()?.wrapper
    }
}

/// The symbols that an op refers to and that Crease cannot find.
pub fn unresolved(ir: &Ir, op: Op) -> impl Iterator<Item = Attr> {
    ir.references(op).into_iter().filter(move |&reference| ir.resolve_symbol(op, reference).is_none())
}
