//! Lowering TOSA ops to the tensor and arith dialects.

mod apply_scale;
mod layout;
mod reshape;

use crease_base::arith;
use crease_base::prelude::*;
use crease_engine::rewrite::conversion::{Conversion, ConversionPattern};

use super::data::CONST;

const WITH_APPLY_SCALE: &str = "include-apply-rescale";
const IN_32_BITS: &str = "use-32-bit";

pub static TO_TENSOR: Pass = Pass {
    name: "tosa-to-tensor",
    title: "TosaToTensorPass",
    summary: "Lowers TOSA's concat, pad, reshape and slice to the tensor dialect.",
    traits: PassTraits::empty(),
    anchor: None,
    options: &[],
    run: |rw, root, _| {
        let patterns =
            &[&layout::CONCAT_CONVERTER, &layout::PAD_CONVERTER, &reshape::CONVERTER, &layout::SLICE_CONVERTER];
        Conversion { legal_dialects: &["arith", "tensor"], patterns, convert_type: Some(signless) }.run(rw, root)
    },
};

pub static TO_ARITH: Pass = Pass {
    name: "tosa-to-arith",
    title: "TosaToArithPass",
    summary: "Lowers TOSA's constants, and if asked apply_scale, to the arith dialect.",
    traits: PassTraits::empty(),
    anchor: None,
    options: &[PassOption::flag(WITH_APPLY_SCALE, false), PassOption::flag(IN_32_BITS, false)],
    run: |rw, root, options| {
        let patterns: &[_] = match [WITH_APPLY_SCALE, IN_32_BITS].map(|name| options.flag(name) == Some(true)) {
            [false, _] => &[&CONST_CONVERTER],
            [true, false] => &[&CONST_CONVERTER, &apply_scale::IN_64_BITS],
            [true, true] => &[&CONST_CONVERTER, &apply_scale::IN_32_BITS, &apply_scale::IN_64_BITS],
        };
        Conversion { legal_dialects: &["arith"], patterns, convert_type: None }.run(rw, root)
    },
};

static CONST_CONVERTER: ConversionPattern = ConversionPattern {
    name: "ConstOpConverter",
    summary: "Replaces a TOSA constant by an arith constant of the same elements.",
    op: &CONST,
    apply: |rw, cx, op| {
        let constant = rw.value(arith::constant(rw.attr(op, "values").ok_or("it has no values")?));
        cx.replace(rw, op, &[constant])
    },
};

fn signless(ty: Type) -> Type {
    match ty.element().width() {
        Some(width) if ty.element().is_unsigned_int() => ty.with_element(Type::int(width)),
        _ => ty,
    }
}
