//! Asking the solver about the ops that are not matched.
//!
//! A claim is about a run of the earlier function that has no fault. The added ops of the later function are computed
//! beside it, on its values.

use rustc_hash::{FxHashMap, FxHashSet};

use super::version::{Memory, Version};
use super::{FAILURES_PER_SUCCESS, Pair, Prover};
use crate::ir::{Ir, Op, Value};
use crate::order;
use crate::prove::solve::solve;
use crate::prove::symbolic::Token;
use crate::prove::{Answer, Encoded, Encoder, Lane, Side, Symbolic, Term, Terms, Unmodelled, World};

/// Through how many matched ops in a row the definitions of values are followed, in each try.
const DEPTHS: [usize; 5] = [0, 1, 2, 4, 12];

/// How many ops a matched op may hold for its definition to be followed.
const OPENED_OPS: usize = 64;

/// A value of the earlier function that is this or poison.
#[derive(Clone, Copy)]
pub struct Condition {
    pub value: Value,
    pub holds: bool,
}

#[derive(Default)]
pub struct Claim {
    /// Each is refined.
    pub values: Vec<Pair<Value>>,
    /// They are equal.
    pub memory: Option<Pair<Memory>>,
    /// This op of the later function does not fault.
    pub faultless: Option<Op>,
    /// Ops of the earlier function that have run, and so may be assumed not to fault.
    pub witnesses: Vec<Op>,
}

/// An op or a value of one of the functions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sided<T> {
    side: Side,
    item: T,
}

/// The ops that get terms.
struct Cone {
    /// Each comes after those that it depends on.
    ops: Vec<Sided<Op>>,
    /// A greater depth would take in more.
    is_cut_short: bool,
}

/// The terms of a [`Memory`].
#[derive(Clone, Copy)]
struct Moment {
    memory: Term,
    has_ended: Term,
}

/// The terms of one try at a claim.
struct Query<'a> {
    prover: &'a Prover<'a>,
    /// One runs the ops of both functions, so that no two of their choices pair up. Different claims would pair them
    /// differently, and one of the ops may run more often than the other.
    encoder: Encoder<'a>,
    values: FxHashMap<Sided<Value>, Symbolic>,
    moments: FxHashMap<Memory, Moment>,
}

