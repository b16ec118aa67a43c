//! Trying inputs. Where most inputs are models of a product, the SAT solver may still find none.

use rustc_hash::FxHashMap;

use super::goals::facts;
use super::{Budget, Model, Work};
use crate::eval::Random;
use crate::ir::number::Int;
use crate::prove::terms::{Node, Term, Terms};

const MOST_GUESSES: usize = 64;

/// Of all guesses together.
const MOST_EVALUATIONS: usize = 40_000;

/// A model, if the last of the parts holds when `choose` gives the variables and the results of uninterpreted functions.
pub fn check(t: &Terms, parts: &[Term], choose: &mut dyn FnMut(Term) -> Int) -> Option<Model> {
    let last = parts.last()?.index();
    let mut values = vec![Int::zero(1); last + 1];
    let mut model = Model::default();
    let mut results = FxHashMap::default();
    for &part in parts {
        values[part.index()] = match t.node(part) {
            Node::Variable(number) => model.values.entry(number).or_insert_with(|| choose(part)).clone(),
            Node::Uninterpreted { function, operands } => {
                let operands: Vec<_> = operands.iter().map(|operand| values[operand.index()].clone()).collect();
                results.entry((function, operands)).or_insert_with(|| choose(part)).clone()
            }
            node => node.evaluate(part.width(), &mut |operand| Some(values[operand.index()].clone()))?,
        };
    }
    values[last].is_one().then_some(model)
}

/// The first rounds give small numbers, which are easier to read.
fn number(random: &mut Random, round: usize, width: u32, constants: &[Int]) -> Int {
    let near = Int::new(width, random.between(-1, 1));
    match random.below(1 + round / 4) % 8 {
        _ if round == 0 => Int::from_u64(width, u64::from(width > 1)),
        // Such a variable mostly says that something is poison.
        _ if width == 1 => Int::from_bool(random.below(4) == 0),
        0 => Int::new(width, random.between(0, 7)),
        1 => Int::new(width, random.between(-4, 4)),
        2 => Int::signed_min(width).add(&near),
        3 if !constants.is_empty() => constants[random.below(constants.len())].sext(width).add(&near),
        4 => Int::one_bit(width, random.below(width as usize) as u32).add(&near),
        5 => Int::new(width, random.next() as i64).ashr(random.below(width as usize) as u32),
        _ => Int::new(width, random.next() as i64),
    }
}

/// The condition is the last of the parts. The variables that `hint` has keep their values.
pub fn guess(t: &Terms, parts: &[Term], hint: &Model, budget: &mut Budget) -> Option<Model> {
    let facts = facts(t, *parts.last()?);
    let constants: Vec<_> = parts.iter().filter_map(|&part| t.as_constant(part)).filter(|it| it.width() > 1).collect();
    let mut random = Random(0);
    (0..(MOST_EVALUATIONS / parts.len()).clamp(1, MOST_GUESSES)).find_map(|round| {
        budget.spend(Work::Evaluating, parts.len());
        check(t, parts, &mut |term| {
            let hinted = if let Node::Variable(number) = t.node(term) { hint.values.get(&number) } else { None };
            let known = facts.get(&term).and_then(|&known| t.as_constant(known)).or(hinted.cloned());
            known.unwrap_or_else(|| number(&mut random, round, term.width(), &constants))
        })
    })
}
