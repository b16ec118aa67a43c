//! Translation to LLVM IR, as `mlir-translate --mlir-to-llvmir` does it. What it does not cover is refused by name.

mod attributes;
mod blocks;
mod constants;
mod fold;
mod intrinsics;
mod symbols;
mod templates;
mod text;

use std::rc::Rc;

use crease_base::prelude::*;
use crease_engine::limits::TRANSLATED_BYTES;
use crease_engine::problem::Problem;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::layout::Layout;

/// An LLVM value.
type Term = Rc<Typed>;

#[derive(PartialEq)]
struct Typed {
    ty: Type,
    form: Form,
}

#[derive(PartialEq)]
enum Form {
    /// Of a pointer too: null, or an integer made into one.
    Number(Scalar),
    /// Of any other type.
    Zero,
    Undef,
    Poison,
    Members(Vec<Term>),
    /// An array or vector with one value in all places.
    Repeated(Term),
    /// A number of bytes after a symbol, with the flags of a getelementptr.
    Address {
        symbol: Op,
        offset: i64,
        flags: u64,
    },
    /// A constant that only the linker can work out, as text.
    Expression(String),
    /// An argument or an instruction's result, as text.
    Local(String),
}

fn term(ty: Type, form: Form) -> Term {
    Rc::new(Typed { ty, form })
}

struct Translator<'a> {
    ir: &'a Ir,
    layout: Layout,
    terms: FxHashMap<Value, Term>,
    /// Each named struct so far, and each intrinsic, with its line.
    structs: IndexMap<String, String, FxBuildHasher>,
    intrinsics: IndexMap<String, String, FxBuildHasher>,
    /// What is left of [`TRANSLATED_BYTES`]. At 0, texts come out incomplete, and the op at hand is refused.
    budget: u64,
}

/// The IR must be valid, with every gap in the verifiers closed.
pub fn translate(ir: &Ir) -> Fallible<String> {
    let (terms, structs, intrinsics) = Default::default();
    let layout = Layout::at(ir, ir.root);
    let mut translator = Translator { ir, layout, terms, structs, intrinsics, budget: TRANSLATED_BYTES };
    translator.module().map_err(|problem| problem.or_at(ir.span(ir.root)))
}

fn is_translated(ir: &Ir, op: Op) -> bool {
    ir.def(op).dialect_name() == "llvm"
}

fn refusal(what: &str) -> Box<Problem> {
    problem!("untranslated", "Crease does not translate {what} to LLVM IR")
}

fn refused_op(ir: &Ir, op: Op) -> Box<Problem> {
    let name = ir.name(op);
    match is_translated(ir, op) {
        true => refusal(&format!("'{name}'")),
        false => problem!("untranslated", "'{name}' is not of the llvm dialect, so it has no LLVM IR; lower it first"),
    }
}

/// Whether a list of words has this one.
fn is_among(word: &str, words: &str) -> bool {
    words.split([' ', '{', '}']).any(|listed| listed == word)
}

/// The op's name without `llvm.`.
fn short_name(ir: &Ir, op: Op) -> &'static str {
    ir.def(op).name.strip_prefix("llvm.").unwrap_or("?")
}

impl Translator<'_> {
    /// Whether the budget allows for that much more.
    fn spend(&mut self, bytes: u64) -> bool {
        self.budget = self.budget.saturating_sub(bytes);
        self.budget > 0
    }

    /// Blames an op for what goes wrong while it is translated.
    fn within(&mut self, op: Op, work: fn(&mut Self, Op) -> Fallible<String>) -> Fallible<String> {
        let outcome = work(self, op).and_then(|text| {
            require!(self.budget > 0, "limit", "the LLVM IR would pass the limit of {} MiB", TRANSLATED_BYTES >> 20);
            Ok(text)
        });
        outcome.map_err(|problem| problem.or_at(self.ir.span(op)))
    }

    fn term(&self, value: Value) -> Fallible<Term> {
        self.terms.get(&value).cloned().ok_or_else(|| refusal("a use that comes before its definition"))
    }

    fn operands(&self, values: &[Value]) -> Fallible<Vec<Term>> {
        values.iter().map(|&value| self.term(value)).collect()
    }
}