impl<'a> Prover<'a> {
    fn version(&self, side: Side) -> &Version<'a> {
        if side == Side::Earlier { &self.old } else { &self.new }
    }

    /// The value that has the terms of this one.
    fn source(&self, side: Side, value: Value) -> Sided<Value> {
        match if side == Side::Later { self.counterpart(value) } else { None } {
            Some(counterpart) => Sided { side: Side::Earlier, item: counterpart },
            None => Sided { side, item: self.version(side).resolve(value) },
        }
    }

    fn definition(&self, side: Side, value: Value) -> Option<Sided<Op>> {
        let Sided { side, item } = self.source(side, value);
        Some(Sided { side, item: self.version(side).ir.defining_op(item)? })
    }

    /// The op that leaves the memory, unless it is matched.
    fn writer(&self, memory: Memory) -> Option<Sided<Op>> {
        match memory {
            Memory::AfterOld(op) if !self.old.is_matched(op) => Some(Sided { side: Side::Earlier, item: op }),
            Memory::AfterNew(op) => Some(Sided { side: Side::Later, item: op }),
            _ => None,
        }
    }

    fn cone(&self, claim: &Claim, depth: usize) -> Cone {
        let old_values = claim.values.iter().map(|pair| pair.old).chain(self.conditions.iter().map(|it| it.value));
        let mut pending: Vec<_> = old_values.filter_map(|value| self.definition(Side::Earlier, value)).collect();
        pending.extend(claim.values.iter().filter_map(|pair| self.definition(Side::Later, pair.new)));
        pending.extend(claim.memory.iter().flat_map(|pair| [pair.old, pair.new]).filter_map(|it| self.writer(it)));
        pending.extend(claim.faultless.map(|item| Sided { side: Side::Later, item }));
        pending.extend(claim.witnesses.iter().map(|&item| Sided { side: Side::Earlier, item }));
        let mut ops = Vec::new();
        let mut seen = FxHashSet::default();
        let mut opened: FxHashSet<Op> = claim.witnesses.iter().copied().collect();
        let mut is_cut_short = false;
        for _ in 0..=depth {
            // The matched ops that this round comes to, which the next one opens.
            let mut frontier = Vec::new();
            while let Some(op) = pending.pop() {
                let version = self.version(op.side);
                let Some(place) = version.places.get(&op.item) else { continue };
                if place.is_matched && !opened.contains(&op.item) {
                    if !place.writes && version.ir.pre_order(op.item).len() <= OPENED_OPS {
                        frontier.push(op);
                    }
                } else if seen.insert(op) {
                    ops.push(op);
                    pending.extend(version.inputs(op.item).into_iter().filter_map(|it| self.definition(op.side, it)));
                    pending.extend(self.writer(place.memory));
                }
            }
            is_cut_short = !frontier.is_empty();
            opened.extend(frontier.iter().map(|op| op.item));
            pending = frontier;
        }
        order::sort_by_key(&mut ops, |op| (op.side == Side::Later, self.version(op.side).places[&op.item].rank));
        Cone { ops, is_cut_short }
    }

    /// The condition under which the claim is false, with a world for its terms.
    fn denial(&mut self, claim: &Claim, cone: &Cone) -> Option<(World, Term)> {
        let world = World::new(Terms::default());
        let encoder = Encoder::new(&world, self.old.ir, Side::Earlier);
        let mut query = Query { prover: self, encoder, values: FxHashMap::default(), moments: FxHashMap::default() };
        let denial = query.denial(claim, cone);
        self.work += cone.ops.len() + world.terms.count() / 4;
        Some((world, denial.ok()?))
    }

    /// Whether the claim holds by the simplification of its terms alone.
    pub(super) fn is_plain(&mut self, claim: &Claim) -> bool {
        let cone = self.cone(claim, 0);
        self.denial(claim, &cone).is_some_and(|(world, denial)| world.terms.is_false(denial))
    }

    pub(super) fn proves(&mut self, claim: &Claim) -> bool {
        if self.has_given_up() {
            return false;
        }
        for depth in DEPTHS {
            let cone = self.cone(claim, depth);
            let Some((world, denial)) = self.denial(claim, &cone) else { break };
            // The claim may come of a bad guess, which must not take the whole budget.
            let held_back = self.budget.conflicts / 2;
            self.budget.conflicts -= held_back;
            let answer = solve(&world.terms, denial, self.budget);
            self.budget.conflicts += held_back;
            match answer {
                Answer::Never => {
                    self.failures_left += FAILURES_PER_SUCCESS;
                    return true;
                }
                Answer::Holds(_) if cone.is_cut_short => {}
                _ => break,
            }
        }
        self.failures_left -= 1;
        false
    }
}

/// Whether an op may ask the one around it for a number, as `linalg.index` does.
fn may_depend_on_scope(ir: &Ir, op: Op) -> bool {
    ir.operand_count(op) + ir.region_count(op) == 0
        && ir.semantics(op).encoding.is_none()
        && ir.result_types(op).iter().all(|ty| ty.is_int_or_index())
}

