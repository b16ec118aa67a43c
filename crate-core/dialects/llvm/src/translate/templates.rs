//! Each instruction as a template. `{0}` is an operand with its type, and most other fields are attributes.
//!
//! An op with an attribute that its template does not name is refused, so that none is dropped unnoticed.

use crease_base::prelude::*;

use super::attributes::comma;
use super::blocks::target;
use super::constants::assembled;
use super::{Form, Translator, is_among, refusal, refused_op, short_name, term, text};
use crate::gep::{self, Index};
use crate::slots::type_attr;
use crate::{calls, literals, releases, types};

#[rustfmt::skip]
const INSTRUCTIONS: &[(&str, &str)] = &[
    ("add sub mul udiv sdiv urem srem and or xor shl lshr ashr fadd fsub fmul fdiv frem icmp fcmp",
        "{op}{overflowFlags}{isExact}{isDisjoint}{fastmathFlags}{predicate} {0}, {rhs}"),
    ("fneg select freeze extractelement insertelement resume", "{op}{fastmathFlags} {operands}"),
    ("bitcast addrspacecast inttoptr ptrtoint sext zext trunc sitofp uitofp fptosi fptoui fpext fptrunc",
        "{op}{overflowFlags}{nonNeg}{fastmathFlags} {0} to {result}"),
    ("extractvalue insertvalue", "{op} {operands}{position}"),
    ("shufflevector", "{op} {operands}, {mask}"),
    ("alloca", "{op}{inalloca} {elem_type}, {0}{alignment}{space}"),
    ("getelementptr", "{op}{noWrapFlags} {elem_type}, {0}{rawConstantIndices}"),
    ("load", "{op}{atomic}{volatile_} {result}, {0}{syncscope}{ordering}{alignment}{nontemporal}{invariant}\
        {invariantGroup}{noundef}"),
    ("store", "{op}{atomic}{volatile_} {operands}{syncscope}{ordering}{alignment}{nontemporal}{invariantGroup}"),
    ("atomicrmw", "{op}{volatile_}{bin_op} {operands}{syncscope}{ordering}{alignment}"),
    ("cmpxchg", "{op}{weak}{volatile_} {operands}{syncscope}{success_ordering}{failure_ordering}{alignment}"),
    ("fence unreachable", "{op}{syncscope}{ordering}"),
    ("va_arg", "{op} {0}, {result}"),
    ("return", "ret {returned}"),
    ("br", "br {first}"),
    ("cond_br", "br {0}, {first}, {second}{branch_weights}"),
    ("switch", "{op} {0}, {first} [{case_values}\n  ]{branch_weights}"),
    ("landingpad", "{op} {result}{cleanup}{clauses}"),
    ("call", "{TailCallKind}{op}{fastmathFlags}{CConv}{res_attrs}{through} {var_callee_type} {callee}({arg_attrs})\
        {convergent}{no_unwind}{will_return}{no_inline}{always_inline}{inline_hint}{memory_effects}\
        {builtin}{nobuiltin}{cold}{hot}{minsize}{optsize}{nocallback}{noduplicate}{noreturn}{returns_twice}\
        {op_bundle_tags}"),
    ("invoke", "{op}{CConv}{res_attrs}{through} {var_callee_type} {callee}({arg_attrs}){op_bundle_tags}\
        \n          to {first} unwind {second}{branch_weights}"),
    ("inline_asm", "{tail_call_kind}call {result} asm{has_side_effects}{is_align_stack}{asm_dialect} {asm_string}, \
        {constraints}({operands})"),
];

/// Attributes that only say how operands are grouped, or who sees a symbol within MLIR.
const STRUCTURAL: &str =
    "operandSegmentSizes op_bundle_sizes case_operand_segments sym_visibility llvm.emit_c_interface";

/// mlir-translate ignores the discardable attributes of any other dialect.
pub fn is_of_translated_dialect(name: &str) -> bool {
    name.split_once('.').is_some_and(|parts| is_among(parts.0, "llvm dlti nvvm rocdl xevm omp acc"))
}

/// Refuses an op with an attribute that matters, and is not among `covered`.
pub fn check_covered(ir: &Ir, op: Op, covered: &str) -> Fallible {
    if let Some(name) = ir.foreign_attr(op) {
        return Err(refusal(&format!("the attribute '{name}' of '{}'", ir.name(op))));
    }
    let matters = |name: &str| releases::is_inherent(ir, op, name) || is_of_translated_dialect(name);
    let mut names = ir.attrs(op).entries().iter().map(|entry| entry.0);
    match names.find(|name| matters(name) && !is_among(name, covered) && !is_among(name, STRUCTURAL)) {
        Some(name) => Err(refusal(&format!("the attribute '{name}' of '{}'", ir.name(op)))),
        None => Ok(()),
    }
}

pub fn template(ir: &Ir, op: Op) -> Fallible<&'static str> {
    let row = INSTRUCTIONS.iter().find(|row| is_among(short_name(ir, op), row.0)).ok_or_else(|| refused_op(ir, op))?;
    check_covered(ir, op, row.1).map(|()| row.1)
}

