//! `tosa-infer-shapes`: refines the result types of one op after another.

use crease_base::prelude::*;
use crease_base::tensor;
use crease_engine::limits;
use crease_engine::rewrite::{Action, Halt, Rule};

use super::control::{COND_IF, WHILE_LOOP, covering, yielded_types};
use super::defects::{INFER_ARGUMENT_CAST, INFER_CONFLICT, INFER_EMPTY, INFER_FOREIGN_USER};
use super::reference_inference::{Shapes, inferred_shapes};

pub static INFER_SHAPES: Pass = Pass {
    name: "tosa-infer-shapes",
    title: "TosaInferShapesPass",
    summary: "Makes the result types of TOSA ops as exact as their operands allow.",
    traits: PassTraits::empty(),
    anchor: Some("func.func"),
    options: &[],
    run: |rw, function, _| {
        let fuel = limits::steps(rw.pre_order(function).len());
        let outcome = Propagation { fuel, is_trial: false }.region(rw, rw.region(function, 0));
        if outcome.is_err() && !rw.is_halted() {
            let rules = ", as each level of nested loops multiplies them".into();
            rw.halt_after(Rule::Action(&INFER), function, Halt::Limit { limit: Limit::Steps(fuel), rules });
        }
        Ok(())
    },
};

pub static INFER: Action = Action {
    name: "infer",
    summary: "Refines an op's result types, and casts them back for users that need the old ones.",
};

pub static INFER_ARGUMENTS: Action = Action {
    name: "infer-arguments",
    summary: "Refines the argument types of an op's graphs from what is passed to them.",
};

struct Propagation {
    /// Each loop's body is visited several times, so nested loops cost exponential time.
    fuel: usize,
    /// While a loop's types are being sought, changes are no steps of their own, and are all taken back.
    is_trial: bool,
}

/// An error ends the pass: mlir-opt would die, or the fuel is spent.
impl Propagation {
    fn region(&mut self, rw: &mut Rewriter, region: Region) -> Match {
        let ops: Vec<_> = rw.blocks(region).flat_map(|block| rw.ops(block)).collect();
        ops.into_iter()
            .try_for_each(|op| if is_tosa(rw, op) && !rw.is_unchecked(op) { self.op(rw, op) } else { Ok(()) })
    }

    fn op(&mut self, rw: &mut Rewriter, op: Op) -> Match {
        self.fuel = self.fuel.checked_sub(1).ok_or("the loops are nested too deep")?;
        if rw.is(op, &COND_IF) {
            self.branches(rw, op)?;
        } else if rw.is(op, &WHILE_LOOP) {
            let types = self.carried_types(rw, op)?;
            rw.regions(op).into_iter().try_for_each(|region| self.graph(rw, op, region, &types))?;
        }
        self.change(rw, &INFER, op, &|rw| {
            let shapes: Shapes = inferred_shapes(rw, op)?;
            let refined = |(result, shape): (Value, Option<Vec<i64>>)| Some((result, refined(rw.ty(result), &shape?)?));
            Ok(rw.results(op).into_iter().zip(shapes).filter_map(refined).collect())
        })
    }

    fn branches(&mut self, rw: &mut Rewriter, op: Op) -> Match {
        let passed = rw.types(&rw.group(op, "input_list"));
        for (index, region) in rw.regions(op).into_iter().enumerate() {
            let taken = rw.types(&rw.args(rw.body_at(op, index)));
            let reshaped = |(&taken, passed): (&Type, &Type)| {
                passed.ranked_shape().map_or(taken, |shape| Type::tensor(shape, taken.element()))
            };
            self.graph(rw, op, region, &taken.iter().zip(&passed).map(reshaped).collect::<Types>())?;
        }
        Ok(())
    }

    fn graph(&mut self, rw: &mut Rewriter, op: Op, region: Region, types: &[Type]) -> Match {
        let args = rw.entry(region).map(|block| rw.args(block)).unwrap_or_default();
        self.change(rw, &INFER_ARGUMENTS, op, &|_| Ok(args.iter().copied().zip(types.iter().copied()).collect()))?;
        self.region(rw, region)
    }

