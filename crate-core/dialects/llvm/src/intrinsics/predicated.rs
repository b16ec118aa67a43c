//! The `vp` intrinsics, which work only on the lanes that a mask marks, up to a given length.

use crease_base::prelude::*;
use crease_base::{arith, math};

use super::math::MULTIPLY_ADD;
use super::{ACTION, PURE, QUERY};
use crate::memory::lanes as in_memory;
use crate::run::intrinsic::Intrinsic::{Predicated, PredicatedReduction};
use crate::run::vectors;
use crate::slots::*;

const ENABLED: Slot = one("mask", &MASK);
const LENGTH: Slot = one("evl", &I32);
const ADDRESS: Slot = one("ptr", &PTR);
const STRIDE: Slot = one("stride", &SIGNLESS_INT);

static INT_1: OpDef = PURE.operands(&[one("src", &INT_LANES), ENABLED, LENGTH]);
static INT_2: OpDef = PURE.operands(&[one("lhs", &INT_LANES), one("rhs", &INT_LANES), ENABLED, LENGTH]);
static FLOAT_1: OpDef = PURE.operands(&[one("src", &FLOAT_LANES), ENABLED, LENGTH]);
static FLOAT_2: OpDef = PURE.operands(&[one("lhs", &FLOAT_LANES), one("rhs", &FLOAT_LANES), ENABLED, LENGTH]);
static FLOAT_3: OpDef =
    PURE.operands(&[one("op1", &FLOAT_LANES), one("op2", &FLOAT_LANES), one("op3", &FLOAT_LANES), ENABLED, LENGTH]);
static REDUCE: OpDef = PURE.operands(&[one("start_value", &SIGNLESS_INT), one("val", &INT_LANES), ENABLED, LENGTH]);
static REDUCE_FLOATS: OpDef = PURE.operands(&[one("start_value", &FLOAT), one("val", &FLOAT_LANES), ENABLED, LENGTH]);
static CHOICE: OpDef = PURE.operands(&[one("cond", &MASK), one("true_val", &LANES), one("false_val", &LANES), LENGTH]);

