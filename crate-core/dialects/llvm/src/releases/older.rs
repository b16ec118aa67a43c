//! The ops of MLIR 19 to 21. An attribute that they merely lack needs no form, unless MLIR 22 prints it by default.

use crease_base::prelude::*;

use super::globals;
use crate::arithmetic::{ADD, MUL, SHL, SUB};
use crate::attrs::ZERO;
use crate::call_syntax::BUNDLES;
use crate::calls::{BUNDLE_SIZES, BUNDLE_TAGS, CALL, CALL_INTRINSIC, INLINE_ASM, INVOKE};
use crate::casts::TRUNC;
use crate::function::{FUNC, MEMORY_EFFECTS};
use crate::gep::GETELEMENTPTR;
use crate::globals::GLOBAL;
use crate::intrinsics::{memory, runtime, vector};
use crate::linking::{GLOBAL_CTORS, GLOBAL_DTORS};
use crate::slots::*;
use crate::{debug_info, enums};

const MLIR_19: Releases = Releases::MLIR_19;
const MLIR_20: Releases = Releases::MLIR_20;

static OVERFLOW_ATTR: AttrDef = attr(OVERFLOW.name, &AttrRule::of_enum(&enums::OVERFLOW)).default_case(0).assumed();
static DEBUG_EXPRESSION_ATTR: AttrRule =
    AttrRule::of_class("an #llvm.di_global_variable_expression", &debug_info::GLOBAL_EXPRESSION.class);
static LOOSE_MATH: &[AttrDef] =
    &[attr("unsafe_fp_math", &BOOL_ATTR).optional(), attr("approx_func_fp_math", &BOOL_ATTR).optional()];

static CALL_ATTRS_SINCE_20: &[&str] =
    &["no_inline", "always_inline", "inline_hint", "convergent", "no_unwind", "will_return", MEMORY_EFFECTS.name];
static CALL_ATTRS_SINCE_21: &[&str] = &["no_inline", "always_inline", "inline_hint"];
static BUNDLE_ATTRS: &[&str] = &[BUNDLE_SIZES.name, BUNDLE_TAGS.name];

/// An op of MLIR 19, which has no operand bundles. These are its other slots.
const fn unbundled(ops: &'static [&'static OpDef]) -> Form {
    Form::of(ops, MLIR_19)
        .operands(ops[0].operands.split_last().expect("the bundles are the last slot").1)
        .lacks(BUNDLE_ATTRS)
        .converts(add_no_bundles, drop_no_bundles)
}

#[rustfmt::skip]
pub static FORMS: &[Form] = &[
    Form::of(&[&ADD, &SUB, &MUL, &SHL], Releases::UNTIL_20)
        .adds(&[OVERFLOW_ATTR])
        .format("$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($res)")
        .converts(read_overflow, write_overflow),
    Form::of(&[&TRUNC], MLIR_19).lacks(&[OVERFLOW.name]).format("$arg attr-dict `:` type($arg) `to` type($res)"),
    Form::of(&[&TRUNC], MLIR_20)
        .adds(&[OVERFLOW_ATTR])
        .format("$arg (`overflow` `` $overflowFlags^)? attr-dict `:` type($arg) `to` type($res)")
        .converts(read_overflow, |op| {
            // The text may be MLIR 19's for all it shows, and there the op takes no properties at all.
            write_overflow(op)?;
            op.draft.attrs.retain(|&(name, value)| !name.is(OVERFLOW.name) || value.as_case() != Some(0));
            Some(())
        }),
    Form::of(&[&GETELEMENTPTR], Releases::UNTIL_20)
        .lacks(&[NO_WRAP])
        .adds(&[flag("inbounds")])
        .format(
            "(`inbounds` $inbounds^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]` attr-dict \
             `:` functional-type(operands, results) `,` $elem_type",
        )
        .converts(read_inbounds, write_inbounds),

    unbundled(&[&CALL]).adds(&[BRANCH_WEIGHTS]).undeclared(CALL_ATTRS_SINCE_20),
    Form::of(&[&CALL], MLIR_20).adds(&[BRANCH_WEIGHTS]).undeclared(CALL_ATTRS_SINCE_21),
    unbundled(&[&INVOKE]),
    unbundled(&[&CALL_INTRINSIC]).format("$intrin `(` $args `)` `:` functional-type($args, $results) attr-dict"),
    Form::of(&[&CALL_INTRINSIC], MLIR_20).directives(&[&BUNDLES]).format(
        "$intrin `(` $args `)` (custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? \
         `:` functional-type($args, $results) attr-dict",
    ),
    unbundled(&[&runtime::ASSUME]).generic_only(),
    Form::of(&[&INLINE_ASM], Releases::UNTIL_20).lacks(&["tail_call_kind"]).format(
        "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? \
         (`asm_dialect` `=` $asm_dialect^)? (`operand_attrs` `=` $operand_attrs^)? attr-dict \
         $asm_string `,` $constraints operands `:` functional-type(operands, results)",
    ),

    Form::of(&[&runtime::PLAIN_TRAP, &runtime::DEBUGTRAP, &runtime::UBSANTRAP], Releases::UNTIL_21).generic_only(),
    Form::of(&[&vector::STEPVECTOR], MLIR_19).named("llvm.intr.experimental.stepvector"),
    Form::of(&[&memory::LIFETIME_START, &memory::LIFETIME_END], Releases::UNTIL_21)
        .adds(&[attr(SIZE, &I64_ATTR)])
        .format("$size `,` $ptr attr-dict `:` type($ptr)")
        .converts(read_size, write_size),

    Form::of(&[&FUNC], MLIR_19).adds(LOOSE_MATH).renames(&[Renamed { in_22: MEMORY_EFFECTS.name, in_form: "memory" }]),
    Form::of(&[&FUNC], MLIR_20.union(Releases::MLIR_21)).adds(LOOSE_MATH),
    Form::of(&[&GLOBAL], MLIR_19)
        .adds(&[attr("dbg_expr", &DEBUG_EXPRESSION_ATTR).optional()])
        .custom(globals::parse_until_20, globals::print_until_20),
    Form::of(&[&GLOBAL], MLIR_20).custom(globals::parse_until_20, globals::print_until_20),
    Form::of(&[&GLOBAL_CTORS, &GLOBAL_DTORS], Releases::UNTIL_20)
        .lacks(&["data"])
        .format("attr-dict")
        .converts(add_no_data, drop_no_data),
];

