//! Ops that make no instruction. LLVM's builder works out an op on constants, and an initializer has no other way.

use crease_base::arith;
use crease_base::common::kernel::{Fault, Kernel, Site};
use crease_base::prelude::*;
use crease_engine::limits::FOLDED_INT_WIDTH;

use super::constants::{assembled, length, repeated};
use super::{Form, Term, Translator, is_among, short_name, term};
use crate::gep::{self, Index};
use crate::globals::GLOBAL;
use crate::slots::{case_name, type_attr};
use crate::types;

/// The arith ops that compute the same. Their predicates are numbered alike too.
#[rustfmt::skip]
static TWINS: &[(&str, &OpDef)] = &[
    ("add", &arith::ADDI), ("sub", &arith::SUBI), ("mul", &arith::MULI), ("udiv", &arith::DIVUI),
    ("sdiv", &arith::DIVSI), ("urem", &arith::REMUI), ("srem", &arith::REMSI), ("and", &arith::ANDI),
    ("or", &arith::ORI), ("xor", &arith::XORI), ("shl", &arith::SHLI), ("lshr", &arith::SHRUI), ("ashr", &arith::SHRSI),
    ("fadd", &arith::ADDF), ("fsub", &arith::SUBF), ("fmul", &arith::MULF), ("fdiv", &arith::DIVF),
    ("frem", &arith::REMF), ("fneg", &arith::NEGF), ("icmp", &arith::CMPI), ("fcmp", &arith::CMPF),
    ("trunc", &arith::TRUNCI), ("zext", &arith::EXTUI), ("sext", &arith::EXTSI), ("fptrunc", &arith::TRUNCF),
    ("fpext", &arith::EXTF), ("sitofp", &arith::SITOFP), ("uitofp", &arith::UITOFP), ("fptosi", &arith::FPTOSI),
    ("fptoui", &arith::FPTOUI), ("bitcast", &arith::BITCAST),
];

const INBOUNDS: u64 = 3;
const NUSW: u64 = 2;
const NUW: u64 = 4;

