//! Intrinsics on whole vectors: reductions, matrices, masked accesses and parts.

use crease_base::arith;
use crease_base::func::signature::{ARG_ATTRS, RES_ATTRS};
use crease_base::prelude::*;
use crease_engine::eval::GivesVscale;

use super::{ACTION, AS_CALL, IS_VOLATILE, PURE, QUERY, WITH_SIGNATURE, int};
use crate::defects::POINTER_LANES;
use crate::memory::lanes as in_memory;
use crate::run::intrinsic::Intrinsic::Reduction;
use crate::run::vectors;
use crate::slots::*;
use crate::types::{self, is_scalable};
use crate::verifier_gaps;

const VECTOR_RESULT: &[Slot] = &[one("res", &LANES)];

static REDUCE: OpDef = PURE.operands(&[one("in", &INT_LANES)]).traits(Traits::SAME_ELEMENT_TYPE);
static REDUCE_FLOATS: OpDef = REDUCE.operands(&[one("in", &FLOAT_LANES)]).attrs(&[FASTMATH]).format(AS_CALL);
static ACCUMULATE: OpDef =
    REDUCE.operands(&[one("start_value", &FLOAT), one("input", &FLOAT_LANES)]).attrs(&[FASTMATH]);

const DATA: Slot = one("data", &PTR);
const STRIDE: Slot = one("stride", &SIGNLESS_INT);
const VALUES: Slot = one("value", &LANES);
const ENABLED: Slot = one("mask", &MASK);
static IN_MEMORY: &[AttrDef] = &[IS_VOLATILE, int("rows"), int("columns")];
static MASKED_READ: OpDef = QUERY.results(VECTOR_RESULT).format(WITH_SIGNATURE);
static MASKED_WRITE: OpDef = ACTION.attrs(&[int("alignment")]);
static PART: OpDef = PURE.results(VECTOR_RESULT).attrs(&[attr("pos", &I64_ATTR)]);

pub static REDUCE_FADD: OpDef = ACCUMULATE
    .named("llvm.intr.vector.reduce.fadd", "Adds all lanes to a float.")
    .interfaces(&[&Reduction(&arith::ADDF)]);
pub static REDUCE_FMUL: OpDef = ACCUMULATE
    .named("llvm.intr.vector.reduce.fmul", "Multiplies a float by all lanes.")
    .interfaces(&[&Reduction(&arith::MULF)]);
pub static MATRIX_LOAD: OpDef = QUERY
    .named("llvm.intr.matrix.column.major.load", "Reads a matrix, a column at a time.")
    .semantics(&in_memory::MATRIX_LOAD)
    .operands(&[DATA, STRIDE])
    .results(VECTOR_RESULT)
    .attrs(IN_MEMORY)
    .format(
        "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($res) `from` type($data) `stride` type($stride)",
    );
pub static MATRIX_STORE: OpDef = ACTION
    .named("llvm.intr.matrix.column.major.store", "Writes a matrix, a column at a time.")
    .semantics(&in_memory::MATRIX_STORE)
    .operands(&[one("matrix", &LANES), DATA, STRIDE])
    .attrs(IN_MEMORY)
    .format(
        "$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($matrix) `to` type($data) \
             `stride` type($stride)",
    );
pub static MATRIX_MULTIPLY: OpDef = QUERY
    .named("llvm.intr.matrix.multiply", "Multiplies two matrices that are held in vectors.")
    .interfaces(&[&vectors::MULTIPLY])
    .operands(&[one("lhs", &LANES), one("rhs", &LANES)])
    .results(VECTOR_RESULT)
    .attrs(&[int("lhs_rows"), int("lhs_columns"), int("rhs_columns")])
    .format(WITH_SIGNATURE);
pub static MATRIX_TRANSPOSE: OpDef = QUERY
    .named("llvm.intr.matrix.transpose", "Transposes a matrix that is held in a vector.")
    .interfaces(&[&vectors::TRANSPOSE])
    .operands(&[one("matrix", &LANES)])
    .results(VECTOR_RESULT)
    .attrs(&[int("rows"), int("columns")])
    .format("$matrix attr-dict `:` type($matrix) `into` type($res)");
