//! The terms of a claim.

use rustc_hash::FxHashMap;

use super::Prover;
use super::claim::{Claim, Condition, Cone, Sided};
use super::version::Memory;
use crate::ir::{Ir, Op, Value};
use crate::prove::symbolic::Token;
use crate::prove::{Encoded, Encoder, Lane, Side, Symbolic, Term, Unmodelled, World};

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

/// The condition under which the claim is false.
pub fn denial(prover: &Prover, world: &World, claim: &Claim, cone: &Cone) -> Encoded<Term> {
    let encoder = Encoder::new(world, prover.old.ir, Side::Earlier);
    Query { prover, encoder, values: FxHashMap::default(), moments: FxHashMap::default() }.denial(claim, cone)
}

/// Whether an op may ask the one around it for a number, as `linalg.index` does.
fn may_depend_on_scope(ir: &Ir, op: Op) -> bool {
    ir.operand_count(op) + ir.region_count(op) == 0 && ir.result_types(op).iter().all(|ty| ty.is_int_or_index())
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
        let is_literal = |&op: &Op| {
            let is_placed = self.prover.version(source.side).places.contains_key(&op);
            !is_placed && ir.operand_count(op) == 0 && ir.literal(source.item).is_some()
        };
        let symbolic = match ir.defining_op(source.item).filter(is_literal) {
            Some(op) => {
                self.encoder.turn_to(ir, source.side);
                self.encoder.run_op(op)?;
                self.encoder.get(source.item)?
            }
            None => Symbolic::unknown(self.encoder.t, ir.ty(source.item)),
        };
        self.values.insert(source, symbolic.clone());
        Ok(symbolic)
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
        encoder.turn_to(ir, side);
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
            if may_depend_on_scope(ir, op) && symbolic.iter().any(|lane| t.as_constant(lane.bits).is_none()) {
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
