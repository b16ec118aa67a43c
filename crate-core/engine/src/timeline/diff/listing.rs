//! One state of the IR as lines, each tied to its op.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::data::Diagnostic;
use crate::data::views::{DiffLine, OpKey};
use crate::ir::{Ir, Op};
use crate::syntax::releases::Respelt;
use crate::syntax::{self, Names, PrintOptions};

/// Names a line across states.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LineId {
    pub op: OpKey,
    /// How many of that op's lines come before it.
    pub ordinal: u32,
}

/// An error to show below the op at fault, which is an [`Op`] or its key.
#[derive(Clone)]
pub struct OpError<T = Op> {
    pub op: T,
    pub diagnostic: Diagnostic,
}

/// A line of text that stands for an op.
pub struct TextLine<'a> {
    pub key: OpKey,
    pub text: &'a str,
}

struct Line {
    text: Range<usize>,
    id: LineId,
    is_unchecked: bool,
}

pub struct Listing {
    text: String,
    lines: Vec<Line>,
    problems: FxHashMap<OpKey, Vec<Diagnostic>>,
}

/// How the ops of one state are spelt.
pub struct Spelling<'a> {
    pub ir: &'a Ir,
    names: Cow<'a, Names>,
    /// These are shown in generic syntax.
    malformed: &'a FxHashSet<Op>,
    /// Set if the text is of another release.
    respelt: Option<Respelt>,
}

impl<'a> Spelling<'a> {
    pub fn new(ir: &'a Ir, names: &'a Names, malformed: &'a FxHashSet<Op>) -> Spelling<'a> {
        let respelt = Respelt::of(ir, &|op| malformed.contains(&op));
        let names = match &respelt {
            Some(respelt) if !respelt.added.is_empty() => Cow::Owned(names.with_added(respelt)),
            _ => Cow::Borrowed(names),
        };
        Spelling { ir, names, malformed, respelt }
    }

    /// The line of a constant that only the release's spelling has belongs to the op that needs it.
    pub fn lines(&self, op: Op, left_blank: &dyn Fn(Op) -> bool) -> (String, Vec<syntax::Line>) {
        let added = self.respelt.as_ref().map(|respelt| &respelt.added);
        let user_of = |op: Op| added.and_then(|added| added.get(&op).copied());
        let left_blank = &|op| user_of(op).is_none() && left_blank(op);
        let mut options =
            PrintOptions { generic_ops: Some(self.malformed), left_blank: Some(left_blank), ..PrintOptions::default() };
        options.write.abbreviates = true;
        let printed = self.respelt.as_ref().map_or(self.ir, |respelt| &respelt.ir);
        let (text, mut lines) = syntax::print_lines(printed, op, options, &self.names);
        for line in &mut lines {
            line.op = user_of(line.op).unwrap_or(line.op);
        }
        (text, lines)
    }
}

impl Listing {
    pub fn new(
        spelling: Spelling,
        errors: Vec<OpError>,
        key: &dyn Fn(Op) -> OpKey,
        left_blank: &dyn Fn(Op) -> bool,
    ) -> Listing {
        let ir = spelling.ir;
        let (text, printed) = spelling.lines(ir.root, left_blank);
        let mut counts = vec![0; ir.op_capacity()];
        let mut lines = Vec::with_capacity(printed.len());
        for (index, &syntax::Line { start, op }) in printed.iter().enumerate() {
            let end = printed.get(index + 1).map_or(text.len(), |next| next.start - 1);
            let ordinal = counts[op.index()];
            counts[op.index()] += 1;
            lines.push(Line {
                text: start..end,
                id: LineId { op: key(op), ordinal },
                is_unchecked: ordinal == 0 && (ir.has_regions(op) || !left_blank(op)) && ir.is_unchecked(op),
            });
        }
        let mut problems = FxHashMap::<_, Vec<_>>::default();
        for OpError { op, diagnostic } in errors {
            // Custom syntax leaves some ops out, such as bare terminators.
            let shown = ir.ancestors(op).find(|op| counts[op.index()] > 0).unwrap_or(ir.root);
            problems.entry(key(shown)).or_default().push(diagnostic);
        }
        Listing { text, lines, problems }
    }

    /// For text that could not be parsed, where each line stands for an op. An error goes below the last line whose key
    /// is not above its own.
    pub fn of_lines(lines: &[TextLine], errors: Vec<OpError<OpKey>>) -> Listing {
        let mut listing = Listing { text: String::new(), lines: Vec::new(), problems: FxHashMap::default() };
        for &TextLine { key, text } in lines {
            let start = listing.text.len();
            let id = LineId { op: key, ordinal: 0 };
            listing.lines.push(Line { text: start..start + text.len(), id, is_unchecked: false });
            listing.text += text;
        }
        let first_key = lines.first().map_or(0, |line| line.key);
        for OpError { op, diagnostic } in errors {
            let key = lines.iter().map(|line| line.key).filter(|&key| key <= op).max();
            listing.problems.entry(key.unwrap_or(first_key)).or_default().push(diagnostic);
        }
        listing
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn id(&self, line: usize) -> LineId {
        self.lines[line].id
    }

    pub fn text(&self, line: usize) -> &str {
        &self.text[self.lines[line].text.clone()]
    }

    /// An op's problems stand below its first line.
    pub fn problems_at(&self, line: usize) -> &[Diagnostic] {
        let LineId { op, ordinal } = self.id(line);
        if ordinal > 0 { &[] } else { self.problems.get(&op).map_or(&[], Vec::as_slice) }
    }

    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.values().flatten()
    }

    pub fn shown(&self, line: usize, marks: Vec<(u32, u32)>) -> DiffLine {
        DiffLine {
            number: line as u32 + 1,
            text: self.text(line).into(),
            marks,
            op: Some(self.id(line).op),
            invalid: !self.problems_at(line).is_empty(),
            unchecked: self.lines[line].is_unchecked,
        }
    }
}
