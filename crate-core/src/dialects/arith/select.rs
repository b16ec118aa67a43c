//! `arith.select`.

use super::ELEMENTWISE;
use crate::dialects::prelude::*;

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
        .format("$condition `,` $true_value `,` $false_value attr-dict `:` custom<Types>(type($condition), type($result))")
        .verify(verify);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let (condition, result) = (ir.operand_type(op, 0), ir.result_type(op));
    require!(
        condition.is_i(1) || condition == bool_like(result),
        "condition-shape",
        "the condition must be i1 or have the shape of {result}, but is {condition}"
    );
    Ok(())
}