impl Query<'_> {
    fn denial(&mut self, claim: &Claim, cone: &Cone) -> Encoded<Term> {
        let t = self.encoder.t;
        let mut facts = Vec::new();
        let mut violations = Vec::new();
        for &op in &cone.ops {
            let faults = self.run(op)?;
            if op.side == Side::Earlier {
                facts.push(t.not(faults));
            } else if claim.faultless == Some(op.item) {
                violations.push(faults);
            }
        }
        for &Condition { value, holds } in &self.prover.conditions {
            let lanes = self.get(Side::Earlier, value)?;
            facts.extend(lanes.iter().map(|lane| t.or(lane.poison, t.equal(lane.bits, t.truth(holds)))));
        }
        for pair in &claim.values {
            let old = self.get(Side::Earlier, pair.old)?;
            let new = self.get(Side::Later, pair.new)?;
            violations.extend(old.iter().zip(new.iter()).map(|(old, &new)| old.is_not_refined_by(t, new)));
        }
        if let Some(pair) = claim.memory {
            let old = self.moment(pair.old);
            let new = self.moment(pair.new);
            violations.extend([t.not(t.equal(old.memory, new.memory)), t.xor(old.has_ended, new.has_ended)]);
        }
        Ok(t.and(t.any(&violations), t.all(&facts)))
    }

    /// Both functions have come past a matched op or into a block, so neither has ended there.
    fn moment(&mut self, memory: Memory) -> Moment {
        let Encoder { t, world, .. } = self.encoder;
        let unknown = || Moment { memory: t.variable(world.memory.width()), has_ended: t.truth(false) };
        *self.moments.entry(memory).or_insert_with(unknown)
    }

    fn get(&mut self, side: Side, value: Value) -> Encoded<Symbolic> {
        let source = self.prover.source(side, value);
        if let Some(symbolic) = self.values.get(&source) {
            return Ok(symbolic.clone());
        }
        let ir = self.prover.version(source.side).ir;
        let symbolic = match ir.defining_op(source.item) {
            Some(op)
                if ir.operand_count(op) == 0
                    && ir.literal(source.item).is_some()
                    && !self.is_placed(source.side, op) =>
            {
                self.encoder.ir = ir;
                self.encoder.run_op(op)?;
                self.encoder.get(source.item)?
            }
            _ => Symbolic::unknown(self.encoder.t, ir.ty(source.item)),
        };
        self.values.insert(source, symbolic.clone());
        Ok(symbolic)
    }

    fn is_placed(&self, side: Side, op: Op) -> bool {
        self.prover.version(side).places.contains_key(&op)
    }

    /// Gives terms to an op's results and to the memory after it. It returns the condition under which the op faults.
    fn run(&mut self, Sided { side, item: op }: Sided<Op>) -> Encoded<Term> {
        let Encoder { t, world, .. } = self.encoder;
        let version = self.prover.version(side);
        let ir = version.ir;
        let place = version.places[&op];
        let inputs = version.inputs(op);
        let symbolics = inputs.iter().map(|&value| self.get(side, value)).collect::<Encoded<Vec<_>>>()?;
        let before = self.moment(place.memory);
        let encoder = &mut self.encoder;
        encoder.ir = ir;
        encoder.side = side;
        encoder.state.faults = t.truth(false);
        encoder.state.breaks_promise = t.truth(false);
        encoder.state.memory = before.memory;
        encoder.state.aborts = before.has_ended;
        encoder.bind(&inputs, &symbolics)?;
        encoder.run_op(op)?;
        let after = Moment { memory: encoder.state.memory, has_ended: encoder.state.aborts };
        if place.writes && !place.is_matched {
            self.moments.insert(if side == Side::Earlier { Memory::AfterOld(op) } else { Memory::AfterNew(op) }, after);
        } else if side == Side::Later && (after.memory != before.memory || after.has_ended != before.has_ended) {
            return Err(Unmodelled::at(ir, op));
        }
        for result in ir.results(op) {
            let mut symbolic = encoder.get(result)?;
            if may_depend_on_scope(ir, op) {
                let name = [Token::Word("in"), Token::Number(place.scope.index() as u64)];
                let scoped =
                    |lane: &Lane| Lane { bits: world.uninterpreted(&name, &[lane.bits], lane.bits.width()), ..*lane };
                symbolic = symbolic.iter().map(scoped).collect();
            }
            self.values.insert(Sided { side, item: result }, symbolic);
        }
        Ok(t.or(encoder.state.faults, encoder.state.breaks_promise))
    }
}
