//! One state of the IR as lines, each tied to its op.

use rustc_hash::{FxHashMap, FxHashSet};

use super::key;
use crate::api::Diagnostic;
use crate::api::page::{DiffLine, OpKey};
use crate::ir::{Ir, Op};
use crate::syntax::{self, Naming, PrintOptions};
use crate::verify::has_declared_form;

/// Names a line across states: its op, and how many of that op's lines come before it.
pub type LineId = (OpKey, u32);

struct Line {
    start: usize,
    id: LineId,
    is_unchecked: bool,
}

pub struct Listing {
    text: String,
    lines: Vec<Line>,
    problems: FxHashMap<OpKey, Vec<Diagnostic>>,
}

impl Listing {
    pub fn new(ir: &Ir, naming: Naming, faults: Vec<(Op, Diagnostic)>) -> Listing {
        let malformed: FxHashSet<_> =
            faults.iter().map(|fault| fault.0).filter(|&op| !has_declared_form(ir, op)).collect();
        Listing::keyed(ir, naming, &malformed, faults, &key)
    }

    /// The `malformed` ops are shown in generic syntax.
    pub fn keyed(
        ir: &Ir,
        naming: Naming,
        malformed: &FxHashSet<Op>,
        faults: Vec<(Op, Diagnostic)>,
        key: &dyn Fn(Op) -> OpKey,
    ) -> Listing {
        let mut options = PrintOptions { naming, generic_ops: Some(malformed), ..PrintOptions::default() };
        options.write.abbreviates = true;
        let (text, printed) = syntax::print_lines(ir, ir.root, options);
        let mut counts = vec![0; ir.op_capacity()];
        let line = |line: syntax::Line| {
            let ordinal = counts[line.op.index()];
            counts[line.op.index()] += 1;
            Line {
                start: line.start,
                id: (key(line.op), ordinal),
                is_unchecked: ordinal == 0 && ir.is_unchecked(line.op),
            }
        };
        let lines: Vec<_> = printed.into_iter().map(line).collect();
        let mut problems = FxHashMap::<_, Vec<_>>::default();
        for (op, diagnostic) in faults {
            // Custom syntax leaves some ops out, such as bare terminators.
            let shown = ir.ancestors(op).find(|op| counts[op.index()] > 0).unwrap_or(ir.root);
            problems.entry(key(shown)).or_default().push(diagnostic);
        }
        Listing { text, lines, problems }
    }

    /// For text that could not be parsed, where each line stands for an op. A fault goes below the last line whose key
    /// is not above its own.
    pub fn of_lines(lines: &[(OpKey, &str)], faults: Vec<(OpKey, Diagnostic)>) -> Listing {
        let mut listing = Listing { text: String::new(), lines: Vec::new(), problems: FxHashMap::default() };
        for &(key, text) in lines {
            listing.lines.push(Line { start: listing.text.len(), id: (key, 0), is_unchecked: false });
            listing.text.extend([text, "\n"]);
        }
        for (key, diagnostic) in faults {
            let line = lines.iter().map(|line| line.0).filter(|&line| line <= key).max();
            listing
                .problems
                .entry(line.or(lines.first().map(|line| line.0)).unwrap_or(0))
                .or_default()
                .push(diagnostic);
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
        let end = self.lines.get(line + 1).map_or(self.text.len(), |next| next.start);
        self.text[self.lines[line].start..end].trim_end_matches('\n')
    }

    /// An op's problems stand below its first line.
    pub fn problems_at(&self, line: usize) -> &[Diagnostic] {
        let (op, ordinal) = self.id(line);
        self.problems.get(&op).filter(|_| ordinal == 0).map_or(&[], Vec::as_slice)
    }

    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.values().flatten()
    }

    pub fn shown(&self, line: usize, marks: Vec<(u32, u32)>) -> DiffLine {
        DiffLine {
            number: line as u32 + 1,
            text: self.text(line).into(),
            marks,
            op: Some(self.id(line).0),
            invalid: !self.problems_at(line).is_empty(),
            unchecked: self.lines[line].is_unchecked,
        }
    }
}
