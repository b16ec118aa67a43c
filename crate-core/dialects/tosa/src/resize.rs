//! `tosa.resize`.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};

use super::attrs::{BILINEAR, RESIZE_MODE_ATTR};
use super::evaluate;
use super::inference::{int_accumulator, with_specified_element};
use super::releases::rounds_sizes_down;
use super::shapes::{constant_shape, operands_are_resolvable};
use super::syntax::{OPERATOR, with_bare_enums};
use super::types::{NUMBERS_4D, SHAPE_2, SHAPE_4};
use super::window::known;

ops! {
    RESIZE = with_bare_enums(OPERATOR).named("tosa.resize", "Scales an image by a ratio along each side.")
        .operands(&[
            one("input", &NUMBERS_4D),
            one("scale", &SHAPE_4),
            one("offset", &SHAPE_2),
            one("border", &SHAPE_2),
        ])
        .results(&[one("output", &NUMBERS_4D)])
        .attrs(&[attr("mode", &RESIZE_MODE_ATTR)])
        .verify(verify)
        .fold("Drops a resize by a ratio of 1 with no offset or border.", fold)
        .interfaces(&[&Infer(infer)])
        .semantics(&evaluate::resize::RESIZING);
}

/// How one side is sampled.
pub struct Sampling {
    pub numerator: i128,
    pub denominator: i128,
    pub offset: i128,
    border: i128,
}

impl Sampling {
    /// For the height and the width, if the operands are constant.
    fn of(ir: &Ir, op: Op) -> Option<[Sampling; 2]> {
        Sampling::new(&constant_shape(ir, op, 1)?, &constant_shape(ir, op, 2)?, &constant_shape(ir, op, 3)?)
    }

    pub fn new(scale: &[i64], offset: &[i64], border: &[i64]) -> Option<[Sampling; 2]> {
        let at = |list: &[i64], index: usize| list.get(index).map(|&entry| i128::from(entry));
        let side = |side: usize| {
            let numerator = at(scale, 2 * side)?;
            let denominator = at(scale, 2 * side + 1)?;
            Some(Sampling { numerator, denominator, offset: at(offset, side)?, border: at(border, side)? })
        };
        Some([side(0)?, side(1)?])
    }

    /// The distance from the first sample to the last, in which samples are `denominator` apart.
    fn span(&self, size: i64) -> i128 {
        (i128::from(size) - 1) * self.numerator - self.offset + self.border
    }

    pub fn has_positive_scale(&self) -> Fallible {
        let Sampling { numerator, denominator, .. } = *self;
        let holds = numerator > 0 && denominator > 0;
        require!(holds, "resize-scale", "the scale {numerator}/{denominator} must be of positive numbers");
        Ok(())
    }

    /// The scale must be positive.
    pub fn exact_samples(&self, ir: &Ir, dim: usize, size: i64) -> Fallible<i128> {
        let span = self.span(size);
        let step = self.denominator;
        let is_even = span % step == 0 || span > 0 && rounds_sizes_down(ir);
        require!(is_even, "resize-step", "dimension {dim} spans {span}, not a multiple of the step {step}");
        Ok(span / step + 1)
    }

    fn samples(&self, size: i64) -> Option<i64> {
        (self.span(size).checked_div(self.denominator)? + 1).try_into().ok()
    }
}

/// Whether the height and the width of the result follow from the operands.
pub fn is_determined(ir: &Ir, op: Op) -> bool {
    Sampling::of(ir, op).is_some() && [1, 2].iter().all(|&dim| ir.operand_type(op, 0).dim(dim) != DYNAMIC)
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    operands_are_resolvable(ir, op)?;
    for (dim, side) in (1..).zip(Sampling::of(ir, op).into_iter().flatten()) {
        side.has_positive_scale()?;
        let size = ir.operand_type(op, 0).dim(dim);
        let result = ir.result_type(op);
        if size == DYNAMIC || size == 1 || !result.is_ranked() {
            continue;
        }
        let samples = side.exact_samples(ir, dim, size)?;
        let declared = result.dim(dim);
        let fits = known(declared).is_none_or(|declared| declared == samples);
        require!(fits, "result-shape", "dimension {dim} has {samples} samples, but the result has {declared}");
    }
    Ok(())
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let sides = Sampling::of(ir, op);
    let [height, width] = [0, 1].map(|side| {
        Dimension::of(ir, op, 0, side + 1)
            .derive("it is {} times the scale", |size| sides.as_ref()?[side].samples(size))
    });
    let is_negative = [height, width].iter().any(|dim| dim.known().is_some_and(|size| size < 0));
    require!(!is_negative, "result-shape", "the offset and the border leave a negative size");
    let input = ir.operand_type(op, 0).element();
    let element =
        if ir.case(op, "mode") == BILINEAR && !input.is_float() { int_accumulator(input) } else { Some(input) };
    let dims = [Dimension::of(ir, op, 0, 0), height, width, Dimension::of(ir, op, 0, 3)];
    with_specified_element(Components::ranked(dims), element)
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let is_identity = |side: &Sampling| side.numerator == side.denominator && side.offset == 0 && side.border == 0;
    let changes_nothing = Sampling::of(rw, op)?.iter().all(is_identity) && rw.operand_type(op, 0) == rw.result_type(op);
    changes_nothing.then(|| rw.operand(op, 0).into())
}
