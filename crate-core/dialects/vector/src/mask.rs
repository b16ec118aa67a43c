//! Running an op on some of its lanes.

use crease_base::arith;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, unsupported};
use smallvec::smallvec;

use crate::defects::memory::{EMPTY_MASK_SELECT, FULL_MASK_OF_NOTHING, MASKED_OP_REUSED};
use crate::maskable::{MASK_VECTOR, MaskFormat, Maskable, mask_format};

ops! {
    MASK = OpDef::new("vector.mask", "Runs the op in it on the lanes that a mask picks.")
        .operands(&[one("mask", &MASK_VECTOR), optional("passthru", &ANY)])
        .results(&[variadic("results", &ANY)])
        .regions(&[RegionDef::one_block("maskRegion")])
        .implicit_terminator(&YIELD)
        .traits(Traits::RECURSIVE_EFFECTS.union(Traits::NO_REGION_ARGUMENTS))
        .custom(parse, print)
        .verify(verify)
        .fold("Drops a mask that is all true, or that masks no op.", fold)
        .patterns(&[Pattern::new(
            "CanonializeEmptyMaskOp",
            "Makes a select of a mask that has a pass-through and masks no op.",
            to_select,
        )])
        .semantics(&Semantics::new(evaluate))
        .interfaces(&[&Predicating { defect: &MASKED_OP_REUSED }]);

    YIELD = OpDef::new("vector.yield", "Hands values to the op around it.")
        .operands(&[variadic("operands", &ANY)])
        .pure()
        .traits(Traits::TERMINATOR.union(Traits::RETURN_LIKE))
        .format("attr-dict ($operands^ `:` type($operands))?");
}

/// The first op of the region, unless that is its terminator.
fn masked_op(ir: &Ir, op: Op) -> Option<Op> {
    ir.first_op(ir.body(op)).filter(|&first| ir.next_op(first).is_some())
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let mask = p.operand()?;
    let passthru = if p.eat(",") { Some(p.operand()?) } else { None };
    let region = p.region(&[])?;
    match p.ir.entry(region).filter(|&block| p.ir.has_one_op(block)) {
        Some(block) if !p.ir.is(p.ir.terminator(block), &YIELD) => {
            let results = p.ir.results(p.ir.terminator(block));
            p.append(block, YIELD.draft().group(&results));
        }
        _ => p.ensure_terminator(region, &YIELD),
    }
    draft.regions.push(region);
    p.attr_dict(draft)?;
    let mask_type = p.colon_type()?;
    draft.results.extend(p.arrow_types()?);
    draft.push_group(&[p.resolve(mask, mask_type)?]);
    if let Some(passthru) = passthru {
        let ty = draft.results.first().ok_or_else(|| problem!("pass-thru-type", "a pass-through needs a result"))?;
        draft.push_group(&[p.resolve(passthru, *ty)?]);
    }
    Ok(())
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(" ").values(&ir.operands(op)).text(" { ");
    if let Some(first) = ir.first_op(ir.body(op)) {
        p.inline_op(first);
    }
    p.text(" }").attr_dict(op, &[]).text(" : ").type_of(ir.operand(op, 0));
    // MLIR prints several types without the parentheses that its parser needs.
    if ir.result_count(op) > 0 {
        p.text(" -> ").types(&ir.result_types(op));
    }
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let body = ir.body(op);
    let count = ir.ops(body).count();
    require!(count <= 2, "masked-op", "a mask holds at most one op besides its terminator, but has {}", count - 1);
    require!(ir.is(ir.terminator(body), &YIELD), "terminator", "the region of a mask must end in 'vector.yield'");
    let yielded = ir.yielded(body);
    let results = counted(ir.result_count(op), "result");
    require!(yielded.len() == ir.result_count(op), "region-flow", "this has {results}, but yields {}", yielded.len());
    let Some(masked) = masked_op(ir, op) else { return Ok(()) };
    let name = ir.name(masked);
    let maskable = ir.def(masked).interface::<Maskable>();
    let maskable = maskable.ok_or_else(|| problem!("masked-op", "'{name}' cannot be masked"))?;
    require!(ir.results(masked) == yielded, "masked-op", "a mask must yield the results of the op in it");
    let types = ir.result_types(masked);
    require!(types == ir.result_types(op), "region-flow", "the results must be those of '{name}': {}", listed(&types));
    // An op too faulty to say which mask it takes is reported on its own.
    let expected = (maskable.expected_mask)(ir, masked);
    let mask = ir.operand_type(op, 0);
    require!(mask == expected || expected.is_unknown(), "mask-type", "'{name}' needs the mask {expected}, not {mask}");
    if let Some(passthru) = ir.optional(op, "passthru").map(|value| ir.ty(value)) {
        require!(maskable.supports_passthru, "pass-thru-type", "'{name}' takes no pass-through");
        require!(types[..] == [passthru], "pass-thru-type", "the pass-through is {passthru}, unlike the result");
    }
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let body = rw.body(op);
    let masked = masked_op(rw, op);
    if masked.is_none() && rw.optional(op, "passthru").is_none() {
        // One without results is dead, and the driver erases it.
        return (rw.result_count(op) > 0).then(|| Folded::all(rw.yielded(body)));
    }
    if mask_format(rw, rw.operand(op, 0)) != MaskFormat::AllTrue {
        return None;
    }
    let Some(masked) = masked else {
        rw.crash(&FULL_MASK_OF_NOTHING, "it moves the masked op out, though there is none");
        return None;
    };
    // Unlike other folds, this one moves another op, as in MLIR. The driver hears nothing of it.
    rw.set_operands(rw.terminator(body), &[]);
    rw.move_op(masked, rw.before(op));
    Some(if rw.result_count(op) == 0 { Folded::InPlace } else { Folded::all(rw.results(masked)) })
}

fn to_select(rw: &mut Rewriter, op: Op) -> Match {
    ensure!(masked_op(rw, op).is_none(), "it masks an op");
    let passthru = rw.optional(op, "passthru").ok_or("it has no pass-through")?;
    let yielded = *rw.yielded(rw.body(op)).first().ok_or("it yields nothing")?;
    rw.may_break(&EMPTY_MASK_SELECT);
    rw.replace_with(
        op,
        arith::SELECT.draft().operands([rw.operand(op, 0), yielded, passthru]).results(&rw.result_types(op)),
    );
    Ok(())
}

/// The op in the region applies the mask itself, as only it knows which lanes a bit stands for.
fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let results = m.run(ir.region(op, 0), &[])?;
    let (None, Some(passthru)) = (masked_op(ir, op), ir.optional(op, "passthru")) else { return Ok(results) };
    let mask = m.tensor(ir.operand(op, 0))?;
    let passthru = m.get(passthru)?;
    let ([Datum::Tensor(yielded)], Datum::Tensor(passthru)) = (&results[..], &passthru) else {
        return Err(unsupported("the result is not one vector"));
    };
    if yielded.shape != mask.shape {
        return Err(unsupported("the mask and the result differ in their lanes"));
    }
    let select = &mut |_: &mut Machine, lane: &[i64]| match mask.at(lane)?.as_int() {
        Some(bit) => if bit.is_zero() { passthru } else { yielded }.at(lane).cloned(),
        None => Ok(Datum::Poison),
    };
    Ok(smallvec![m.generate(&mask.shape, select)?])
}
