//! Constraints, and the joining of their witnesses. The constraint on broadcasting stands with `shape.broadcast`.

use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::order;

use crate::broadcast::CSTR_BROADCASTABLE;
use crate::constants::passing_witness;
use crate::extents::{ON_SHAPES, constant_operands};
use crate::types::WITNESS;
use crate::{defects, evaluate, preconditions};

/// An assertion about shapes. Its effects are unknown, so it stays although its witness is not used.
pub static CONSTRAINT: OpDef = ON_SHAPES.results(&[one("result", &WITNESS)]);

ops! {
    CSTR_EQ = CONSTRAINT.named("shape.cstr_eq", "Asserts that shapes are equal, and gives a witness of that.")
        .fold("Passes if all shapes are the same constant.", |rw, op| {
            constant_operands(rw, op)?.windows(2).all(|pair| pair[0] == pair[1]).then(|| Attr::bool(true).into())
        })
        .patterns(&[Pattern::new("CstrEqEqOps", "Passes if all operands are one value.", pass_if_same)])
        .semantics(&Semantics::new(evaluate::cstr_eq).precondition(preconditions::may_be_equal));

    CSTR_REQUIRE = OpDef::new("shape.cstr_require", "Asserts a condition, and gives a witness of that.")
        .operands(&[one("pred", &I1)])
        .attrs(&[attr("msg", &STRING_ATTR)])
        .results(&[one("result", &WITNESS)])
        .format("$pred `,` $msg attr-dict")
        .fold("Makes a constant witness of a constant condition.", fold_require)
        .semantics(&Semantics::new(evaluate::cstr_require).precondition(crease_base::cf::assertion_may_hold));

    ASSUMING_ALL = OpDef::new("shape.assuming_all", "Gives a witness that passes if all its operands do.")
        .operands(&[variadic("inputs", &WITNESS)])
        .results(&[one("result", &WITNESS)])
        .pure()
        .traits(Traits::COMMUTATIVE)
        .format("$inputs attr-dict")
        .verify(|ir, op| {
            require!(ir.operand_count(op) > 0, "part-count", "'shape.assuming_all' needs at least 1 witness");
            Ok(())
        })
        .interfaces(&[&ShedsOperands { is_neutral: |witness| witness.as_bool() == Some(true), defect: &defects::LOST_WITNESS }])
        .fold("Drops the constants at the end that pass, and fails with one that fails.", fold_all)
        .patterns(&[
            Pattern::new("MergeAssumingAllOps", "Takes over the operands of another 'shape.assuming_all'.", merge),
            Pattern::new("AssumingAllOneOp", "Gives the only witness.", |rw, op| {
                ensure!(rw.operand_count(op) == 1, "it has several operands");
                rw.replace(op, &rw.operands(op));
                Ok(())
            }),
            Pattern::new("AssumingAllOfCstrBroadcastable", "Drops each broadcast constraint whose shapes are all in another.", drop_implied),
            Pattern::new("AssumingAllToCstrEqCanonicalization", "Makes one constraint of equalities that share shapes.", join_equalities),
            Pattern::new("RemoveDuplicateOperandsPattern<AssumingAllOp>", "Keeps one of each witness.", remove_duplicates),
        ])
        .semantics(&Semantics::new(evaluate::assuming_all).deduction(preconditions::claim_all_pass));
}

/// A draft of the op, with its attributes but other operands.
pub fn with_operands(ir: &Ir, op: Op, operands: Values) -> Draft {
    Draft { operands, ..ir.draft_of(op) }
}

fn without_repeats(values: &[Value]) -> Values {
    let mut seen = rustc_hash::FxHashSet::default();
    values.iter().copied().filter(|&value| seen.insert(value)).collect()
}

pub fn remove_duplicates(rw: &mut Rewriter, op: Op) -> Match {
    let unique = without_repeats(&rw.operands(op));
    ensure!(unique.len() < rw.operand_count(op), "no operand is repeated");
    rw.replace_with(op, with_operands(rw, op, unique));
    Ok(())
}

pub fn pass_if_same(rw: &mut Rewriter, op: Op) -> Match {
    ensure!(without_repeats(&rw.operands(op)).len() <= 1, "the operands are different values");
    rw.replace_with(op, passing_witness());
    Ok(())
}

fn fold_require(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let condition = rw.operand_constant(op, 0)?;
    if condition.as_bool() == Some(false) && rw.avoids(&defects::LOST_REQUIREMENT) {
        return None;
    }
    Some(condition.into())
}