    /// The most exact types that cover a loop's inputs and all that its body makes of them.
    fn carried_types(&mut self, rw: &mut Rewriter, op: Op) -> Match<Types> {
        let mut types = rw.operand_types(op);
        loop {
            let yielded = self.trial(rw, op, &types)?;
            let widened = |(index, &ty): (usize, &Type)| covering(ty, yielded.get(index).copied().unwrap_or(ty));
            let wider: Types = types.iter().enumerate().map(widened).collect();
            if std::mem::replace(&mut types, wider) == types {
                return Ok(types);
            }
        }
    }

    /// What a loop's body gives for these types. Nothing changes.
    fn trial(&mut self, rw: &mut Rewriter, op: Op, types: &[Type]) -> Match<Types> {
        let was_trial = std::mem::replace(&mut self.is_trial, true);
        let mut outcome = Ok(Types::new());
        let mut attempt = |rw: &mut Rewriter| {
            outcome =
                rw.tentatively(|rw| self.graph(rw, op, rw.region(op, 1), types).map(|()| yielded_types(rw, op, 1)));
            Err("this only tries types out")
        };
        // Inside a step that gives up, so that a crash is put down to the loop.
        let _ = if was_trial { attempt(rw) } else { rw.step(Rule::Action(&INFER_ARGUMENTS), op, &mut attempt) };
        self.is_trial = was_trial;
        outcome
    }

    fn change(&self, rw: &mut Rewriter, action: &'static Action, op: Op, types: &NewTypes) -> Match {
        if self.is_trial {
            types(rw)?.into_iter().for_each(|(value, ty)| rw.set_type(value, ty));
            return Ok(());
        }
        let _ = rw.step(Rule::Action(action), op, &mut |rw| {
            let mut changes = types(rw)?;
            changes.retain(|&(value, ty)| rw.ty(value) != ty);
            ensure!(!changes.is_empty(), "the types are as exact as they can be");
            changes.into_iter().try_for_each(|(value, ty)| retype(rw, value, ty))
        });
        if rw.is_halted() { Err("the run has stopped") } else { Ok(()) }
    }
}

type NewTypes<'a> = dyn Fn(&mut Rewriter) -> Match<Vec<(Value, Type)>> + 'a;

fn is_tosa(ir: &Ir, op: Op) -> bool {
    ir.def(op).dialect_name() == "tosa"
}

/// What both say, or `None` if they disagree on a size. Where they disagree on the rank, MLIR forgets it.
fn refined(declared: Type, inferred: &[i64]) -> Option<Type> {
    let known = declared.ranked_shape().unwrap_or(inferred);
    if known.len() != inferred.len() {
        return Some(Type::unranked_tensor(declared.element()));
    }
    let sizes: Vec<_> = known.iter().zip(inferred).map(|(&a, &b)| if a == DYNAMIC { b } else { a }).collect();
    shape::are_compatible(known, inferred).then(|| Type::tensor(&sizes, declared.element()))
}

/// MLIR trusts any op that infers its own result types to take a more exact operand.
fn takes_any_shape(ir: &Ir, user: Op) -> bool {
    is_tosa(ir, user) || !ir.is_unchecked(user) && ir.result_count(user) > 0 && ir.inferred_results(user).is_some()
}

fn retype(rw: &mut Rewriter, value: Value, ty: Type) -> Match {
    let old = rw.ty(value);
    let has_foreign_user = rw.users(value).any(|user| !is_tosa(rw, user) && takes_any_shape(rw, user));
    let is_empty = ty.shape().iter().any(|&size| size <= 0 && size != DYNAMIC);
    rw.may_break(if is_empty {
        &INFER_EMPTY
    } else if has_foreign_user {
        &INFER_FOREIGN_USER
    } else {
        &INFER_CONFLICT
    });
    let uses: Vec<_> = rw.uses(value).filter(|&slot| !takes_any_shape(rw, rw.user(slot))).collect();
    rw.set_type(value, ty);
    if !uses.is_empty() {
        let op = rw.defining_op(value).ok_or_else(|| {
            rw.crash(&INFER_ARGUMENT_CAST, "it puts a cast after the op that defines a block argument")
        })?;
        rw.insert_at(rw.after(op));
        let cast = rw.value(tensor::CAST.draft().operand(value).result(old));
        uses.into_iter().for_each(|slot| rw.set_use(slot, cast));
    }
    Ok(())
}
