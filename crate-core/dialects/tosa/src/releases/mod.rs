//! How other releases write the tosa dialect.
//!
//! MLIR 19 and 20 have the TOSA of before 1.0, in which shapes, zero points and scales are attributes. MLIR 21 has the
//! ops of MLIR 22, with strings for enums. Trunk writes inherent attributes as clauses.

mod clamp;
mod constants;
mod control;
mod enums;
mod fully_connected;
mod layout;
mod rescale;
mod zero_points;

use crease_base::prelude::*;

use self::enums::{MODE_STRING, NAN_MODE_STRING, ROUNDING_MODE_STRING};
use self::zero_points::{CONV_INFO, MATMUL_INFO, PAD_INFO, UNARY_INFO};
pub use self::zero_points::{QUANTIZATION_INFO, zero_points_in};
use crate::attrs::{FOUR_SIZES, TWO_SIZES};
use crate::block_scaled::{CAST_FROM_BLOCK_SCALED, CAST_TO_BLOCK_SCALED, MATMUL_T_BLOCK_SCALED};
use crate::clamp::CLAMP;
use crate::concat::TILE;
use crate::control::COND_IF;
use crate::conv::{CONV2D, CONV3D, DEPTHWISE_CONV2D, MATMUL, TRANSPOSE_CONV2D};
use crate::convert::{APPLY_SCALE, CAST, RESCALE};
use crate::data::{CONST, VARIABLE, VARIABLE_READ, VARIABLE_WRITE};
use crate::elementwise::{INTDIV, MAXIMUM, MINIMUM, MUL, NEGATE};
use crate::pad::PAD;
use crate::pool::{AVG_POOL2D, MAX_POOL2D};
use crate::reduce::{ARGMAX, REDUCE_MAX, REDUCE_MIN, REDUCE_PRODUCT};
use crate::reshape::RESHAPE;
use crate::resize::RESIZE;
use crate::shapes::CONST_SHAPE;
use crate::slice::SLICE;
use crate::syntax::FORMAT;
use crate::transpose::TRANSPOSE;

const MLIR_19: Releases = Releases::MLIR_19;
const MLIR_20: Releases = Releases::MLIR_20;
const MLIR_21: Releases = Releases::MLIR_21;
const UNTIL_20: Releases = Releases::UNTIL_20;
const UNTIL_21: Releases = Releases::UNTIL_21;
const TRUNK: Releases = Releases::TRUNK;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::Calls,
    forms: FORMS,
    added_ops: &[AddedOps {
        lacked_by: Releases::UNTIL_21,
        names: &[
            "tosa.add_shape",
            "tosa.cast_*",
            "tosa.concat_shape",
            "tosa.dim",
            "tosa.div_*",
            "tosa.exp2_shape",
            "tosa.log2_*",
            "tosa.matmul_t_block_scaled",
            "tosa.max_shape",
            "tosa.min_shape",
            "tosa.mod_shape",
            "tosa.mul_shape",
            "tosa.slice_shape",
            "tosa.sub_shape",
        ],
    }],
    newer_ops: &[
        "tosa.argmin",
        "tosa.assert_equal_shape",
        "tosa.avg_pool2d_adaptive",
        "tosa.conv2d_block_scaled",
        "tosa.matmul_t",
        "tosa.max_pool2d_adaptive",
        "tosa.reshape_block_scaled",
        "tosa.row_gather",
        "tosa.row_gather_block_scaled",
    ],
    newer_words: &[
        "BLOCK_SIZE_1",
        "block_scaled",
        "block_shape",
        "mx_common",
        "mx_fp4e2m1",
        "mx_fp6e2m3",
        "mx_fp6e3m2",
        "mx_fp8e4m3",
        "mx_fp8e5m2",
        "mx_int8",
        "mxfp_conv",
    ],
    // Reading takes from these all that bears on the result. They stay only where writing would not give them back.
    hints: &["max_fp", "max_int", "min_fp", "min_int", "out_shape", QUANTIZATION_INFO, "sym_visibility"],
    relaxations: crate::relaxations::ALL,
    ..ReleaseSyntax::SAME
};

/// With `tosa.clamp`, these are the ops that have a `nan_mode`.
static EXTREMA: [&OpDef; 6] = [&ARGMAX, &MAX_POOL2D, &MAXIMUM, &MINIMUM, &REDUCE_MAX, &REDUCE_MIN];
static CONVOLUTIONS: [&OpDef; 3] = [&CONV2D, &CONV3D, &DEPTHWISE_CONV2D];

const INPUT: &[Slot] = &[one("input", &ANY)];
const INPUT1: &[Slot] = &[one("input1", &ANY)];
const TWO_INPUTS: &[Slot] = &[one("input1", &ANY), one("input2", &ANY)];
const CONV_OPERANDS: &[Slot] = &[one("input", &ANY), one("weight", &ANY), one("bias", &ANY)];
const PAD_OPERANDS: &[Slot] = &[one("input1", &ANY), one("padding", &ANY), optional("pad_const", &ANY)];

