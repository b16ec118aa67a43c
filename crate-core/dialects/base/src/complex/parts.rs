//! Making complex numbers from floats, and floats or truths from them.

use smallvec::smallvec;

use super::arithmetic::NEG;
use super::kernels::{are_equal, real_function};
use super::{COMPLEX, UNARY, part_type};
use crate::arith::{NEGF, input_of, sides};
use crate::common::evaluate::BY_KERNEL;
use crate::common::kernel::{Kernel, float_operands, truth};
use crate::common::leeway::approximate;
use crate::prelude::*;

const TAKES_PART: &str = "Takes the part from a constant or from complex.create.";
const NEGATES_PART: &str = "Negates just this part of a number that is created and then negated.";

static TO_FLOAT: OpDef = UNARY.results(&[one("result", &FLOAT)]).ties(&[Tie::derived("result", "complex", part_type)]);
static COMPARISON: OpDef = OpDef::FAMILY
    .operands(&[one("lhs", &COMPLEX), one("rhs", &COMPLEX)])
    .results(&[one("result", &I1)])
    .ties(&[Tie::Same(&["lhs", "rhs"])])
    .pure()
    .traits(Traits::ELEMENTWISE)
    .format("$lhs `,` $rhs attr-dict `:` type($lhs)")
    .semantics(&BY_KERNEL);

ops! {
    CREATE = OpDef::new("complex.create", "Makes a complex number from its parts.")
        .operands(&[one("real", &FLOAT), one("imaginary", &FLOAT)])
        .results(&[one("complex", &COMPLEX)])
        .ties(&[Tie::derived("real", "complex", part_type), Tie::derived("imaginary", "complex", part_type)])
        .pure()
        .format("$real `,` $imaginary attr-dict `:` type($complex)")
        .interfaces(&[&Kernel::General(|parts, _| Ok(parts.into()))])
        .fold("Gives back the number that both parts were taken from.", |rw, op| {
            let (real, imaginary) = sides(rw, op);
            input_of(rw, real, &RE).filter(|&whole| input_of(rw, imaginary, &IM) == Some(whole)).map(Folded::from)
        })
        .semantics(&BY_KERNEL);
    RE = TO_FLOAT.named("complex.re", "Gives the real part.")
        .results(&[one("real", &FLOAT)])
        .ties(&[Tie::derived("real", "complex", part_type)])
        .interfaces(&[&Kernel::General(|z, _| float_operands(z).map(|[real, _]| smallvec![Scalar::Float(real)]))])
        .fold(TAKES_PART, |rw, op| fold_part(rw, op, 0))
        .patterns(&[Pattern::new("FoldComponentNeg<ReOp, 0>", NEGATES_PART, |rw, op| negate_part(rw, op, 0))]);
    IM = TO_FLOAT.named("complex.im", "Gives the imaginary part.")
        .results(&[one("imaginary", &FLOAT)])
        .ties(&[Tie::derived("imaginary", "complex", part_type)])
        .interfaces(&[&Kernel::General(|z, _| float_operands(z).map(|[_, part]| smallvec![Scalar::Float(part)]))])
        .fold(TAKES_PART, |rw, op| fold_part(rw, op, 1))
        .patterns(&[Pattern::new("FoldComponentNeg<ImOp, 1>", NEGATES_PART, |rw, op| negate_part(rw, op, 1))]);
    ABS = TO_FLOAT.named("complex.abs", "Gives the distance from zero.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| real_function(z, |z| z.abs())))]);
    ANGLE = TO_FLOAT.named("complex.angle", "Gives the angle to the positive real axis.")
        .interfaces(&[&approximate(&Kernel::General(|z, _| real_function(z, |z| z.angle())))]);
    EQ = COMPARISON.named("complex.eq", "Tells whether both parts are equal.")
        .interfaces(&[&Kernel::General(|operands, _| Ok(smallvec![truth(are_equal(operands)?)]))]);
    NEQ = COMPARISON.named("complex.neq", "Tells whether either part differs.")
        .interfaces(&[&Kernel::General(|operands, _| Ok(smallvec![truth(!are_equal(operands)?)]))]);
}

fn fold_part(ir: &Ir, op: Op, part: usize) -> Option<Folded> {
    match ir.operand_constant(op, 0).and_then(Attr::as_array) {
        Some(parts) => parts.get(part).map(|&part| part.into()),
        None => ir.made_by(ir.operand(op, 0), &CREATE).map(|create| ir.operand(create, part).into()),
    }
}

fn negate_part(rw: &mut Rewriter, op: Op, part: usize) -> Match {
    let negated = input_of(rw, rw.operand(op, 0), &NEG).ok_or("the operand is not a negation")?;
    let create = rw.made_by(negated, &CREATE).ok_or("what is negated does not come from complex.create")?;
    rw.replace_with(op, NEGF.draft().operand(rw.operand(create, part)));
    Ok(())
}
