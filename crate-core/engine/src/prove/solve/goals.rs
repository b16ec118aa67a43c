//! Simplifying a condition with what it says itself, and splitting it into cases.

use rustc_hash::{FxHashMap, FxHashSet};

use super::simplify::Simplifier;
use super::{Budget, Work};
use crate::prove::terms::{Binary, Node, Term, Terms};

/// What one round finds out, the next can use.
const ROUNDS: usize = 3;

const MOST_CASES: usize = 1024;

/// Of all cases together. Each is simplified and blasted by itself, so they must not share too much.
const MOST_TERMS_IN_CASES: usize = 60_000;

/// A condition, or its negation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    term: Term,
    holds: bool,
}

impl Literal {
    fn negated(self) -> Literal {
        Literal { holds: !self.holds, ..self }
    }

    /// The literals that together say what this one says, with the newest last.
    fn conjuncts(self, t: &Terms) -> Vec<Literal> {
        let mut seen = FxHashSet::default();
        let mut pending = vec![self];
        let mut conjuncts = Vec::new();
        while let Some(literal @ Literal { term, holds }) = pending.pop() {
            match (t.node(term), holds) {
                _ if !seen.insert(literal) => {}
                (Node::Not(term), _) => pending.push(Literal { term, holds: !holds }),
                (Node::Binary(Binary::And, a, b), true) | (Node::Binary(Binary::Or, a, b), false) => {
                    pending.extend([a, b].map(|term| Literal { term, holds }));
                }
                _ => conjuncts.push(literal),
            }
        }
        crate::order::sort(&mut conjuncts);
        conjuncts
    }
}

/// Terms that equal a constant or an older term wherever the condition holds.
pub fn facts(t: &Terms, condition: Term) -> FxHashMap<Term, Term> {
    let mut facts = FxHashMap::default();
    for Literal { term, holds } in (Literal { term: condition, holds: true }).conjuncts(t) {
        facts.insert(term, t.truth(holds));
        if holds && let Node::Binary(Binary::Equal, a, b) = t.node(term) {
            if t.as_constant(b).is_some() {
                facts.insert(a, b);
            } else {
                facts.entry(b).or_insert(a);
            }
        }
    }
    facts
}

/// A condition among terms of its own.
pub struct Goal {
    pub simplifier: Simplifier,
    pub condition: Term,
}

impl Goal {
    /// It has the same models as the condition. Where a term is replaced by what it is known to equal, that equation is kept.
    fn copy(from: &Terms, condition: Term, budget: &mut Budget) -> Goal {
        let facts = facts(from, condition);
        let simplifier = Simplifier::default();
        let t = &simplifier.terms;
        let mut copies = FxHashMap::<Term, Term>::default();
        let mut equations = t.truth(true);
        for part in from.parts(&[condition]) {
            let mut copy = simplifier.make(from.node(part).map(&|operand| copies[&operand]), part.width());
            if let Some(known) = facts.get(&part) {
                let known = from.as_constant(*known).map_or_else(|| copies[known], |number| t.constant(number));
                equations = t.and(equations, t.equal(copy, known));
                copy = known;
            }
            copies.insert(part, copy);
        }
        budget.spend(Work::Simplifying, copies.len().max(t.count()));
        Goal { condition: t.and(equations, copies[&condition]), simplifier }
    }

    pub fn simplified(terms: &Terms, condition: Term, budget: &mut Budget) -> Goal {
        let mut goal = Goal::copy(terms, condition, budget);
        for _ in 1..ROUNDS {
            let size = goal.simplifier.terms.count();
            if budget.conflicts == 0 || goal.simplifier.terms.is_false(goal.condition) {
                break;
            }
            goal = Goal::copy(&goal.simplifier.terms, goal.condition, budget);
            if goal.simplifier.terms.count() >= size {
                break;
            }
        }
        goal
    }
}

/// A condition that holds just where all of `shared` and all of one of the cases hold.
pub struct Split {
    shared: Vec<Literal>,
    pub cases: Vec<Vec<Literal>>,
    /// By a term's index. Terms that have a variable in common are in one group.
    groups: Vec<usize>,
}

/// Takes the newest conjunct apart if it is a disjunction. In a refinement that lists the ways to go wrong.
fn take_disjuncts(t: &Terms, conjuncts: &mut Vec<Literal>) -> Option<Vec<Literal>> {
    let negated = conjuncts.last()?.negated().conjuncts(t);
    if negated.len() < 2 {
        return None;
    }
    conjuncts.pop();
    Some(negated.into_iter().map(Literal::negated).collect())
}

/// Union-find, with the newest term of a group as its name.
fn groups(t: &Terms, parts: &[Term]) -> Vec<usize> {
    let mut groups: Vec<_> = (0..t.count()).collect();
    for &part in parts {
        for operand in t.node(part).operands().into_iter().filter(|&operand| t.as_constant(operand).is_none()) {
            let mut member = operand.index();
            while member != part.index() {
                member = std::mem::replace(&mut groups[member], part.index());
            }
        }
    }
    for index in (0..groups.len()).rev() {
        groups[index] = groups[groups[index]];
    }
    groups
}

fn conjunction(t: &Terms, literals: &mut dyn Iterator<Item = &Literal>) -> Term {
    literals.fold(t.truth(true), |all, literal| t.and(all, t.equal(literal.term, t.truth(literal.holds))))
}

impl Split {
    /// `None` if the condition is best left whole.
    pub fn of(t: &Terms, condition: Term) -> Option<Split> {
        let mut shared = Literal { term: condition, holds: true }.conjuncts(t);
        // The last literal of each has yet to be taken apart.
        let mut pending: Vec<_> = take_disjuncts(t, &mut shared)?.into_iter().rev().map(|it| vec![it]).collect();
        let mut cases = Vec::new();
        while let Some(mut case) = pending.pop() {
            let mut conjuncts = case.pop()?.conjuncts(t);
            let disjuncts = take_disjuncts(t, &mut conjuncts);
            case.extend(conjuncts);
            match disjuncts {
                Some(disjuncts) => pending.extend(disjuncts.into_iter().rev().map(|it| [&case[..], &[it]].concat())),
                None => cases.push(case),
            }
            if cases.len() + pending.len() > MOST_CASES {
                return None;
            }
        }
        let roots: Vec<_> = cases.iter().flatten().chain(&shared).map(|literal| literal.term).collect();
        let parts = t.parts(&roots);
        let split = Split { groups: groups(t, &parts), shared, cases };
        let mut sizes = vec![0; t.count()];
        parts.iter().for_each(|part| sizes[split.groups[part.index()]] += 1);
        let size = |case: &Vec<Literal>| case.iter().map(|literal| sizes[split.group(literal)]).max().unwrap_or(0);
        (split.cases.iter().map(size).sum::<usize>() <= MOST_TERMS_IN_CASES).then_some(split)
    }

    fn group(&self, literal: &Literal) -> usize {
        self.groups[literal.term.index()]
    }

    /// The case with only those shared literals that bear on it, which leaves out the other lanes of a vector.
    pub fn core(&self, t: &Terms, case: &[Literal]) -> Term {
        let groups: FxHashSet<_> = case.iter().map(|literal| self.group(literal)).collect();
        conjunction(t, &mut self.shared.iter().filter(|literal| groups.contains(&self.group(literal))).chain(case))
    }

    pub fn whole(&self, t: &Terms, case: &[Literal]) -> Term {
        conjunction(t, &mut self.shared.iter().chain(case))
    }
}