const NAME: &[Renamed] = &[Renamed { in_22: "sym_name", in_form: "name" }];
const VALUE: &[Renamed] = &[Renamed { in_22: "values", in_form: "value" }];

static I8_ATTR: AttrRule = AttrRule::new("an i8", |attr| attr.as_int().is_some() && attr.ty() == Some(Type::int(8)));

const fn flag(name: &'static str) -> AttrDef {
    attr(name, &BOOL_ATTR).default(|| Attr::bool(false)).assumed()
}

/// Only MLIR 22 needs a parser of its own for these ops, to spell the cases of their enums bare in `attr-dict`.
const fn declarative(ops: &'static [&'static OpDef], releases: Releases) -> Form {
    Form::of(ops, releases).format(FORMAT)
}

const fn with_string(ops: &'static [&'static OpDef], releases: Releases, string: &'static [AttrDef]) -> Form {
    declarative(ops, releases).adds(string).converts(enums::read_strings, enums::write_strings)
}

const fn old_conv(ops: &'static [&'static OpDef], releases: Releases, adds: &'static [AttrDef]) -> Form {
    Form::of(ops, releases).operands(CONV_OPERANDS).adds(adds).converts(zero_points::read_conv, zero_points::write_conv)
}

const fn without_accumulator(form: Form) -> Form {
    form.lacks(&["acc_type"]).converts(zero_points::read_conv, |c| {
        c.take_attr("acc_type");
        zero_points::write_conv(c)
    })
}

const fn old_rescale(releases: Releases, adds: &'static [AttrDef]) -> Form {
    let lacks = &["rounding_mode", "input_unsigned", "output_unsigned"];
    declarative(&const { [&RESCALE] }, releases).operands(INPUT).lacks(lacks).adds(adds)
}

fn may_be_from_19(ir: &Ir) -> bool {
    ir.origin.releases().contains(MLIR_19)
}

/// In MLIR 19, an operand of lower rank broadcasts as if it had leading sizes of 1.
pub fn broadcasts_ranks(ir: &Ir) -> bool {
    may_be_from_19(ir)
}

/// Whether the text may be from MLIR 20 or before, in which a window or a sample that does not fit at the end is left
/// out. Exporters of the time relied on that.
pub fn rounds_sizes_down(ir: &Ir) -> bool {
    ir.origin.releases().intersects(UNTIL_20)
}

