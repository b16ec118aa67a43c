//! `llvm.getelementptr`.

use crease_base::prelude::*;

use super::constants::integer_value;
use super::defects::{CONSTANT_WIDTH, GEP_INDEX_TRUNCATED};
use super::enums::GEP_FLAGS;
use super::slots::*;
use super::{typed, types, verifier_gaps};

pub const RAW_INDICES: &str = "rawConstantIndices";

/// Stands among the constant indices for one that is an operand.
pub const DYNAMIC_INDEX: i64 = i32::MIN as i64;

/// MLIR's builder keeps a constant index in this many bits.
const CONSTANT_BITS: u32 = 29;

static INDICES: Directive = Directive {
    name: "Indices",
    parse: |p, out| {
        let mut operands = Vec::new();
        let raw = p.separated(|p| parse_index(p, &mut operands))?;
        out.set_operands(0, &operands);
        out.set_attr(1, Attr::i32s(&raw));
        Ok(())
    },
    print: |p, args| {
        p.separated(indices(p.ir, args.op), |p, index| match index {
            Index::Constant(number) => p.show(number),
            Index::Dynamic(value) => p.value(value),
        });
    },
};

/// Gives its entry in [`RAW_INDICES`].
pub fn parse_index(p: &mut OpParser, operands: &mut Vec<Operand>) -> Fallible<i64> {
    if !p.at_integer() {
        operands.push(p.operand()?);
        return Ok(DYNAMIC_INDEX);
    }
    let start = p.span();
    let index = p.integer()?;
    let fits = (DYNAMIC_INDEX..=u32::MAX.into()).contains(&index);
    fits.then_some(index).ok_or_else(|| problem!("integer-range", "{index} does not fit 32 bits").at(start))
}

ops! {
    GETELEMENTPTR = OpDef::new("llvm.getelementptr", "Works out the address of a member, without touching memory.")
        .operands(&[one("base", &PTRS), variadic("dynamicIndices", &INTS)])
        .results(&[one("res", &PTRS)])
        .attrs(&[
            attr(RAW_INDICES, &I32_LIST_ATTR),
            attr("elem_type", &TYPE_ATTR),
            attr("noWrapFlags", &AttrRule::of_enum(&GEP_FLAGS)).default_case(0).native(flag_bits),
        ])
        .pure()
        .directives(&[&INDICES])
        .format(
            "($noWrapFlags^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]` attr-dict \
             `:` functional-type(operands, results) `,` $elem_type",
        )
        .verify(verify)
        .fold("Drops a step by zero, and writes constant indices into the op.", fold)
        .extra_checks(&[
            verifier_gaps::GEP_ADDRESS_SPACE.check(), verifier_gaps::GEP_SHAPE.check(), verifier_gaps::FOREIGN_TYPE.check(),
            verifier_gaps::UNSIZED_TYPE.check(),
        ])
        .semantics(&Semantics::new(super::memory::address::element_pointer).compile(crate::run::compile::element_pointer));
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Index {
    Constant(i64),
    Dynamic(Value),
}

pub fn indices(ir: &Ir, op: Op) -> Vec<Index> {
    let mut operands = ir.group(op, "dynamicIndices").into_iter();
    let index = |&raw| match raw {
        DYNAMIC_INDEX => Index::Dynamic(operands.next().unwrap_or(Value::MISSING)),
        _ => Index::Constant(raw),
    };
    ir.ints(op, RAW_INDICES).iter().map(index).collect()
}

/// The type that the indices lead to. The first one steps over whole values of `element`.
pub fn indexed_type(element: Type, indices: &[Index]) -> Fallible<Type> {
    indices.iter().enumerate().skip(1).try_fold(element, |ty, (position, &index)| {
        if let Some(inner) = types::as_array(ty).map(|array| array.1).or(ty.is_vector().then(|| ty.element())) {
            return Ok(inner);
        }
        require!(types::is_aggregate(ty), "gep-index", "index {position} goes into {ty}, which has no members");
        let Index::Constant(field) = index else {
            return Err(problem!(
                "gep-index",
                "index {position} picks a field of {ty}, so it must be a number in the op"
            ));
        };
        types::member(ty, field)
            .ok_or_else(|| problem!("gep-index", "index {position} is {field}, but {ty} has no such field"))
    })
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let marked = ir.ints(op, RAW_INDICES).iter().filter(|&&raw| raw == DYNAMIC_INDEX).count();
    let given = ir.operand_count(op) - 1;
    require!(marked == given, "gep-index", "'{RAW_INDICES}' leaves {marked} to operands, but there are {given}");
    require!(case_name(ir, op, "noWrapFlags") != "inbounds_flag", "gep-flags", "write 'inbounds', not 'inbounds_flag'");
    let element = type_attr(ir, op, "elem_type");
    typed::verify_address(ir, op, element, indexed_type(element, &indices(ir, op))?)
}

/// The number that a fold takes an index for, if it is a constant that the op can hold.
fn constant_index(rw: &mut Rewriter, value: Value) -> Option<i64> {
    let attr = rw.constant(value)?;
    let small = |number: &Int| (number.significant_bits() <= CONSTANT_BITS).then(|| number.to_i64());
    let found = small(attr.as_int()?)?;
    let right = small(&integer_value(attr, rw.ty(value).width()?)?);
    if Some(found) != right && rw.avoids(&CONSTANT_WIDTH) { right } else { Some(found) }
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let base = rw.operand(op, 0);
    let given = indices(rw, op);
    let mut settle = |&index| match index {
        Index::Dynamic(value) => constant_index(rw, value).map_or(index, Index::Constant),
        constant => constant,
    };
    let settled: Vec<Index> = given.iter().map(&mut settle).collect();
    if settled == [Index::Constant(0)] && rw.ty(base) == rw.result_type(op) {
        return Some(base.into());
    }
    if settled == given {
        return None;
    }
    let mut raw = Vec::new();
    let mut operands = Values::new();
    for index in settled {
        match index {
            Index::Constant(number) => {
                let cut = Int::new(CONSTANT_BITS, number).to_i64();
                raw.push(if cut == number || rw.avoids(&GEP_INDEX_TRUNCATED) { number } else { cut });
            }
            Index::Dynamic(value) => {
                raw.push(DYNAMIC_INDEX);
                operands.push(value);
            }
        }
    }
    rw.set_group(op, "dynamicIndices", &operands);
    rw.set_attr(op, RAW_INDICES, Attr::i32s(&raw));
    Some(Folded::InPlace)
}
