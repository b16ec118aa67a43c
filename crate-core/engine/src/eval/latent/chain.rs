//! Reporting a latent fault, with the chain of values that leads to it.

use super::knowledge::Record;
use super::{Footing, Iterations, LatentFault, Search};
use crate::eval::{Fact, describe_bounds, spell};
use crate::ir::{Op, shape};
use crate::problem::{Problem, Span};

const MOST_LINKS: usize = 12;
const SHOWN_OPERANDS: usize = 4;
const SHOWN_ELEMENTS: usize = 8;

impl Search<'_> {
    pub(super) fn report(&mut self, op: Op, mut problem: Box<Problem>, grounds: &[usize]) {
        if self.footing == Footing::Doubtful {
            return;
        }
        let is_general = self.footing == Footing::General;
        let when =
            if is_general { "if it is reached".into() } else { format!("in the {} iteration", self.iteration()) };
        let called = if self.calls.is_empty() { "" } else { "in one call, " };
        problem.message = format!("{called}'{}' is sure to fault {when}: {}", self.ir.name(op), problem.message);
        problem.notes = self.calls.iter().map(|&call| (self.ir.span(call), "through this call".into())).collect();
        problem.notes.extend(self.chain(grounds).into_iter().filter_map(|record| self.link(record)));
        let conditions = self.calls.len() + usize::from(!is_general);
        self.faults.push(LatentFault { op, problem: problem.at(self.ir.span(op)), conditions });
    }

    fn iteration(&self) -> &'static str {
        if self.iterations == Iterations::First { "first" } else { "last" }
    }

    /// The nearest records behind some grounds, from the earliest on.
    fn chain(&self, grounds: &[usize]) -> Vec<usize> {
        let mut chain = grounds.to_vec();
        let mut next = 0;
        while next < chain.len() && chain.len() < MOST_LINKS {
            let belief = &self.known.records[chain[next]].belief;
            if belief.fact.is_some() {
                for &ground in &belief.grounds {
                    if !chain.contains(&ground) {
                        chain.push(ground);
                    }
                }
            }
            next += 1;
        }
        chain.truncate(MOST_LINKS);
        crate::order::sort(&mut chain);
        chain.dedup();
        chain
    }

    fn link(&self, record: usize) -> Option<(Span, String)> {
        let ir = self.ir;
        let Record { value, ref belief } = self.known.records[record];
        let what = match &belief.fact {
            Some(Fact::Constant(datum)) => format!("is {}", spell(datum, ir.ty(value), Some(SHOWN_ELEMENTS))),
            Some(Fact::Range(bounds)) => format!("is {}", describe_bounds(bounds)),
            Some(Fact::Shape(sizes)) => format!("has the shape {}", shape::describe(sizes)),
            None => format!("has the shape {}", shape::describe(ir.ty(value).ranked_shape()?)),
        };
        let why = match ir.defining_op(value) {
            _ if belief.is_singled_out => format!(" in the {} iteration", self.iteration()),
            Some(op) if (1..=SHOWN_OPERANDS).contains(&ir.operand_count(op)) && ir.region_count(op) == 0 => {
                let operands: Vec<_> = ir.operands(op).into_iter().map(self.name_of).collect();
                format!(", by '{}' of {}", ir.name(op), operands.join(", "))
            }
            Some(op) => format!(", by '{}'", ir.name(op)),
            None => String::new(),
        };
        Some((ir.value_span(value), format!("{} {what}{why}", (self.name_of)(value))))
    }
}
