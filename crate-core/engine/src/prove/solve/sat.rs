//! Asking the SAT solver about a circuit. It is only told of the gates that the question depends on.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Budget;
use super::gates::{Bit, Circuit, FALSE, Kind};

/// A conflict takes longer in a large formula, so it counts once more for each so many gates.
const GATES_PER_WEIGHT: u64 = 4096;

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

pub struct Sat {
    pub circuit: Circuit,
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

    pub fn require(&mut self, bit: Bit) {
        let literal = self.literal(bit);
        self.solver.add_clause_reuse(&mut vec![literal]);
    }

    pub fn new() -> Sat {
        let mut solver = Solver::new(SolverOpts::default(), Meter::default());
        let never = Lit::new(solver.new_var_default(), true);
        let mut sat = Sat { circuit: Circuit::new(), solver, literals: vec![Some(never)] };
        sat.require(!FALSE);
        sat
    }

    /// Whether all that is required can hold. `None` if the budget runs out.
    pub fn search(&mut self, budget: &mut Budget) -> Option<bool> {
        let weight = 1 + u64::from(self.solver.num_vars()) / GATES_PER_WEIGHT;
        *self.solver.cb_mut() = Meter { left: budget.conflicts, weight };
        let outcome = self.solver.solve_limited(&[]);
        budget.conflicts = self.solver.cb().left;
        if outcome == lbool::UNDEF { None } else { Some(outcome == lbool::TRUE) }
    }

    /// The value of each gate in the solver's model.
    pub fn values(&self) -> Vec<bool> {
        let is_set = |literal| self.solver.value_lit(literal) == lbool::TRUE;
        self.circuit.run(&|index| self.literals.get(index).copied().flatten().is_some_and(is_set))
    }
}
