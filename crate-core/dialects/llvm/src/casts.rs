//! Casts.

use crease_base::arith;
use crease_base::prelude::*;

use super::constants::{folded_integer, integer_value};
use super::memory::address;
use super::slots::*;
use super::types::{self, address_space, same_lanes, scalar};
use super::{run, verifier_gaps};

static NOT_AGGREGATE: Constraint = Constraint::new("an LLVM type other than a struct or array", |ty| {
    types::is_outwardly_compatible(ty) && !types::is_aggregate(ty)
});

static CAST: OpDef = OpDef::FAMILY
    .pure()
    .format("$arg attr-dict `:` type($arg) `to` type($res)")
    .extra_checks(&[verifier_gaps::FOREIGN_TYPE.check(), verifier_gaps::CAST_TYPES.check()]);
static FROM_INT: OpDef = CAST.operands(&[one("arg", &INTS)]).results(&[one("res", &INTS)]);
static FROM_UNSIGNED: OpDef =
    FROM_INT.attrs(&[flag("nonNeg")]).format("(`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)");
static FROM_FLOAT: OpDef = FROM_INT.operands(&[one("arg", &FLOATS)]);
static FROM_POINTER: OpDef = FROM_INT.operands(&[one("arg", &PTRS)]).semantics(&Semantics::new(address::to_integer));
const TO_FLOAT: &[Slot] = &[one("res", &FLOATS)];
const TO_POINTER: &[Slot] = &[one("res", &PTRS)];
const CHAIN: &str = "Drops a cast to the same type, and joins two casts into one.";

ops! {
    BITCAST = CAST.named("llvm.bitcast", "Reads a value's bits as another type.")
        .runs_as(&arith::BITCAST)
        .semantics(&run::arithmetic::BITCAST)
        .operands(&[one("arg", &NOT_AGGREGATE)])
        .results(&[one("res", &NOT_AGGREGATE)])
        .verify(verify_bitcast)
        .fold(CHAIN, fold_chain);
    ADDRSPACECAST = FROM_POINTER.named("llvm.addrspacecast", "Converts a pointer to another address space.")
        .results(TO_POINTER)
        .fold(CHAIN, fold_chain)
        .semantics(&Semantics::new(address::from_integer));
    INTTOPTR = FROM_INT.named("llvm.inttoptr", "Makes a pointer of an integer.")
        .results(TO_POINTER)
        .attrs(&[DEREFERENCEABLE_BYTES])
        .format("$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)")
        .verify(super::memory::verify_dereferenceable)
        .semantics(&Semantics::new(address::from_integer));
    PTRTOINT = FROM_POINTER.named("llvm.ptrtoint", "Gives a pointer's address as an integer.");
    SEXT = FROM_INT.named("llvm.sext", "Widens an integer, filling with its sign.")
        .runs_as(&arith::EXTSI)
        .verify(verify_extension);
    ZEXT = FROM_UNSIGNED.named("llvm.zext", "Widens an integer, filling with zeros.")
        .runs_as(&arith::EXTUI)
        .semantics(&run::arithmetic::NON_NEGATIVE)
        .verify(verify_extension)
        .fold("Widens a constant.", fold_zext);
    TRUNC = FROM_INT.named("llvm.trunc", "Drops an integer's high bits.")
        .runs_as(&arith::TRUNCI)
        .attrs(&[OVERFLOW])
        .format("$arg (`overflow` `<` $overflowFlags^ `>`)? attr-dict `:` type($arg) `to` type($res)");
    SITOFP = FROM_INT.named("llvm.sitofp", "Converts a signed integer to a float.")
        .runs_as(&arith::SITOFP)
        .results(TO_FLOAT);
    UITOFP = FROM_UNSIGNED.named("llvm.uitofp", "Converts an unsigned integer to a float.")
        .runs_as(&arith::UITOFP)
        .semantics(&run::arithmetic::NON_NEGATIVE)
        .results(TO_FLOAT);
    FPTOSI = FROM_FLOAT.named("llvm.fptosi", "Converts a float to a signed integer, rounding towards zero.")
        .runs_as(&arith::FPTOSI);
    FPTOUI = FROM_FLOAT.named("llvm.fptoui", "Converts a float to an unsigned integer, rounding towards zero.")
        .runs_as(&arith::FPTOUI);
    FPEXT = FROM_FLOAT.named("llvm.fpext", "Converts a float to a wider one.")
        .runs_as(&arith::EXTF)
        .results(TO_FLOAT);
    FPTRUNC = FROM_FLOAT.named("llvm.fptrunc", "Rounds a float to a narrower one.")
        .runs_as(&arith::TRUNCF)
        .results(TO_FLOAT);
}

pub fn verify_lanes(from: Type, to: Type) -> Fallible {
    require!(same_lanes(from, to), "cast-shape", "a cast keeps the number of lanes, but this goes from {from} to {to}");
    Ok(())
}

fn verify_extension(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    verify_lanes(from, to)?;
    let widens = to.element().width() > from.element().width();
    require!(widens, "cast-width", "'{}' must widen, but goes from {from} to {to}", ir.name(op));
    Ok(())
}

fn verify_bitcast(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    let advice = match (address_space(scalar(from)), address_space(scalar(to))) {
        (None, None) => return Ok(()),
        (Some(_), None) => "'llvm.ptrtoint' makes an integer of a pointer",
        (None, Some(_)) => "'llvm.inttoptr' makes a pointer of an integer",
        _ if from.is_vector() != to.is_vector() => "only one of them is a vector",
        (source, target) if source != target => "'llvm.addrspacecast' changes the address space",
        _ => return Ok(()),
    };
    Err(problem!("bitcast-pointer", "a bitcast cannot go from {from} to {to}; {advice}"))
}

fn fold_chain(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let given = rw.operand(op, 0);
    let wanted = rw.result_type(op);
    if rw.ty(given) == wanted {
        return Some(given.into());
    }
    let source = rw.operand(rw.made_by(given, rw.def(op))?, 0);
    if rw.ty(source) == wanted {
        return Some(source.into());
    }
    rw.set_operand(op, 0, source);
    Some(Folded::InPlace)
}

fn fold_zext(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let given = rw.operand_constant(op, 0)?;
    let width = rw.result_type(op).width()?;
    let right = integer_value(given, rw.operand_type(op, 0).width()?)?.resize(width, false);
    folded_integer(rw, op, &given.as_int()?.resize(width, false), Some(right))
}