/// LLVM IR has fast-math flags only on what compares or gives floats, and elsewhere they mean nothing.
fn takes_fastmath(ir: &Ir, op: Op) -> bool {
    let ty = ir.result_type(op);
    let uniform = types::as_struct(ty).filter(|found| found.name.is_none()).and_then(|found| {
        found.fields.first().copied().filter(|&first| found.fields.iter().all(|&field| field == first))
    });
    short_name(ir, op) == "fcmp" || types::is_float(literals::leaves(uniform.unwrap_or(ty)).0)
}

impl Translator<'_> {
    pub(super) fn fill(&mut self, op: Op, template: &str) -> Fallible<String> {
        let mut text = String::new();
        for (index, piece) in template.split(['{', '}']).enumerate() {
            text += &if index % 2 == 0 { piece.into() } else { self.field(op, piece)? };
        }
        Ok(text)
    }

    fn field(&mut self, op: Op, key: &str) -> Fallible<String> {
        let ir = self.ir;
        let number = |value| term(Type::i32(), Form::Number(Scalar::Int(Int::new(32, value))));
        let mut text = String::new();
        Ok(match key {
            "op" => short_name(ir, op).into(),
            "0" => self.typed(&self.term(ir.operand(op, 0))?),
            "rhs" => self.value(&self.term(ir.operand(op, 1))?),
            "returned" if ir.operand_count(op) == 0 => "void".into(),
            "operands" | "returned" => self.all_typed(&self.operands(&ir.operands(op))?),
            "result" => self.result_type(&ir.result_types(op)),
            "first" | "second" => target(ir, op, (key == "second").into()),
            "atomic" => if ir.case(op, "ordering") == 0 { "" } else { " atomic" }.into(),
            "space" | "through" => {
                let callee = || ir.ty(calls::pointer_and_arguments(ir, op).0.unwrap_or(Value::MISSING));
                let (pointer, lead) = if key == "space" { (ir.result_type(op), ",") } else { (callee(), "") };
                let space = types::address_space(pointer).filter(|&space| space != 0);
                space.map_or(text, |space| format!("{lead} addrspace({space})"))
            }
            "alignment" => self.alignment(op).map_or(text, |bytes| format!("{} align {bytes}", comma(ir, op))),
            "fastmathFlags" if !takes_fastmath(ir, op) => text,
            "noWrapFlags" => text::address_flags(ir.case(op, key)),
            "position" => ir.ints(op, key).iter().map(|index| format!(", {index}")).collect(),
            "mask" => {
                let lane = |&index: &i64| if index < 0 { term(Type::i32(), Form::Poison) } else { number(index) };
                let lanes = ir.ints(op, key).iter().map(lane).collect();
                self.typed(&assembled(ir.result_type(op).with_element(Type::i32()), lanes))
            }
            "rawConstantIndices" => {
                for index in gep::indices(ir, op) {
                    let index = match index {
                        Index::Constant(index) => number(index),
                        Index::Dynamic(value) => self.term(value)?,
                    };
                    text += &format!(", {}", self.typed(&index));
                }
                text
            }
            "case_values" => {
                for index in 1..ir.successor_count(op) {
                    let case = ir.attr(op, key).and_then(|cases| cases.as_dense()?.element(index as u64 - 1));
                    let case = self.literal(op, case.unwrap_or_else(Attr::unit), ir.operand_type(op, 0))?;
                    text += &format!("\n    {}, {}", self.typed(&case), target(ir, op, index));
                }
                text
            }
            "clauses" => {
                for clause in self.operands(&ir.operands(op))? {
                    let kind = if types::as_array(clause.ty).is_some() { "filter" } else { "catch" };
                    text += &format!("\n          {kind} {}", self.typed(&clause));
                }
                text
            }
            "var_callee_type" => match calls::variadic_type(ir, op) {
                Some(ty) => self.ty(ty),
                None => self.result_type(&ir.result_types(op)),
            },
            "callee" => match calls::pointer_and_arguments(ir, op).0 {
                Some(pointer) => self.value(&self.term(pointer)?),
                None => self.attribute(op, key)?,
            },
            "arg_attrs" => self.arguments(op, &self.operands(&calls::pointer_and_arguments(ir, op).1)?)?.join(", "),
            "res_attrs" => {
                let ty = types::as_function(type_attr(ir, op, "function_type")).and_then(|ty| ty.results.first());
                self.parameter_attributes(op, key, 0, ty.copied().unwrap_or(ir.result_type(op)))?
            }
            _ => self.attribute(op, key)?,
        })
    }

    /// As the op states it, or else as LLVM's builder picks it.
    fn alignment(&self, op: Op) -> Option<u64> {
        let ir = self.ir;
        let stated = ir.probe(op).int_attr("alignment").filter(|&bytes| bytes != 0).map(|bytes| bytes as u64);
        stated.or_else(|| match short_name(ir, op) {
            "alloca" => Some(self.layout.extent(type_attr(ir, op, "elem_type"))?.preferred),
            "load" => Some(self.layout.extent(ir.result_type(op))?.alignment),
            "store" => Some(self.layout.extent(ir.operand_type(op, 0))?.alignment),
            "atomicrmw" | "cmpxchg" => Some(self.layout.bits(ir.operand_type(op, 1))?.div_ceil(8)),
            _ => None,
        })
    }
}