fn read_overflow(op: &mut Conversion) -> Option<()> {
    op.set_attr(OVERFLOW.name, op.attr(OVERFLOW.name).map(flag_bits));
    Some(())
}

fn write_overflow(op: &mut Conversion) -> Option<()> {
    let flags = op.attr(OVERFLOW.name).and_then(Attr::as_case).unwrap_or(0);
    op.set_attr(OVERFLOW.name, enums::OVERFLOW.attr(flags));
    Some(())
}

const NO_WRAP: &str = "noWrapFlags";

fn inbounds() -> Option<Attr> {
    enums::GEP_FLAGS.case_named("inbounds").map(|flags| enums::GEP_FLAGS.attr(flags))
}

fn read_inbounds(op: &mut Conversion) -> Option<()> {
    if op.take_attr("inbounds").is_some() {
        op.set_attr(NO_WRAP, inbounds());
    }
    Some(())
}

fn write_inbounds(op: &mut Conversion) -> Option<()> {
    if op.attr(NO_WRAP) == inbounds() {
        op.take_attr(NO_WRAP);
        op.set_attr("inbounds", Attr::unit());
    }
    Some(())
}

fn add_no_bundles(op: &mut Conversion) -> Option<()> {
    op.set_attr(BUNDLE_SIZES.name, Attr::i32s(&[]));
    Some(())
}

fn drop_no_bundles(op: &mut Conversion) -> Option<()> {
    op.take_attr(BUNDLE_SIZES.name).is_none_or(|sizes| sizes == Attr::i32s(&[])).then_some(())
}

/// LLVM marks the whole stack slot whatever the size, so it is kept only to be printed.
const SIZE: &str = "size";
const WHOLE_SLOT: i64 = -1;

fn read_size(op: &mut Conversion) -> Option<()> {
    if op.attr(SIZE)?.as_i64() == Some(WHOLE_SLOT) {
        op.take_attr(SIZE);
    }
    Some(())
}

fn write_size(op: &mut Conversion) -> Option<()> {
    op.set_attr(SIZE, op.attr(SIZE).unwrap_or(Attr::i64(WHOLE_SLOT)));
    Some(())
}

/// A null pointer for each function of the list.
fn no_data(op: &Conversion) -> Option<Attr> {
    Some(Attr::array(op.attr("priorities")?.as_array()?.iter().map(|_| ZERO.of(&[]))))
}

fn add_no_data(op: &mut Conversion) -> Option<()> {
    op.set_attr("data", no_data(op)?);
    Some(())
}

fn drop_no_data(op: &mut Conversion) -> Option<()> {
    (op.take_attr("data") == no_data(op)).then_some(())
}