pub static OPS: &[&OpDef] = &[
    &INT_2.named("llvm.intr.vp.add", "Adds the active lanes.").interfaces(&[&Predicated(&arith::ADDI)]),
    &INT_2.named("llvm.intr.vp.sub", "Subtracts the active lanes.").interfaces(&[&Predicated(&arith::SUBI)]),
    &INT_2.named("llvm.intr.vp.mul", "Multiplies the active lanes.").interfaces(&[&Predicated(&arith::MULI)]),
    &INT_2
        .named("llvm.intr.vp.sdiv", "Divides the active lanes as signed integers.")
        .interfaces(&[&Predicated(&arith::DIVSI)]),
    &INT_2
        .named("llvm.intr.vp.udiv", "Divides the active lanes as unsigned integers.")
        .interfaces(&[&Predicated(&arith::DIVUI)]),
    &INT_2
        .named("llvm.intr.vp.srem", "Gives the signed remainders of the active lanes.")
        .interfaces(&[&Predicated(&arith::REMSI)]),
    &INT_2
        .named("llvm.intr.vp.urem", "Gives the unsigned remainders of the active lanes.")
        .interfaces(&[&Predicated(&arith::REMUI)]),
    &INT_2
        .named("llvm.intr.vp.ashr", "Shifts the active lanes right, filling with the sign.")
        .interfaces(&[&Predicated(&arith::SHRSI)]),
    &INT_2
        .named("llvm.intr.vp.lshr", "Shifts the active lanes right, filling with zeros.")
        .interfaces(&[&Predicated(&arith::SHRUI)]),
    &INT_2.named("llvm.intr.vp.shl", "Shifts the active lanes left.").interfaces(&[&Predicated(&arith::SHLI)]),
    &INT_2
        .named("llvm.intr.vp.or", "Gives the bitwise or of the active lanes.")
        .interfaces(&[&Predicated(&arith::ORI)]),
    &INT_2
        .named("llvm.intr.vp.and", "Gives the bitwise and of the active lanes.")
        .interfaces(&[&Predicated(&arith::ANDI)]),
    &INT_2
        .named("llvm.intr.vp.xor", "Gives the bitwise exclusive or of the active lanes.")
        .interfaces(&[&Predicated(&arith::XORI)]),
    &INT_2
        .named("llvm.intr.vp.smax", "Gives the greater signed integer in each active lane.")
        .interfaces(&[&Predicated(&arith::MAXSI)]),
    &INT_2
        .named("llvm.intr.vp.smin", "Gives the lesser signed integer in each active lane.")
        .interfaces(&[&Predicated(&arith::MINSI)]),
    &INT_2
        .named("llvm.intr.vp.umax", "Gives the greater unsigned integer in each active lane.")
        .interfaces(&[&Predicated(&arith::MAXUI)]),
    &INT_2
        .named("llvm.intr.vp.umin", "Gives the lesser unsigned integer in each active lane.")
        .interfaces(&[&Predicated(&arith::MINUI)]),
    &FLOAT_2.named("llvm.intr.vp.fadd", "Adds the active float lanes.").interfaces(&[&Predicated(&arith::ADDF)]),
    &FLOAT_2.named("llvm.intr.vp.fsub", "Subtracts the active float lanes.").interfaces(&[&Predicated(&arith::SUBF)]),
    &FLOAT_2.named("llvm.intr.vp.fmul", "Multiplies the active float lanes.").interfaces(&[&Predicated(&arith::MULF)]),
    &FLOAT_2.named("llvm.intr.vp.fdiv", "Divides the active float lanes.").interfaces(&[&Predicated(&arith::DIVF)]),
    &FLOAT_2
        .named("llvm.intr.vp.frem", "Gives the remainders of the active float lanes.")
        .interfaces(&[&Predicated(&arith::REMF)]),
    &FLOAT_1
        .named("llvm.intr.vp.fneg", "Flips the sign of the active float lanes.")
        .operands(&[one("op", &FLOAT_LANES), ENABLED, LENGTH])
        .interfaces(&[&Predicated(&arith::NEGF)]),
    &FLOAT_3
        .named("llvm.intr.vp.fmuladd", "Multiplies and adds the active lanes, rounding once or twice.")
        .interfaces(&[&Predicated(&MULTIPLY_ADD)]),
    &FLOAT_3
        .named("llvm.intr.vp.fma", "Multiplies and adds the active lanes, rounding once.")
        .interfaces(&[&Predicated(&math::FMA)]),
    &REDUCE
        .named("llvm.intr.vp.reduce.add", "Adds the active lanes to an integer.")
        .interfaces(&[&PredicatedReduction(&arith::ADDI)]),
    &REDUCE
        .named("llvm.intr.vp.reduce.mul", "Multiplies an integer by the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::MULI)]),
    &REDUCE
        .named("llvm.intr.vp.reduce.and", "Gives the bitwise and of an integer and the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::ANDI)]),
    &REDUCE
        .named("llvm.intr.vp.reduce.or", "Gives the bitwise or of an integer and the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::ORI)]),
    &REDUCE
        .named("llvm.intr.vp.reduce.xor", "Gives the bitwise exclusive or of an integer and the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::XORI)]),
    &REDUCE
        .named("llvm.intr.vp.reduce.smax", "Gives the greatest of a signed integer and the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::MAXSI)]),
    &REDUCE
        .named("llvm.intr.vp.reduce.smin", "Gives the least of a signed integer and the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::MINSI)]),
    &REDUCE
        .named("llvm.intr.vp.reduce.umax", "Gives the greatest of an unsigned integer and the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::MAXUI)]),
    &REDUCE
        .named("llvm.intr.vp.reduce.umin", "Gives the least of an unsigned integer and the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::MINUI)]),
    &REDUCE_FLOATS
        .named("llvm.intr.vp.reduce.fadd", "Adds the active lanes to a float.")
        .interfaces(&[&PredicatedReduction(&arith::ADDF)]),
    &REDUCE_FLOATS
        .named("llvm.intr.vp.reduce.fmul", "Multiplies a float by the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::MULF)]),
    &REDUCE_FLOATS
        .named("llvm.intr.vp.reduce.fmax", "Gives the greatest of a float and the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::MAXNUMF)]),
    &REDUCE_FLOATS
        .named("llvm.intr.vp.reduce.fmin", "Gives the least of a float and the active lanes.")
        .interfaces(&[&PredicatedReduction(&arith::MINNUMF)]),
    &CHOICE
        .named("llvm.intr.vp.select", "Chooses each lane from one of two vectors, up to a length.")
        .interfaces(&[&vectors::PREDICATED_SELECT]),
    &CHOICE
        .named("llvm.intr.vp.merge", "Chooses each lane from one of two vectors, and past a length from the second.")
        .interfaces(&[&vectors::MERGE]),
    &QUERY
        .named("llvm.intr.vp.load", "Reads the active lanes.")
        .semantics(&in_memory::LOAD)
        .operands(&[ADDRESS, ENABLED, LENGTH]),
    &ACTION.named("llvm.intr.vp.store", "Writes the active lanes.").semantics(&in_memory::STORE).operands(&[
        one("val", &LANES),
        ADDRESS,
        ENABLED,
        LENGTH,
    ]),
    &QUERY
        .named("llvm.intr.experimental.vp.strided.load", "Reads the active lanes from evenly spaced addresses.")
        .semantics(&in_memory::STRIDED_LOAD)
        .operands(&[ADDRESS, STRIDE, ENABLED, LENGTH]),
    &ACTION
        .named("llvm.intr.experimental.vp.strided.store", "Writes the active lanes to evenly spaced addresses.")
        .semantics(&in_memory::STRIDED_STORE)
        .operands(&[one("val", &LANES), ADDRESS, STRIDE, ENABLED, LENGTH]),
    &INT_1
        .named("llvm.intr.vp.trunc", "Drops the high bits of the active lanes.")
        .interfaces(&[&Predicated(&arith::TRUNCI)]),
    &INT_1
        .named("llvm.intr.vp.zext", "Widens the active lanes, filling with zeros.")
        .interfaces(&[&Predicated(&arith::EXTUI)]),
    &INT_1
        .named("llvm.intr.vp.sext", "Widens the active lanes, filling with the sign.")
        .interfaces(&[&Predicated(&arith::EXTSI)]),
    &FLOAT_1
        .named("llvm.intr.vp.fptrunc", "Rounds the active lanes to narrower floats.")
        .interfaces(&[&Predicated(&arith::TRUNCF)]),
    &FLOAT_1
        .named("llvm.intr.vp.fpext", "Converts the active lanes to wider floats.")
        .interfaces(&[&Predicated(&arith::EXTF)]),
    &FLOAT_1
        .named("llvm.intr.vp.fptoui", "Converts the active lanes to unsigned integers.")
        .interfaces(&[&Predicated(&arith::FPTOUI)]),
    &FLOAT_1
        .named("llvm.intr.vp.fptosi", "Converts the active lanes to signed integers.")
        .interfaces(&[&Predicated(&arith::FPTOSI)]),
    &INT_1
        .named("llvm.intr.vp.uitofp", "Converts the active unsigned lanes to floats.")
        .interfaces(&[&Predicated(&arith::UITOFP)]),
    &INT_1
        .named("llvm.intr.vp.sitofp", "Converts the active signed lanes to floats.")
        .interfaces(&[&Predicated(&arith::SITOFP)]),
    &INT_1
        .named("llvm.intr.vp.inttoptr", "Makes pointers of the active lanes.")
        .interfaces(&[&Predicated(&arith::INDEX_CASTUI)]),
    &PURE
        .named("llvm.intr.vp.ptrtoint", "Gives the addresses in the active lanes as integers.")
        .interfaces(&[&Predicated(&arith::INDEX_CASTUI)])
        .operands(&[one("src", &PTR_LANES), ENABLED, LENGTH]),
];
