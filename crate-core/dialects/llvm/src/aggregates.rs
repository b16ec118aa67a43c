//! Taking structs, arrays and vectors apart, and putting them together.

use crease_base::common::encode::move_all;
use crease_base::prelude::*;

use super::defects::{EXTRACT_FROM_RESOURCE, EXTRACT_UNCHECKED_MEMBER, INSERTION_CYCLE, SCALABLE_SHUFFLE};
use super::encode::values;
use super::run::{self, lanes};
use super::slots::*;
use super::{literals, types, verifier_gaps};

/// The member's type follows from the container's and the position.
static MEMBER_TYPE: Directive = Directive {
    name: "MemberType",
    parse: |p, out| {
        let (Some(&container), Some(position)) = (out.types(1).first(), out.attr(2)) else { return Ok(()) };
        let member = member_type(container, position.as_ints().unwrap_or_default());
        out.set_types(0, &[member.map_err(|problem| problem.at(p.span()))?]);
        Ok(())
    },
    print: |_, _| {},
};

/// The result has a lane for each entry of the mask.
static SHUFFLED_TYPE: Directive = Directive {
    name: "ShuffledType",
    parse: |p, out| {
        let (Some(&source), Some(mask)) = (out.types(1).first(), out.attr(2)) else { return Ok(()) };
        if !types::is_vector(source) {
            return Err(problem!("type-kind", "expected {}, found {source}", LANES.description).at(p.span()));
        }
        out.set_types(0, &[source.with_shape(&[mask.as_ints().unwrap_or_default().len() as i64])]);
        Ok(())
    },
    print: |_, _| {},
};

static AT_POSITION: OpDef = OpDef::FAMILY
    .attrs(&[attr("position", &I64_LIST_ATTR)])
    .directives(&[&MEMBER_TYPE])
    .pure()
    .extra_checks(&[verifier_gaps::EMPTY_POSITION.check()]);

ops! {
    EXTRACTVALUE = AT_POSITION.named("llvm.extractvalue", "Gives a member of a struct or array.")
        .operands(&[one("container", &AGGREGATE)])
        .results(RESULT)
        .format(
            "$container `` $position attr-dict `:` type($container) \
             custom<MemberType>(type($res), ref(type($container)), ref($position))",
        )
        .verify(|ir, op| verify_member(ir, op, ir.result_type(op)))
        .fold("Finds the member in a constant or an earlier insertion, and joins two extractions.", fold_extract)
        .semantics(&Semantics::new(run::aggregates::extract).compile(run::compile::extract_value).encoding(move_all));
    INSERTVALUE = AT_POSITION.named("llvm.insertvalue", "Gives a struct or array with one member replaced.")
        .operands(&[one("container", &AGGREGATE), one("value", &PRIMITIVE)])
        .results(&[one("res", &AGGREGATE)])
        .ties(&[Tie::Same(&["container", "res"])])
        .format(
            "$value `,` $container `` $position attr-dict `:` type($container) \
             custom<MemberType>(type($value), ref(type($container)), ref($position))",
        )
        .verify(|ir, op| verify_member(ir, op, ir.operand_type(op, 1)))
        .semantics(&Semantics::new(run::aggregates::insert).encoding(move_all));

    EXTRACTELEMENT = OpDef::new("llvm.extractelement", "Gives one lane of a vector.")
        .operands(&[one("vector", &LANES), one("position", &SIGNLESS_INT)])
        .results(RESULT)
        .ties(&[Tie::derived("res", "vector", Type::element)])
        .pure()
        .format("$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")
        .semantics(&Semantics::new(lanes::extract).encoding(values::extract_element));
    INSERTELEMENT = OpDef::new("llvm.insertelement", "Gives a vector with one lane replaced.")
        .operands(&[one("vector", &LANES), one("value", &PRIMITIVE), one("position", &SIGNLESS_INT)])
        .results(&[one("res", &LANES)])
        .ties(&[Tie::derived("value", "vector", Type::element), Tie::Same(&["vector", "res"])])
        .pure()
        .format("$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")
        .semantics(&Semantics::new(lanes::insert).encoding(values::insert_element));
    SHUFFLEVECTOR = OpDef::new("llvm.shufflevector", "Makes a vector of lanes picked from two others.")
        .operands(&[one("v1", &LANES), one("v2", &LANES)])
        .results(&[one("res", &LANES)])
        .attrs(&[attr("mask", &I32_LIST_ATTR)])
        .ties(&[Tie::Same(&["v1", "v2"])])
        .pure()
        .directives(&[&SHUFFLED_TYPE])
        .format(
            "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<ShuffledType>(type($res), ref(type($v1)), ref($mask))",
        )
        .verify(|ir, op| {
            let fits = !types::is_scalable(ir.operand_type(op, 0)) || ir.ints(op, "mask").iter().all(|&lane| lane == 0);
            require!(fits, "shuffle-mask", "a shuffle of scalable vectors can only repeat lane 0");
            Ok(())
        })
        .fold("Drops a shuffle that picks the only lane of its first operand.", |rw, op| {
            let ty = rw.operand_type(op, 0);
            let picks_only_lane = ty.shape() == [1] && rw.ints(op, "mask") == [0];
            let is_dropped = picks_only_lane && !(types::is_scalable(ty) && rw.avoids(&SCALABLE_SHUFFLE));
            is_dropped.then(|| rw.operand(op, 0).into())
        })
        .extra_checks(&[verifier_gaps::SHUFFLE_MASK.check()])
        .semantics(&Semantics::new(lanes::shuffle).encoding(move_all));
}