pub static MASKED_LOAD: OpDef = MASKED_READ
    .named("llvm.intr.masked.load", "Reads the marked lanes of a vector.")
    .semantics(&in_memory::LOAD)
    .operands(&[DATA, ENABLED, optional("pass_thru", &LANES)])
    .attrs(&[int("alignment"), flag("nontemporal")]);
pub static MASKED_STORE: OpDef = MASKED_WRITE
    .named("llvm.intr.masked.store", "Writes the marked lanes of a vector.")
    .semantics(&in_memory::STORE)
    .operands(&[VALUES, DATA, ENABLED])
    .format("$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($data)");
pub static MASKED_GATHER: OpDef = MASKED_READ
    .named("llvm.intr.masked.gather", "Reads each marked lane from its own address.")
    .semantics(&in_memory::LOAD)
    .operands(&[one("ptrs", &PTR_LANES), ENABLED, variadic("pass_thru", &LANES)])
    .attrs(&[int("alignment")])
    .verify(|ir, op| verify_addresses(ir.operand_type(op, 0), ir.result_type(op)));
pub static MASKED_SCATTER: OpDef = MASKED_WRITE
    .named("llvm.intr.masked.scatter", "Writes each marked lane to its own address.")
    .semantics(&in_memory::STORE)
    .operands(&[VALUES, one("ptrs", &PTR_LANES), ENABLED])
    .format("$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)")
    .verify(|ir, op| verify_addresses(ir.operand_type(op, 1), ir.operand_type(op, 0)));
pub static STEPVECTOR: OpDef = PURE
    .named("llvm.intr.stepvector", "Gives the vector 0, 1, 2, and so on.")
    .interfaces(&[&vectors::STEPS])
    .results(&[one("res", &INT_LANES)])
    .format("attr-dict `:` type($res)");

