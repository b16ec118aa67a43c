//! `vector.warp_execute_on_lane_0`, which moved to the gpu dialect in MLIR 20.

use crease_base::prelude::*;

use crate::mask::YIELD;

pub static WARP_EXECUTE: OpDef = OpDef::new(
    "vector.warp_execute_on_lane_0",
    "Runs its region on one lane of a warp, and shares out what it yields.",
)
.operands(&[one("laneid", &INDEX), variadic("args", &ANY)])
.results(&[variadic("results", &ANY)])
.attrs(&[attr("warp_size", &I64_ATTR)])
.regions(&[RegionDef::one_block("warpRegion")])
.traits(Traits::RECURSIVE_EFFECTS)
.implicit_terminator(&YIELD)
.custom(parse, print)
.verify_regions(verify)
.semantics(&Semantics::not_run(NotRun::BackendDefined));

/// `(%lane)[32] args(%a : type) -> (types) { … } {…}`
fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    p.expect("(")?;
    let lane = p.operand()?;
    draft.push_group(&[p.resolve(lane, Type::index())?]);
    p.expect(")")?;
    p.expect("[")?;
    draft.set_attr("warp_size", Attr::i64(p.integer()?));
    p.expect("]")?;
    if p.eat("args") {
        p.expect("(")?;
        let args = p.operand_list()?;
        p.expect(":")?;
        let types = p.type_list()?;
        p.expect(")")?;
        draft.push_group(&p.resolve_each(&args, &types)?);
    }
    draft.results = p.arrow_types()?.into();
    let region = p.region(&[])?;
    p.ensure_terminator(region, &YIELD);
    draft.regions.push(region);
    p.attr_dict(draft)
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    let args = ir.group(op, "args");
    let results = ir.result_types(op);
    p.text("(").value(ir.operand(op, 0)).text(")[").show(ir.int_attr(op, "warp_size").unwrap_or(0)).text("]");
    if !args.is_empty() {
        p.text(" args(").typed_values(&args).text(")");
    }
    if !results.is_empty() {
        p.text(" -> (").types(&results).text(")");
    }
    p.text(" ").region(ir.region(op, 0), RegionStyle::FULL.terminator(!results.is_empty()));
    p.attr_dict(op, &["warp_size"]);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let lanes = ir.int_attr(op, "warp_size").unwrap_or(0);
    verify_shares(&ir.types(&ir.args(ir.body(op))), &ir.types(&ir.group(op, "args")), lanes)?;
    verify_shares(&ir.types(&ir.yielded(ir.body(op))), &ir.result_types(op), lanes)
}

/// A value outside the region is either the same as the one inside, or one lane's share of it.
fn verify_shares(wholes: &[Type], shares: &[Type], lanes: i64) -> Fallible {
    let fits = |(&whole, &share): (&Type, &Type)| whole == share || share_count(whole, share) == Some(lanes);
    require!(
        wholes.len() == shares.len() && wholes.iter().zip(shares).all(fits),
        "distributed-type",
        "{} in the region cannot be shared out among {lanes} lanes as {}",
        listed(wholes),
        listed(shares)
    );
    Ok(())
}

fn share_count(whole: Type, share: Type) -> Option<i64> {
    if !whole.is_vector() || !share.is_vector() || whole.rank() != share.rank() || whole.element() != share.element() {
        return None;
    }
    let mut sizes = whole.shape().iter().zip(share.shape());
    sizes.try_fold(
        1_i64,
        |count, (whole, share)| if whole % share == 0 { count.checked_mul(whole / share) } else { None },
    )
}