fn fold_all(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let count = rw.operand_count(op);
    for index in (0..count).rev() {
        let Some(constant) = rw.operand_constant(op, index) else {
            // MLIR's fold fails here, but what it has erased stays erased.
            return (index + 1 < count).then_some(Folded::InPlace);
        };
        if ub::is_poison(constant) {
            rw.undefined(&defects::POISON_NUMBER, "it reads poison as a boolean");
            return None;
        }
        rw.splice_operands(op, index..index + 1, &[]);
        if constant.as_bool() == Some(false) {
            return Some(constant.into());
        }
    }
    Some(Attr::bool(true).into())
}

fn merge(rw: &mut Rewriter, op: Op) -> Match {
    let mut merged = Values::new();
    for witness in rw.operands(op) {
        match rw.made_by(witness, &ASSUMING_ALL) {
            Some(inner) => merged.extend(rw.operands(inner)),
            None => merged.push(witness),
        }
    }
    ensure!(merged.len() != rw.operand_count(op), "no operand joins several witnesses");
    if merged.len() > crease_engine::limits::FOLDED_OPERANDS {
        return Err(rw.past_limit(Limit::Operands));
    }
    rw.replace_with(op, ASSUMING_ALL.draft().group(&merged));
    Ok(())
}

/// Whether each shape of one constraint is in the other.
fn implies(ir: &Ir, stronger: Op, weaker: Op) -> bool {
    let shapes = ir.operands(stronger);
    ir.operands(weaker).iter().all(|shape| shapes.contains(shape))
}

/// Whether one op runs each time that the other does, where both come before a third.
fn runs_with(ir: &Ir, op: Op, other: Op) -> bool {
    ir.ancestors(other).any(|outer| ir.block(outer) == ir.block(op))
}

fn drop_implied(rw: &mut Rewriter, op: Op) -> Match {
    let witnesses = without_repeats(&rw.operands(op));
    let makers: Option<Vec<Op>> = witnesses.iter().map(|&witness| rw.made_by(witness, &CSTR_BROADCASTABLE)).collect();
    let mut kept = makers.ok_or("a witness is not that of a broadcast constraint")?;
    order::sort_by_key(&mut kept, |&constraint| std::cmp::Reverse(rw.operand_count(constraint)));
    let mut to_erase = Vec::new();
    let mut next = 0;
    while let Some(&stronger) = kept.get(next) {
        next += 1;
        let later = kept.split_off(next);
        kept.extend(later.iter().filter(|&&weaker| !implies(rw, stronger, weaker)));
        // MLIR takes the tail that `std::remove_if` leaves for the removed ones, but it is the end of the old list.
        to_erase.extend_from_slice(&later[kept.len() - next..]);
    }
    ensure!(!to_erase.is_empty(), "no constraint follows from another");
    let remaining: Values = kept.iter().map(|&constraint| rw.result(constraint)).collect();
    rw.replace_with(op, ASSUMING_ALL.draft().group(&remaining));
    for constraint in to_erase {
        if rw.block(constraint).is_none() && !rw.guards(&defects::ERASED_TWICE) {
            return Err(rw.undefined(&defects::ERASED_TWICE, "it erases a constraint that it has erased already"));
        }
        if rw.block(constraint).is_none() || !rw.has_unused_results_only(constraint) {
            continue;
        }
        let is_still_checked =
            kept.iter().any(|&other| implies(rw, other, constraint) && runs_with(rw, other, constraint));
        if is_still_checked || !rw.avoids(&defects::LOST_CONSTRAINT) {
            rw.erase(constraint);
        }
    }
    Ok(())
}

fn join_equalities(rw: &mut Rewriter, op: Op) -> Match {
    let mut joined = Values::new();
    for witness in rw.operands(op) {
        let shapes = rw.operands(rw.made_by(witness, &CSTR_EQ).ok_or("a witness is not that of an equality")?);
        let is_linked = joined.is_empty() || shapes.is_empty() || shapes.iter().any(|shape| joined.contains(shape));
        ensure!(is_linked, "an equality shares no shape with those before it");
        joined.extend(shapes);
        if joined.len() > crease_engine::limits::FOLDED_OPERANDS {
            return Err(rw.past_limit(Limit::Operands));
        }
    }
    rw.replace_with(op, CSTR_EQ.draft().group(&joined));
    Ok(())
}
