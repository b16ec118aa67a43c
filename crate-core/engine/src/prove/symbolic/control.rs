//! Running functions, and one of several regions.

use super::value::HANDLE_WIDTH;
use super::{Behaviour, Encoded, Encoder, Symbolic, Symbolics, Token, Unmodelled};
use crate::define::{ARGUMENT_ATTRS, EffectKind, Function, RESULT_ATTRS};
use crate::ir::number::Int;
use crate::ir::{Ir, Op, Region, Type};
use crate::prove::{Term, Terms};
use crate::rewrite::effects::own_effects;

/// The conditions of a switch: first that of the default, then that of each case. The first of two equal cases wins.
pub fn switch_conditions(t: &Terms, flag: Term, cases: Vec<Int>) -> Vec<Term> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut conditions = Vec::new();
    for case in cases {
        let is_new = case.width() == flag.width() && seen.insert(case.clone());
        conditions.push(if is_new { t.equal(flag, t.constant(case)) } else { t.truth(false) });
    }
    conditions.insert(0, t.not(t.any(&conditions)));
    conditions
}

pub(super) fn select_each(t: &Terms, condition: Term, if_true: &[Symbolic], if_false: &[Symbolic]) -> Symbolics {
    if_true.iter().zip(if_false).map(|(a, b)| Symbolic::select(t, condition, a, b)).collect()
}

fn may_allocate(ir: &Ir, op: Op) -> bool {
    own_effects(ir, op).is_some_and(|effects| effects.iter().any(|effect| effect.kind.contains(EffectKind::ALLOCATE)))
        || ir.is_unchecked(op)
}

impl Encoder<'_> {
    /// Runs the function that a query is about.
    pub fn run_function(mut self, function: Op, arguments: &[Symbolic]) -> Encoded<Behaviour> {
        let results = self.enter(function, arguments)?;
        Ok(Behaviour { results, state: self.state })
    }

    /// Runs a callee. It gives up on one that has no body, or that is already running.
    pub fn call(&mut self, function: Op, arguments: &[Symbolic]) -> Encoded {
        let Encoder { ir, t, world, .. } = *self;
        let before = self.state.memory;
        let results = self.enter(function, arguments)?;
        let after = self.state.memory;
        // What the callee has put on its stack dies here.
        if after != before && ir.pre_order(function).into_iter().any(|op| may_allocate(ir, op)) {
            let unwound = world.uninterpreted(&[Token::Word("return")], &[before, after], HANDLE_WIDTH);
            self.state.memory = t.select(self.is_running(), unwound, after);
        }
        Ok(results)
    }

    fn enter(&mut self, function: Op, arguments: &[Symbolic]) -> Encoded {
        let ir = self.ir;
        let runnable = Function::runnable(ir, function).filter(|function| function.body(ir).is_some());
        let signature = runnable.and_then(|it| it.signature(ir)).ok_or_else(|| Unmodelled::at(ir, function))?;
        if self.callers.contains(&function) {
            return Err(Unmodelled::new("it is recursive"));
        }
        self.hold_to_promises(function, ARGUMENT_ATTRS, arguments);
        self.callers.push(function);
        let outer = std::mem::take(&mut self.values);
        let results = self.run_blocks(ir.region(function, 0), arguments);
        self.values = outer;
        self.callers.pop();
        let results = results?.unwrap_or_else(|| self.poison_of(signature.results));
        self.hold_to_promises(function, RESULT_ATTRS, &results);
        // Nothing has verified that a function of an unknown dialect returns what its type says.
        let fits = results.len() == signature.results.len()
            && results.iter().zip(signature.results).all(|(result, &ty)| result.fits(ty));
        if fits { Ok(results) } else { Err(Unmodelled::new("it does not return what its type says")) }
    }

    fn poison_of(&self, types: &[Type]) -> Symbolics {
        types.iter().map(|&ty| Symbolic::poison(self.t, ty)).collect()
    }

    /// Runs a region, and gives the operands of the op that ends it. It gives up on a region that no path leaves.
    pub fn run(&mut self, region: Region, arguments: &[Symbolic]) -> Encoded {
        self.run_blocks(region, arguments)?.ok_or_else(|| Unmodelled::new("a region never ends"))
    }

    /// For an op that runs one of its regions and gives what that yields. There is a condition for each region, and exactly
    /// one of them must hold.
    pub fn run_one_region(&mut self, op: Op, conditions: &[Term]) -> Encoded {
        let ir = self.ir;
        let mut results: Option<Symbolics> = None;
        // From the back, so that an `if` gives the same terms as a `select`.
        for (index, &condition) in conditions.iter().enumerate().rev() {
            let yielded = self.under(condition, &mut |this| this.run_blocks(ir.region(op, index), &[]))?;
            let Some(yielded) = yielded.flatten() else { continue };
            results = Some(match results {
                Some(others) => select_each(self.t, condition, &yielded, &others),
                None => yielded,
            });
        }
        Ok(results.unwrap_or_else(|| self.poison_of(&ir.result_types(op))))
    }

    /// Does some work on only those inputs that meet a condition. `None` if there are plainly none.
    pub fn under<T>(&mut self, condition: Term, work: &mut dyn FnMut(&mut Self) -> Encoded<T>) -> Encoded<Option<T>> {
        let path = self.t.and(self.path, condition);
        if self.t.is_false(path) {
            return Ok(None);
        }
        let outer = std::mem::replace(&mut self.path, path);
        let outcome = work(self);
        self.path = outer;
        outcome.map(Some)
    }

    /// For a branch: control goes to each successor under its condition. Exactly one of them must hold.
    pub fn branch(&mut self, conditions: Vec<Term>) -> Encoded {
        self.branches = conditions;
        Ok(Symbolics::new())
    }

    /// The [`Encoding`](super::Encoding) of a terminator that no run may reach.
    pub fn unreachable(&mut self) -> Encoded {
        self.fault_if(self.t.truth(true));
        self.branch(Vec::new())
    }
}
