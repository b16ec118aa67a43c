//! `arith.select`.

use crease_engine::ir::Dense;
use crease_engine::limits::FOLDED_BYTES;

use super::matching::{sides, sides_of};
use super::{CMPI, ELEMENTWISE, EXTUI, Predicate, XORI, constant};
use crate::common::elementwise::is_int;
use crate::common::kernel::Kernel;
use crate::prelude::*;
use crate::ub;

/// `type`, or `condition type, type` when the condition is shaped.
static TYPES: Directive = Directive {
    name: "Types",
    parse: |p, out| {
        let first = p.ty()?;
        let (condition, result) = if p.eat(",") { (first, p.ty()?) } else { (Type::i1(), first) };
        out.set_types(0, &[condition]);
        out.set_types(1, &[result]);
        Ok(())
    },
    print: |p, args| {
        let mut types = args.types(0);
        types.retain(|ty| ty.is_shaped());
        types.extend(args.types(1));
        p.types(&types);
    },
};

ops! {
    SELECT = ELEMENTWISE.named("arith.select", "Chooses one of two values by a condition.")
        .operands(&[one("condition", &BOOL_LIKE), one("true_value", &ANY), one("false_value", &ANY)])
        .results(&[one("result", &ANY)])
        .ties(&[Tie::Same(&["true_value", "false_value", "result"])])
        .directives(&[&TYPES])
        .format(
            "$condition `,` $true_value `,` $false_value attr-dict `:` custom<Types>(type($condition), type($result))",
        )
        .verify(verify)
        .interfaces(&[&Kernel::Select])
        .fold("Decides on a constant condition, on equal or poison choices, and on choices that it compares.", fold)
        .patterns(&[
            Pattern::new("RedundantSelectFalse", "Skips a select on the same condition in the false choice.", |rw, op| {
                skip_inner(rw, op, 2)
            }),
            Pattern::new("RedundantSelectTrue", "Skips a select on the same condition in the true choice.", |rw, op| {
                skip_inner(rw, op, 1)
            }),
            Pattern::new("SelectNotCond", "Swaps the choices instead of negating the condition.", swap_choices),
            Pattern::new("SelectI1ToNot", "Turns a choice of false or true into the negated condition.", to_negation),
            Pattern::new("SelectToExtUI", "Turns a choice between 1 and 0 into an extension.", to_extension),
        ]);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let condition = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    require!(
        condition.is_i(1) || condition == bool_like(result),
        "condition-shape",
        "the condition must be i1 or have the shape of {result}, but is {condition}"
    );
    Ok(())
}

fn parts(ir: &Ir, op: Op) -> [Value; 3] {
    [0, 1, 2].map(|index| ir.operand(op, index))
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let [condition, if_true, if_false] = parts(rw, op);
    let is_poison = |value| rw.constant(value).is_some_and(ub::is_poison);
    if if_true == if_false || is_int(rw, condition, Int::is_one) {
        return Some(if_true.into());
    }
    if is_int(rw, condition, Int::is_zero) || is_poison(if_true) {
        return Some(if_false.into());
    }
    if is_poison(if_false) {
        return Some(if_true.into());
    }
    if rw.result_type(op).is_i(1) && is_int(rw, if_true, Int::is_one) && is_int(rw, if_false, Int::is_zero) {
        return Some(condition.into());
    }
    let compares_choices = |&cmpi: &Op| [(if_true, if_false), (if_false, if_true)].contains(&sides(rw, cmpi));
    match rw.made_by(condition, &CMPI).filter(compares_choices).map(|cmpi| Predicate::of(rw, cmpi)) {
        Some(Predicate::Eq) => Some(if_false.into()),
        Some(Predicate::Ne) => Some(if_true.into()),
        _ => choose_elements(rw, op).map(Folded::from),
    }
}

/// Copies bytes, so that complex elements are chosen too.
fn choose_elements(ir: &Ir, op: Op) -> Option<Attr> {
    let [condition, if_true, if_false] = parts(ir, op).map(|value| ir.constant(value)?.as_dense());
    let condition = condition?;
    let if_true = if_true?;
    let if_false = if_false?;
    let conditions = condition.bytes();
    if conditions.len() as u64 * Dense::element_size(if_true.ty()) as u64 > FOLDED_BYTES {
        return None;
    }
    let mut bytes = Vec::new();
    for (index, &condition) in (0..).zip(conditions) {
        bytes.extend_from_slice(if condition == 0 { &if_false } else { &if_true }.element_bytes(index)?);
    }
    Some(Attr::dense(if_true.ty(), bytes))
}

fn skip_inner(rw: &mut Rewriter, op: Op, choice: usize) -> Match {
    let mut operands = parts(rw, op);
    let inner = rw.made_by(operands[choice], &SELECT).ok_or("that choice is not a select")?;
    ensure!(rw.operand(inner, 0) == operands[0], "the inner select has another condition");
    rw.fuse_locations(op, &[operands[choice]]);
    operands[choice] = rw.operand(inner, choice);
    rw.replace_with(op, SELECT.draft().operands(operands));
    Ok(())
}

fn swap_choices(rw: &mut Rewriter, op: Op) -> Match {
    let [condition, if_true, if_false] = parts(rw, op);
    let negated = sides_of(rw, condition, &XORI).filter(|sides| is_int(rw, sides.1, Int::is_all_ones));
    let (positive, ones) = negated.ok_or("the condition is not a negation")?;
    rw.fuse_locations(op, &[ones]);
    rw.replace_with(op, SELECT.draft().operands([positive, if_false, if_true]));
    Ok(())
}

fn negation(rw: &mut Rewriter, condition: Value) -> Value {
    let truth = rw.value(constant(Attr::bool(true)));
    rw.value(XORI.draft().operands([condition, truth]))
}

fn to_negation(rw: &mut Rewriter, op: Op) -> Match {
    let [condition, if_true, if_false] = parts(rw, op);
    // MLIR looks at the attributes alone, so it takes constant witnesses of the shape dialect for an i1 too.
    let choices = [if_true, if_false].map(|choice| rw.constant(choice).and_then(Attr::as_bool));
    ensure!(choices == [Some(false), Some(true)], "the choices are not false and true");
    let negated = negation(rw, condition);
    rw.replace(op, &[negated]);
    Ok(())
}

fn to_extension(rw: &mut Rewriter, op: Op) -> Match {
    let [condition, if_true, if_false] = parts(rw, op);
    let ty = rw.result_type(op);
    ensure!(ty.is_int() && !ty.is_i(1), "the result is not an integer wider than i1");
    let are_one_and_zero = |one, zero| is_int(rw, one, Int::is_one) && is_int(rw, zero, Int::is_zero);
    let is_direct = are_one_and_zero(if_true, if_false);
    ensure!(is_direct || are_one_and_zero(if_false, if_true), "the choices are not 1 and 0");
    let bit = if is_direct { condition } else { negation(rw, condition) };
    rw.replace_with(op, EXTUI.draft().operand(bit).result(ty));
    Ok(())
}