pub static OPS: &[&OpDef] = &[
    &REDUCE.named("llvm.intr.vector.reduce.add", "Adds all lanes.").interfaces(&[&Reduction(&arith::ADDI)]),
    &REDUCE.named("llvm.intr.vector.reduce.mul", "Multiplies all lanes.").interfaces(&[&Reduction(&arith::MULI)]),
    &REDUCE
        .named("llvm.intr.vector.reduce.and", "Keeps the bits that all lanes have.")
        .interfaces(&[&Reduction(&arith::ANDI)]),
    &REDUCE
        .named("llvm.intr.vector.reduce.or", "Keeps the bits that any lane has.")
        .interfaces(&[&Reduction(&arith::ORI)]),
    &REDUCE
        .named("llvm.intr.vector.reduce.xor", "Keeps the bits that an odd number of lanes have.")
        .interfaces(&[&Reduction(&arith::XORI)]),
    &REDUCE
        .named("llvm.intr.vector.reduce.smax", "Gives the greatest signed lane.")
        .interfaces(&[&Reduction(&arith::MAXSI)]),
    &REDUCE
        .named("llvm.intr.vector.reduce.smin", "Gives the least signed lane.")
        .interfaces(&[&Reduction(&arith::MINSI)]),
    &REDUCE
        .named("llvm.intr.vector.reduce.umax", "Gives the greatest unsigned lane.")
        .interfaces(&[&Reduction(&arith::MAXUI)]),
    &REDUCE
        .named("llvm.intr.vector.reduce.umin", "Gives the least unsigned lane.")
        .interfaces(&[&Reduction(&arith::MINUI)]),
    &REDUCE_FLOATS
        .named("llvm.intr.vector.reduce.fmax", "Gives the greatest lane, passing over NaNs.")
        .interfaces(&[&Reduction(&arith::MAXNUMF)]),
    &REDUCE_FLOATS
        .named("llvm.intr.vector.reduce.fmin", "Gives the least lane, passing over NaNs.")
        .interfaces(&[&Reduction(&arith::MINNUMF)]),
    &REDUCE_FLOATS
        .named("llvm.intr.vector.reduce.fmaximum", "Gives the greatest lane, or NaN if any is one.")
        .interfaces(&[&Reduction(&arith::MAXIMUMF)]),
    &REDUCE_FLOATS
        .named("llvm.intr.vector.reduce.fminimum", "Gives the least lane, or NaN if any is one.")
        .interfaces(&[&Reduction(&arith::MINIMUMF)]),
    &REDUCE_FADD,
    &REDUCE_FMUL,
    &MATRIX_LOAD,
    &MATRIX_STORE,
    &MATRIX_MULTIPLY,
    &MATRIX_TRANSPOSE,
    &PURE
        .named("llvm.intr.get.active.lane.mask", "Marks the lanes whose number, added to a base, is below a bound.")
        .interfaces(&[&vectors::ACTIVE_LANES])
        .operands(&[one("base", &SIGNLESS_INT), one("n", &SIGNLESS_INT)])
        .format("$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)"),
    &MASKED_LOAD,
    &MASKED_STORE,
    &MASKED_GATHER,
    &MASKED_SCATTER,
    &QUERY
        .named("llvm.intr.masked.expandload", "Reads neighbouring values into the marked lanes.")
        .semantics(&in_memory::EXPAND)
        .operands(&[one("ptr", &PTR), ENABLED, one("passthru", &LANES)])
        .attrs(&[ARG_ATTRS, RES_ATTRS]),
    &ACTION
        .named("llvm.intr.masked.compressstore", "Writes the marked lanes next to each other.")
        .semantics(&in_memory::COMPRESS)
        .operands(&[VALUES, one("ptr", &PTR), ENABLED])
        .attrs(&[ARG_ATTRS, RES_ATTRS]),
    &QUERY
        .named("llvm.intr.vscale", "Gives the factor by which scalable vectors are longer than their type says.")
        .interfaces(&[&vectors::VSCALE, &GivesVscale]),
    &STEPVECTOR,
    &PART
        .named("llvm.intr.vector.insert", "Gives a vector with a run of its lanes replaced.")
        .interfaces(&[&vectors::INSERT])
        .operands(&[one("dstvec", &LANES), one("srcvec", &LANES)])
        .ties(&[Tie::Same(&["dstvec", "res"])])
        .format("$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)")
        .verify(|ir, op| verify_part(ir.operand_type(op, 1), ir.result_type(op)))
        .extra_checks(PART_CHECKS),
    &PART
        .named("llvm.intr.vector.extract", "Gives a run of a vector's lanes.")
        .interfaces(&[&vectors::EXTRACT])
        .operands(&[one("srcvec", &LANES)])
        .format("$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)")
        .verify(|ir, op| verify_part(ir.result_type(op), ir.operand_type(op, 0)))
        .extra_checks(PART_CHECKS),
    &PURE
        .named("llvm.intr.vector.interleave2", "Takes lanes from two vectors in turn.")
        .interfaces(&[&vectors::INTERLEAVE])
        .operands(&[one("vec1", &LANES), one("vec2", &LANES)])
        .ties(&[
            Tie::Same(&["vec1", "vec2"]),
            Tie::derived("res", "vec1", |ty| ty.with_shape(&[ty.dim(0).saturating_mul(2)])),
        ]),
    &PURE
        .named("llvm.intr.vector.deinterleave2", "Splits a vector into its even and its odd lanes.")
        .interfaces(&[&vectors::DEINTERLEAVE])
        .operands(&[one("vec", &LANES)]),
];

fn verify_addresses(addresses: Type, values: Type) -> Fallible {
    require!(
        types::same_lanes(addresses, values),
        "intrinsic-type",
        "{addresses} has not one address for each lane of {values}"
    );
    Ok(())
}

const PART_CHECKS: &[ExtraCheck] =
    &[verifier_gaps::INTRINSIC_SIGNATURE.check(), ExtraCheck::Fatal(&POINTER_LANES, lanes_have_width)];

fn lanes_have_width(ir: &Ir, op: Op) -> Fallible {
    let lane = ir.result_type(op).element();
    require!(lane.width().is_some(), "intrinsic-type", "MLIR's verifier asks for the width of {lane}, which has none");
    Ok(())
}

const MOST_BITS: u64 = 1 << 17;

fn verify_part(part: Type, whole: Type) -> Fallible {
    for ty in [part, whole] {
        let fits = types::primitive_bits(ty).unwrap_or(0) <= MOST_BITS;
        require!(fits, "intrinsic-type", "{ty} has more than the {MOST_BITS} bits that this op can handle");
    }
    require!(
        !is_scalable(part) || is_scalable(whole),
        "intrinsic-type",
        "{part} is scalable, so it is no part of {whole}"
    );
    Ok(())
}