static FORMS: &[Form] = &[
    // Trunk.
    declarative(&EXTREMA, TRUNK),
    declarative(&[&APPLY_SCALE, &CLAMP, &CONST, &RESCALE, &RESIZE], TRUNK),
    declarative(&[&CAST_FROM_BLOCK_SCALED, &CAST_TO_BLOCK_SCALED, &MATMUL_T_BLOCK_SCALED], TRUNK),
    Form::of(&[&CAST], TRUNK).adds(&[flag("input_unsigned")]),
    Form::of(&[&VARIABLE], TRUNK)
        .adds(&[attr("sym_visibility", &STRING_ATTR).optional()])
        .format("($sym_visibility^)? $sym_name attr-dict custom<TypeOrValue>($var_shape, $type, $initial_value)"),
    // Enums.
    with_string(&EXTREMA, MLIR_20.union(MLIR_21), &[NAN_MODE_STRING]),
    with_string(&[&CLAMP], MLIR_21, &[NAN_MODE_STRING]),
    with_string(&[&RESIZE], MLIR_21, &[MODE_STRING]),
    with_string(&[&APPLY_SCALE, &RESCALE], MLIR_21, &[ROUNDING_MODE_STRING]),
    declarative(&EXTREMA, MLIR_19).lacks(&["nan_mode"]),
    declarative(&[&APPLY_SCALE], UNTIL_20)
        .lacks(&["rounding_mode"])
        .adds(&[rescale::DOUBLE_ROUND_FLAG])
        .converts(rescale::read_rounding, rescale::write_rounding),
    // Control flow and variables.
    Form::of(&[&COND_IF], UNTIL_21)
        .custom(control::parse_if, control::print_if)
        .converts(|_| Some(()), control::has_custom_syntax),
    Form::of(&[&COND_IF], UNTIL_21).generic_only(),
    Form::of(&[&control::IF_WITH_LOST_INPUTS], UNTIL_21).usage(FormUsage::Retired),
    Form::of(&[&VARIABLE], MLIR_21).in_generic_syntax().renames(NAME),
    Form::of(&[&VARIABLE], UNTIL_20)
        .in_generic_syntax()
        .renames(NAME)
        .lacks(&["var_shape"])
        .converts(control::read_variable, control::write_variable),
    Form::of(&[&VARIABLE_READ], UNTIL_20).named("tosa.variable.read"),
    Form::of(&[&VARIABLE_WRITE], UNTIL_20).named("tosa.variable.write"),
    // Names.
    Form::of(&[&CONST], UNTIL_20).renames(VALUE),
    // MLIR 19 has no shape values. Refusing one that has lost its user keeps it from being printed.
    Form::of(&[&CONST_SHAPE], MLIR_20)
        .renames(VALUE)
        .converts(|_| Some(()), |c| (c.is_result_used() || !may_be_from_19(c.ir)).then_some(())),
    Form::of(&[&CONST_SHAPE], MLIR_19).converts(|_| None, |_| None),
    Form::of(&[&INTDIV], UNTIL_20).named("tosa.int_div"),
    Form::of(&[&REDUCE_PRODUCT], UNTIL_20).named("tosa.reduce_prod"),
    Form::of(&[&fully_connected::FULLY_CONNECTED], UNTIL_20).usage(FormUsage::Retired),
    // Shapes.
    Form::of(&[&RESHAPE], UNTIL_20)
        .operands(INPUT1)
        .adds(&[attr("new_shape", &I64_LIST_ATTR)])
        .renames(&[Renamed { in_22: "shape", in_form: "new_shape" }])
        .converts(layout::read_shapes, layout::write_shapes),
    Form::of(&[&SLICE], UNTIL_20)
        .operands(INPUT1)
        .adds(&[attr("start", &I64_LIST_ATTR), attr("size", &I64_LIST_ATTR)])
        .converts(layout::read_shapes, layout::write_shapes),
    Form::of(&[&TILE], MLIR_19)
        .operands(INPUT1)
        .adds(&[attr("multiples", &I64_LIST_ATTR)])
        .converts(layout::read_shapes, layout::write_shapes),
    declarative(&[&RESIZE], UNTIL_20)
        .operands(INPUT)
        .adds(&[attr("scale", &FOUR_SIZES), attr("offset", &TWO_SIZES), attr("border", &TWO_SIZES), MODE_STRING])
        .converts(
            |c| enums::read_strings(c).and(layout::read_shapes(c)),
            |c| enums::write_strings(c).and(layout::write_shapes(c)),
        ),
    Form::of(&[&TRANSPOSE], UNTIL_20)
        .operands(&[one("input1", &ANY), one("perms", &ANY)])
        .lacks(&["perms"])
        .converts(layout::read_perms, layout::write_perms),
    Form::of(&[&PAD], MLIR_19).operands(PAD_OPERANDS).adds(&[PAD_INFO]).evidence(layout::has_padding_tensor).converts(
        |c| layout::read_padding(c).and(layout::read_pad_const(c)),
        |c| layout::write_padding(c).and(layout::write_pad_const(c)),
    ),
    Form::of(&[&PAD], MLIR_20)
        .operands(PAD_OPERANDS)
        .adds(&[PAD_INFO])
        .evidence(layout::has_old_pad_const)
        .converts(layout::read_pad_const, layout::write_pad_const),
    // Zero points.
    without_accumulator(old_conv(&CONVOLUTIONS, MLIR_19, &[CONV_INFO])),
    old_conv(&CONVOLUTIONS, MLIR_20, &[CONV_INFO]),
    without_accumulator(old_conv(&[&TRANSPOSE_CONV2D], MLIR_19, &[attr("out_shape", &I64_LIST_ATTR), CONV_INFO])),
    old_conv(&[&TRANSPOSE_CONV2D], MLIR_20, &[attr("out_shape", &FOUR_SIZES), CONV_INFO]),
    Form::of(&[&MATMUL], UNTIL_20)
        .operands(&[one("a", &ANY), one("b", &ANY)])
        .adds(&[MATMUL_INFO])
        .converts(zero_points::read, zero_points::write),
    Form::of(&[&AVG_POOL2D], UNTIL_20)
        .operands(INPUT)
        .adds(&[UNARY_INFO])
        .converts(zero_points::read, zero_points::write),
    Form::of(&[&NEGATE], UNTIL_20).operands(INPUT1).adds(&[UNARY_INFO]).converts(zero_points::read, zero_points::write),
    // Fixed point.
    Form::of(&[&MUL], MLIR_19)
        .operands(TWO_INPUTS)
        .adds(&[attr("shift", &I8_ATTR)])
        .converts(rescale::read_shift, rescale::write_shift),
    Form::of(&[&MUL], MLIR_20)
        .usage(FormUsage::Alias)
        .evidence(rescale::may_omit_shift)
        .operands(TWO_INPUTS)
        .converts(rescale::read_shift, rescale::omit_shift),
    old_rescale(UNTIL_20, rescale::ATTRS.split_at(5).0).converts(rescale::read, rescale::write_without_flags),
    old_rescale(MLIR_20, &rescale::ATTRS).converts(rescale::read, rescale::write),
    // Bounds.
    declarative(&[&CLAMP], MLIR_19)
        .lacks(&["min_val", "max_val", "nan_mode"])
        .adds(clamp::ATTRS.split_at(4).0)
        .converts(clamp::read, clamp::write),
    declarative(&[&CLAMP], MLIR_20)
        .lacks(&["min_val", "max_val"])
        .adds(&clamp::ATTRS)
        .converts(|c| enums::read_strings(c).and(clamp::read(c)), |c| enums::write_strings(c).and(clamp::write(c))),
];
