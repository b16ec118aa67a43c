//! Looking for a model of one goal, by abstraction and refinement.
//!
//! Products, quotients and shifts start out as free bits, like the results of uninterpreted functions. If there is no model
//! even so, there is none. A model is checked by evaluating the goal. If it fails, the SAT solver is told the lemmas that
//! it breaks, or else the circuits of the ops that it has wrong, and is asked again.

use rustc_hash::FxHashMap;

use super::blast::Word;
use super::gates::TRUE;
use super::goals::Goal;
use super::guess::{check, guess};
use super::lemmas::{Lemmas, expansion};
use super::sat::Sat;
use super::{Answer, Budget, Model, Work};
use crate::ir::number::Int;
use crate::limits;
use crate::prove::terms::Binary::{Div, Mul, MulOverflows, Rem, ShiftLeft, ShiftRight};
use crate::prove::terms::{Node, Term, Terms};

/// What the circuit of an op costs the SAT solver.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    /// It is blasted at once.
    Low,
    Medium,
    High,
}

fn cost(t: &Terms, node: &Node) -> Cost {
    let Node::Binary(op, a, b) = *node else { return Cost::Low };
    match (op, t.as_constant(b)) {
        (Mul, Some(factor)) if factor.abs().is_power_of_two() => Cost::Low,
        (Div(_) | Rem(_), Some(divisor)) if divisor.popcount() <= 1 => Cost::Low,
        (Mul | Div(_) | Rem(_), Some(_)) | (ShiftLeft | ShiftRight(_), None) => Cost::Medium,
        (Mul | Div(_) | Rem(_) | MulOverflows(_), None) if a.width() <= 8 => Cost::Medium,
        (Mul | Div(_) | Rem(_) | MulOverflows(_), None) => Cost::High,
        _ => Cost::Low,
    }
}

struct Search<'a> {
    t: &'a Terms,
    sat: Sat,
    /// By a term's index. It is empty for one that is not blasted.
    words: Vec<Word>,
    /// The terms whose bits were left free.
    free: Vec<Term>,
    lemmas: Lemmas<'a>,
}

