//! `vector.outerproduct` and `vector.fma`.

use crease_base::prelude::*;
use crease_base::{arith, math};
use crease_engine::eval::{Datum, Evaluated, Machine, fault, unsupported};
use smallvec::smallvec;

use crate::combining::{Combiner, Lane, verify_kind};
use crate::constraints::VECTOR_WITH_DIMENSIONS;
use crate::dims::{Dims, dims, vector_of};
use crate::enums::{CombiningKind, KIND_OR_ADD_ATTR};
use crate::maskable::{Maskable, outer_mask};

static FLOAT_VECTOR: Constraint =
    Constraint::new("a vector of floats", |ty| ty.is_vector() && ty.element().is_float()).within(Type::is_vector);

ops! {
    OUTERPRODUCT = OpDef::new(
        "vector.outerproduct",
        "Multiplies each element of a vector by each of another, or by a scalar, and joins that to any accumulator.",
    )
        .operands(&[one("lhs", &VECTOR_WITH_DIMENSIONS), one("rhs", &ANY), optional("acc", &VECTOR_WITH_DIMENSIONS)])
        .results(&[one("result", &VECTOR_WITH_DIMENSIONS)])
        .attrs(&[KIND_OR_ADD_ATTR])
        .pure()
        .custom(parse, print)
        .verify(verify)
        .interfaces(&[&Maskable { expected_mask: |ir, op| bool_like(ir.result_type(op)), supports_passthru: false }])
        .semantics(&Semantics::new(evaluate).encoding(crate::encode::outer_product));

    FMA = arith::ELEMENTWISE.named("vector.fma", "Gives a * b + c for each element, rounded once.")
        .operands(&[one("lhs", &FLOAT_VECTOR), one("rhs", &FLOAT_VECTOR), one("acc", &FLOAT_VECTOR)])
        .results(&[one("result", &FLOAT_VECTOR)])
        .ties(&[Tie::Same(&["lhs", "rhs", "acc", "result"])])
        .format("$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)")
        .interfaces(math::FMA.interfaces);
}

fn product_type(lhs: Type, rhs: Type) -> Type {
    let leading: Dims = [lhs, rhs].iter().filter_map(|&factor| dims(factor).first().copied()).collect();
    vector_of(&leading, lhs.element())
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let operands = p.operand_list()?;
    p.attr_dict(draft)?;
    let lhs = p.colon_type()?;
    p.expect(",")?;
    let rhs = p.ty()?;
    require!(operands.len() >= 2, "operand-count", "an outer product needs two factors");
    require!(lhs.is_vector(), "operand-type", "the first factor must be a vector, but is {lhs}");
    let result = product_type(lhs, rhs);
    // MLIR passes over any operands after the accumulator.
    for (&operand, ty) in operands.iter().zip([lhs, rhs, result]) {
        draft.operands.push(p.resolve(operand, ty)?);
    }
    draft.results.push(result);
    Ok(())
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(" ").values(&ir.operands(op));
    // Without an accumulator MLIR prints no attributes at all, and with one it prints even the default kind.
    if ir.optional(op, "acc").is_some() {
        p.attrs_where(op, " ", &|_, _| true);
    }
    p.text(" : ").types_of(&[ir.operand(op, 0), ir.operand(op, 1)]);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let lhs = ir.operand_type(op, 0);
    let rhs = ir.operand_type(op, 1);
    let result = ir.result_type(op);
    for factor in [lhs, rhs] {
        require!(
            factor.element() == result.element(),
            "element-type",
            "the factor {factor} and the result {result} differ in element type"
        );
        require!(!factor.is_vector() || factor.rank() == 1, "rank", "the factor {factor} must have one dimension");
    }
    // MLIR compares sizes only, so the result may be scalable where its factor is not.
    let expected = product_type(lhs, rhs);
    require!(result.shape() == expected.shape(), "result-type", "these factors give {expected}, not {result}");
    require!(
        !lhs.is_scalable() || !rhs.is_vector() || rhs.is_scalable(),
        "scalable",
        "the first factor may be scalable only if the second is, but they are {lhs} and {rhs}"
    );
    if let Some(acc) = ir.optional(op, "acc").map(|acc| ir.ty(acc)) {
        require!(acc == result, "operand-type", "the accumulator is {acc}, but the result is {result}");
    }
    verify_kind(ir, op, result.element())
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let rhs_type = ir.operand_type(op, 1);
    if rhs_type.is_shaped() && !rhs_type.is_vector() {
        return Err(unsupported("the second factor is neither a vector nor a scalar"));
    }
    let lhs = m.tensor(ir.operand(op, 0))?;
    let rhs = crate::reduction::accumulator(m, ir.operand(op, 1))?;
    let acc = ir.optional(op, "acc").map(|acc| m.tensor(acc)).transpose()?;
    let mask = outer_mask(m, op)?;
    let sizes = [&lhs.shape[..], &rhs.shape[..]].concat();
    if sizes != m.scaled_shape(ir.result_type(op)) {
        return Err(fault("the result is not scalable where its factors are"));
    }
    let combiner = Combiner::of(m, op)?;
    let multiplier = Combiner::new(CombiningKind::Mul, ir.result_type(op).element())?;
    let result = m.generate(&sizes, &mut |m, index| {
        let (row, column) = index.split_at(lhs.shape.len());
        let a = lhs.at(row)?;
        let b = rhs.at(column)?;
        // The mask chooses between the new total and the accumulator, so it does nothing without one.
        let Some(acc) = &acc else { return multiplier.combine(m, a, b) };
        let acc = acc.at(index)?;
        match Lane::at(mask.as_deref(), index)? {
            Lane::Off => Ok(acc.clone()),
            Lane::Poison => Ok(Datum::Poison),
            Lane::On if combiner.is_float_sum() => combiner.multiply_add(m, [a, b], acc),
            Lane::On => multiplier.combine(m, a, b).and_then(|product| combiner.combine(m, &product, acc)),
        }
    })?;
    Ok(smallvec![result])
}