pub fn member_type(container: Type, position: &[i64]) -> Fallible<Type> {
    if let Some(part) = types::foreign_part(container) {
        return Err(problem!("foreign-type", "LLVM IR has no {part}, so it has no {container}"));
    }
    position.iter().try_fold(container, |ty, &index| {
        require!(types::is_aggregate(ty), "member-position", "{ty} is no struct or array, so it has no member {index}");
        types::member(ty, index).ok_or_else(|| problem!("member-position", "{ty} has no member {index}"))
    })
}

fn verify_member(ir: &Ir, op: Op, given: Type) -> Fallible {
    let container = ir.operand_type(op, 0);
    let position = ir.ints(op, "position");
    let member = member_type(container, position)?;
    require!(member == given, "member-type", "member {position:?} of {container} has type {member}, not {given}");
    Ok(())
}

fn fold_extract(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let container = rw.operand(op, 0);
    let position = rw.ints(op, "position");
    if let Some(outer) = rw.made_by(container, &EXTRACTVALUE) {
        rw.set_attr(op, "position", Attr::i64s(&[rw.ints(outer, "position"), position].concat()));
        rw.set_operand(op, 0, rw.operand(outer, 0));
        return Some(Folded::InPlace);
    }
    look_through_insertions(rw, op)
}

fn member_of_constant(rw: &mut Rewriter, container: Value, position: &[i64]) -> Option<Attr> {
    let constant = rw.literal(container)?;
    if matches!(constant.kind(), AttrKind::DenseResource(ty, _) if ty.rank() == 1) && !position.is_empty() {
        rw.crash(&EXTRACT_FROM_RESOURCE, "it asks a resource for one of its elements");
        return None;
    }
    rw.may_break(&EXTRACT_UNCHECKED_MEMBER);
    position.iter().try_fold(constant, |value, &index| literals::member(value, index))
}

/// Skips insertions at other positions. Once it has gone into an inserted aggregate, only an exact match or a
/// constant counts.
fn look_through_insertions(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let mut container = rw.operand(op, 0);
    let mut position = rw.ints(op, "position");
    let mut has_moved = false;
    let mut is_inside = false;
    let mut budget = 0..rw.op_capacity();
    while let Some(insertion) = rw.made_by(container, &INSERTVALUE) {
        if budget.next().is_none() {
            rw.hang(&INSERTION_CYCLE, "the fold follows a cycle of insertions for ever");
            return None;
        }
        let inserted_at = rw.ints(insertion, "position");
        match position.strip_prefix(inserted_at) {
            Some([]) => return Some(rw.operand(insertion, 1).into()),
            Some(rest) => (container, position, is_inside) = (rw.operand(insertion, 1), rest, true),
            None if inserted_at.starts_with(position) => return has_moved.then_some(Folded::InPlace),
            None => {
                container = rw.operand(insertion, 0);
                // MLIR moves the operand as it goes. Unless the fold ends as one in place, sccp does not take that back.
                if !is_inside {
                    rw.set_operand(op, 0, container);
                    has_moved = true;
                }
            }
        }
    }
    if rw.defining_op(container).is_none() {
        return has_moved.then_some(Folded::InPlace);
    }
    // Where the last op gives no constant, MLIR forgets that it has moved the operand.
    member_of_constant(rw, container, position).map(Folded::from).or(has_moved.then_some(Folded::Unreported))
}