impl Search<'_> {
    /// `None` if it takes too many gates.
    fn blast(&mut self, root: Term) -> Option<()> {
        let t = self.t;
        let mut pending = vec![root];
        while let Some(&term) = pending.last() {
            let node = t.node(term);
            let expanded = expansion(t, &node);
            self.words.resize(t.count(), Word::new());
            if !self.words[term.index()].is_empty() {
                pending.pop();
                continue;
            }
            let needed = node.operands().into_iter().chain(expanded);
            pending.extend(needed.filter(|operand| self.words[operand.index()].is_empty()));
            if pending.last() != Some(&term) {
                continue;
            }
            let is_free = matches!(node, Node::Uninterpreted { .. }) || cost(t, &node) > Cost::Low;
            self.words[term.index()] = match expanded {
                Some(expanded) => self.words[expanded.index()].clone(),
                None if is_free => {
                    self.free.push(term);
                    self.sat.circuit.inputs(term.width())
                }
                None => self.sat.circuit.blast(&node, term.width(), &self.words),
            };
            if is_free || expanded.is_some() {
                self.lemmas.note(term);
            }
            self.check_size()?;
        }
        Some(())
    }

    fn check_size(&self) -> Option<()> {
        (self.sat.circuit.size() <= limits::PROOF_GATES).then_some(())
    }

    fn require(&mut self, condition: Term) -> Option<()> {
        self.blast(condition)?;
        self.sat.require(self.words[condition.index()][0]);
        Some(())
    }

    /// The value of each term in the solver's model. One that the solver does not know is computed from its operands.
    fn values(&self) -> Vec<Int> {
        let gates = self.sat.values();
        let mut values: Vec<Int> = Vec::new();
        for index in 0..self.t.count() {
            let term = self.t.at(index);
            let mut bytes = vec![0; term.width().div_ceil(8) as usize];
            let word = self.words.get(index).map_or(&[][..], |word| word);
            for (place, bit) in word.iter().enumerate() {
                bytes[place / 8] |= u8::from(gates[bit.gate()] != bit.is_negated()) << (place % 8);
            }
            let computed = if word.is_empty() { self.computed(term, &values) } else { None };
            values.push(computed.unwrap_or_else(|| Int::from_le_bytes(term.width(), &bytes)));
        }
        values
    }

    fn computed(&self, term: Term, values: &[Int]) -> Option<Int> {
        self.t.node(term).evaluate(term.width(), &mut |operand| Some(values[operand.index()].clone()))
    }

    /// Requires equal results of like ops whose operands are equal in the model. Says whether any were not.
    fn add_congruences(&mut self, values: &[Int]) -> bool {
        let t = self.t;
        let mut firsts = FxHashMap::default();
        let mut has_added = false;
        for &term in &self.free {
            let operands = t.node(term).operands();
            let function = t.node(term).map(&|_| t.at(0));
            let arguments: Vec<_> = operands.iter().map(|operand| &values[operand.index()]).collect();
            let first: Term = *firsts.entry((function, arguments)).or_insert(term);
            if values[first.index()] == values[term.index()] {
                continue;
            }
            let circuit = &mut self.sat.circuit;
            let mut is_same_call = TRUE;
            for (a, b) in t.node(first).operands().into_iter().zip(operands) {
                let is_same = circuit.equal(&self.words[a.index()], &self.words[b.index()]);
                is_same_call = circuit.and(is_same_call, is_same);
            }
            let is_same_result = circuit.equal(&self.words[first.index()], &self.words[term.index()]);
            let congruence = circuit.or(!is_same_call, is_same_result);
            self.sat.require(congruence);
            has_added = true;
        }
        has_added
    }

    /// Gives the solver the circuits of the cheapest ops that the model has wrong, among those that the goal is made of.
    fn add_circuits(&mut self, values: &[Int], needed: &[Term]) -> Option<()> {
        let t = self.t;
        let is_wrong = |&term: &Term| self.computed(term, values).is_some_and(|right| right != values[term.index()]);
        let wrong: Vec<_> = needed.iter().copied().filter(is_wrong).collect();
        let least = wrong.iter().map(|&term| cost(t, &t.node(term))).min()?;
        for term in wrong.into_iter().filter(|&term| cost(t, &t.node(term)) == least) {
            let exact = self.sat.circuit.blast(&t.node(term), term.width(), &self.words);
            self.check_size()?;
            let is_exact = self.sat.circuit.equal(&exact, &self.words[term.index()]);
            self.sat.require(is_exact);
        }
        Some(())
    }

    /// The condition is the last of the parts. `None` if it is too hard.
    fn run(&mut self, parts: &[Term], budget: &mut Budget) -> Option<Answer> {
        self.require(*parts.last()?)?;
        let needed = self.free.clone();
        let mut paid = 0;
        loop {
            budget.spend(Work::Blasting, self.sat.circuit.size() - paid);
            paid = self.sat.circuit.size();
            if !self.sat.search(budget)? {
                return Some(Answer::Never);
            }
            self.lemmas.state_new();
            budget.spend(Work::Propagating, paid);
            budget.spend(Work::Evaluating, 2 * self.t.count());
            let values = self.values();
            if let Some(model) = check(self.t, parts, &mut |term| values[term.index()].clone()) {
                return Some(Answer::Holds(model));
            }
            if self.add_congruences(&values) {
                self.check_size()?;
                continue;
            }
            let broken = self.lemmas.broken(&values);
            if broken.is_empty() {
                self.add_circuits(&values, &needed)?;
            }
            broken.into_iter().try_for_each(|lemma| self.require(lemma))?;
        }
    }
}

pub fn decide(goal: &Goal, hint: &Model, budget: &mut Budget) -> Answer {
    let t = &goal.simplifier.terms;
    if t.is_false(goal.condition) {
        return Answer::Never;
    }
    let parts = t.parts(&[goal.condition]);
    let is_worth_guessing = !hint.values.is_empty() || parts.iter().any(|&part| cost(t, &t.node(part)) > Cost::Low);
    if is_worth_guessing && let Some(model) = guess(t, &parts, hint, budget) {
        return Answer::Holds(model);
    }
    let lemmas = Lemmas::new(&goal.simplifier, &parts);
    let mut search = Search { t, sat: Sat::new(), words: Vec::new(), free: Vec::new(), lemmas };
    let answer = search.run(&parts, budget);
    if search.check_size().is_none() {
        budget.spend(Work::Blasting, limits::PROOF_GATES);
    }
    answer.unwrap_or(Answer::Unknown)
}