impl Translator<'_> {
    /// The op's value, if it takes no instruction to get it.
    pub(super) fn folded(&mut self, op: Op, given: &[Term]) -> Option<Term> {
        let ir = self.ir;
        let name = short_name(self.ir, op);
        let ty = self.ir.result_type(op);
        if let [only] = given
            && ir.def(op).operands[0].name == "arg"
            && ir.has(op, Traits::SPECULATABLE)
            && (only.ty == ty || (name == "bitcast" && types::is_pointer(ty.element())))
        {
            return Some(only.clone());
        }
        given.iter().all(|operand| operand.is_constant()).then_some(())?;
        let position = ir.probe(op).ints("position");
        let lane = |vector: &Term, index: &Term| Some(index.int()?.try_u64().filter(|&at| at < length(vector.ty)));
        match (name, given) {
            ("mlir.zero", _) => Some(self.zero(ty)),
            ("mlir.none", _) => Some(term(ty, Form::Expression("none".into()))),
            ("getelementptr", _) => self.address(op, given),
            ("extractvalue", [whole]) => {
                position.iter().try_fold(whole.clone(), |whole, &index| self.member(&whole, index as u64))
            }
            ("insertvalue", [whole, member]) => self.inserted(whole, member, position),
            ("extractelement" | "insertelement", [vector, rest @ .., index]) if !types::is_scalable(vector.ty) => {
                match (lane(vector, index)?, rest) {
                    (None, _) => Some(term(ty, Form::Poison)),
                    (Some(index), [member]) => self.inserted(vector, member, &[index as i64]),
                    (Some(index), _) => self.member(vector, index),
                }
            }
            ("shufflevector", [first, second]) if !types::is_scalable(ty) => {
                let count = length(first.ty);
                let pick = |&index: &i64| match u64::try_from(index) {
                    Ok(index) if index < count => self.member(first, index),
                    Ok(index) => self.member(second, index - count),
                    Err(_) => Some(term(ty.element(), Form::Undef)),
                };
                Some(assembled(ty, ir.ints(op, "mask").iter().map(pick).collect::<Option<_>>()?))
            }
            _ if !given.first()?.ty.is_vector() && (name == "select" || !ty.is_vector()) => self.scalar(op, given, ty),
            _ if !types::same_lanes(given.first()?.ty, ty) => self.expression(op, given, ty),
            _ => {
                let is_uniform = given.iter().all(|vector| !matches!(vector.form, Form::Members(_)));
                let mut lane = |index| {
                    let lanes: Option<Vec<_>> = given.iter().map(|vector| self.member(vector, index)).collect();
                    self.scalar(op, &lanes?, ty.element())
                };
                Some(match is_uniform {
                    true => repeated(ty, lane(0)?),
                    false => assembled(ty, (0..length(ty)).map(lane).collect::<Option<_>>()?),
                })
            }
        }
    }

    fn inserted(&mut self, whole: &Term, member: &Term, position: &[i64]) -> Option<Term> {
        let Some((&index, rest)) = position.split_first() else { return Some(member.clone()) };
        let mut members = self.members(whole)?;
        let place = members.get_mut(usize::try_from(index).ok()?)?;
        *place = self.inserted(place, member, rest)?;
        Some(assembled(whole.ty, members))
    }

    fn scalar(&mut self, op: Op, given: &[Term], ty: Type) -> Option<Term> {
        let name = short_name(self.ir, op);
        let has = |form: Form| given.iter().any(|operand| operand.form == form).then(|| term(ty, form));
        if let ("select", [condition, if_true, if_false]) = (name, given) {
            return match condition.form {
                Form::Poison => Some(term(ty, Form::Poison)),
                _ => Some(if condition.int()?.is_zero() { if_false } else { if_true }.clone()),
            };
        }
        let twin = TWINS.iter().find(|twin| twin.0 == name);
        (twin.is_some() || is_among(name, "ptrtoint inttoptr addrspacecast")).then_some(())?;
        let keeps_undef = is_among(name, "add sub fneg trunc bitcast ptrtoint inttoptr addrspacecast");
        if let Some(undefined) = has(Form::Poison).or_else(|| has(Form::Undef).filter(|_| keeps_undef)) {
            return Some(undefined);
        }
        let number = |operand: &Term| match &operand.form {
            Form::Number(number) if operand.ty.width() <= Some(FOLDED_INT_WIDTH) => Some(number.clone()),
            _ => None,
        };
        let numbers = given.iter().map(number).collect::<Option<Vec<_>>>().filter(|_| name != "addrspacecast");
        let Some(numbers) = numbers else { return self.expression(op, given, ty) };
        let result = match twin {
            Some(twin) => match twin.1.interface::<Kernel>()?.run(&numbers, &Site::of(self.ir, op).without_flags()) {
                Ok(results) => results.into_iter().next()?,
                Err(Fault::Unsupported) => return None,
                Err(_) => return Some(term(ty, Form::Poison)),
            },
            None => Scalar::Int(numbers.first()?.as_int()?.resize(self.layout.bits(ty)? as u32, false)),
        };
        Some(term(ty, Form::Number(result)))
    }

    /// The few ops that LLVM IR has as constants.
    fn expression(&mut self, op: Op, given: &[Term], ty: Type) -> Option<Term> {
        let name = short_name(self.ir, op);
        let inner = match given {
            [_] if is_among(name, "trunc bitcast ptrtoint inttoptr addrspacecast") => {
                format!("{} to {}", self.all_typed(given), self.ty(ty))
            }
            [lhs, rhs] if is_among(name, "add xor") && lhs.int().is_some() && rhs.int().is_none() => {
                return self.expression(op, &[rhs.clone(), lhs.clone()], ty);
            }
            [lhs, rhs] if is_among(name, "add sub xor") => match rhs.int() {
                Some(number) if number.is_zero() => return Some(lhs.clone()),
                _ => self.all_typed(given),
            },
            _ => return None,
        };
        Some(term(ty, Form::Expression(format!("{name} ({inner})"))))
    }

    fn address(&mut self, op: Op, given: &[Term]) -> Option<Term> {
        let ir = self.ir;
        let base = given.first()?;
        let ty = self.ir.result_type(op);
        let known = |index| match index {
            Index::Constant(number) => Some(Some(number)),
            Index::Dynamic(value) => Some(Some(self.terms.get(&value)?.int()?.to_i64())),
        };
        let indices: Vec<_> = gep::indices(ir, op).into_iter().map(known).collect::<Option<_>>()?;
        let (step, _) = self.layout.offset(type_attr(ir, op, "elem_type"), &indices).filter(|_| !ty.is_vector())?;
        let step = Int::new(self.layout.bits(ty)? as u32, step);
        let mut flags = ir.case(op, "noWrapFlags");
        let form = match &base.form {
            Form::Poison | Form::Undef => return Some(base.clone()),
            _ if step.is_zero() => return Some(base.clone()),
            Form::Number(number) => Form::Number(Scalar::Int(number.as_int()?.add(&step))),
            &Form::Address { symbol, offset: before, flags: earlier } => {
                if before != 0 {
                    flags &= earlier & if flags & earlier & INBOUNDS == INBOUNDS { !0 } else { NUW };
                }
                let offset = step.add(&Int::new(step.width(), before)).to_i64();
                let is_there = ir.is(symbol, &GLOBAL) && case_name(ir, symbol, "linkage") != "extern_weak";
                let extent = self.layout.extent(type_attr(ir, symbol, "global_type")).filter(|_| is_there);
                flags |= if extent.is_some_and(|extent| offset as u64 <= extent.size) { INBOUNDS } else { 0 };
                flags |= if flags & NUSW != 0 && offset >= 0 { NUW } else { 0 };
                Form::Address { symbol, offset, flags }
            }
            _ => {
                let flags = super::text::address_flags(flags);
                let base = self.typed(base);
                Form::Expression(format!("getelementptr{flags} (i8, {base}, i{} {})", step.width(), step.to_i64()))
            }
        };
        Some(term(ty, form))
    }
}
