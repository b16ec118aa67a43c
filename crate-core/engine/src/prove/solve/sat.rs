//! Asking the SAT solver about a circuit. It is only told of the gates that the question depends on.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

use super::blast::Word;
use super::gates::{Bit, Circuit, FALSE, Kind};
use super::{Answer, Budget, Model};
use crate::ir::number::Int;
use crate::prove::terms::{Node, Term, Terms};

/// A conflict takes longer in a large formula, so it counts once more for each so many gates.
const GATES_PER_WEIGHT: u64 = 4096;

/// Making so many gates takes about as long as a conflict.
const GATES_PER_CONFLICT: u64 = 64;

#[derive(Default)]
struct Meter {
    left: u64,
    weight: u64,
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.left = self.left.saturating_sub(self.weight);
        }
    }

    fn stop(&self) -> bool {
        self.left == 0
    }
}

struct Sat {
    circuit: Circuit,
    solver: Solver<Meter>,
    /// For each gate that the solver knows.
    literals: Vec<Option<Lit>>,
}

impl Sat {
    fn known(&self, bit: Bit) -> Option<Lit> {
        self.literals[bit.gate()].map(|literal| literal.apply_sign(!bit.is_negated()))
    }

    /// Tells the solver of a gate whose operands it knows.
    fn define(&mut self, index: usize, [a, b, c]: [Lit; 3]) {
        let out = Lit::new(self.solver.new_var_default(), true);
        self.literals[index] = Some(out);
        let clauses: &[&[Lit]] = match self.circuit.gate(index).kind {
            Kind::False | Kind::Input => &[],
            Kind::And => &[&[!out, a], &[!out, b], &[out, !a, !b]],
            Kind::Xor => &[&[!out, a, b], &[!out, !a, !b], &[out, !a, b], &[out, a, !b]],
            Kind::Select => {
                &[&[!out, !a, b], &[!out, a, c], &[!out, b, c], &[out, !a, !b], &[out, a, !c], &[out, !b, !c]]
            }
            Kind::Majority => {
                &[&[!out, a, b], &[!out, a, c], &[!out, b, c], &[out, !a, !b], &[out, !a, !c], &[out, !b, !c]]
            }
        };
        let mut buffer = Vec::new();
        for clause in clauses {
            buffer.clear();
            buffer.extend_from_slice(clause);
            self.solver.add_clause_reuse(&mut buffer);
        }
    }

    fn literal(&mut self, bit: Bit) -> Lit {
        self.literals.resize(self.circuit.size(), None);
        let mut pending = vec![bit];
        loop {
            let top = pending[pending.len() - 1];
            let operands = self.circuit.gate(top.gate()).operands();
            match (self.known(top), operands.map(|operand| self.known(operand))) {
                (Some(literal), _) if pending.len() == 1 => return literal,
                (Some(_), _) => _ = pending.pop(),
                (None, [Some(a), Some(b), Some(c)]) => self.define(top.gate(), [a, b, c]),
                (None, _) => pending.extend(operands),
            }
        }
    }

    fn require(&mut self, bit: Bit) {
        let literal = self.literal(bit);
        self.solver.add_clause_reuse(&mut vec![literal]);
    }

    fn new(circuit: Circuit) -> Sat {
        let mut solver = Solver::new(SolverOpts::default(), Meter::default());
        let never = Lit::new(solver.new_var_default(), true);
        let mut sat = Sat { circuit, solver, literals: vec![Some(never)] };
        sat.require(!FALSE);
        sat
    }

    fn search(&mut self, budget: &mut Budget) -> lbool {
        let weight = 1 + u64::from(self.solver.num_vars()) / GATES_PER_WEIGHT;
        *self.solver.cb_mut() = Meter { left: budget.conflicts, weight };
        let outcome = self.solver.solve_limited(&[]);
        budget.conflicts = self.solver.cb().left;
        outcome
    }

    /// The value of each gate in the solver's model.
    fn values(&self) -> Vec<bool> {
        let is_set = |literal| self.solver.value_lit(literal) == lbool::TRUE;
        self.circuit.run(&|index| self.literals.get(index).copied().flatten().is_some_and(is_set))
    }
}

fn number(word: &[Bit], values: &[bool]) -> Int {
    let mut bytes = vec![0; word.len().div_ceil(8)];
    for (place, bit) in word.iter().enumerate() {
        bytes[place / 8] |= u8::from(values[bit.gate()] != bit.is_negated()) << (place % 8);
    }
    Int::from_le_bytes(word.len() as u32, &bytes)
}

/// A use of an uninterpreted function.
struct Call {
    function: u32,
    /// All of them in a row.
    operands: Word,
    result: Word,
}

/// Requires equal results of the calls whose operands are equal in a model, and says whether any were not.
fn add_congruences(sat: &mut Sat, calls: &[Call], values: &[bool]) -> bool {
    let mut firsts = FxHashMap::default();
    let mut has_added = false;
    for call in calls {
        let first: &Call = firsts.entry((call.function, number(&call.operands, values))).or_insert(call);
        if number(&first.result, values) != number(&call.result, values) {
            let is_same_call = sat.circuit.equal(&first.operands, &call.operands);
            let is_same_result = sat.circuit.equal(&first.result, &call.result);
            let congruence = sat.circuit.or(!is_same_call, is_same_result);
            sat.require(congruence);
            has_added = true;
        }
    }
    has_added
}

pub fn decide(terms: &Terms, condition: Term, budget: &mut Budget) -> Answer {
    let list = terms.parts(condition);
    let mut circuit = Circuit::new();
    let Some(words) = circuit.blast(terms, &list) else { return Answer::Unknown };
    let mut calls = Vec::new();
    for &term in &list {
        if let Node::Uninterpreted { function, operands } = terms.node(term) {
            // The constant keeps the word of a function without operands from being empty.
            let operands = operands.iter().flat_map(|operand| &words[operand]).copied().chain([FALSE]).collect();
            calls.push(Call { function, operands, result: words[&term].clone() });
        }
    }
    let mut sat = Sat::new(circuit);
    sat.require(words[&condition][0]);
    loop {
        budget.spend(1 + sat.circuit.size() as u64 / GATES_PER_CONFLICT);
        let outcome = sat.search(budget);
        if outcome != lbool::TRUE {
            return if outcome == lbool::FALSE { Answer::Never } else { Answer::Unknown };
        }
        let values = sat.values();
        if !add_congruences(&mut sat, &calls, &values) {
            let variables = list.iter().filter(|&&term| matches!(terms.node(term), Node::Variable(_)));
            let values = variables.map(|&variable| (variable, number(&words[&variable], &values))).collect();
            return Answer::Holds(Model { values });
        }
    }
}
