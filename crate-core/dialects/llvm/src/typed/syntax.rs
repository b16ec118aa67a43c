//! The op syntax of MLIR 13 to 16, where it differs from today's.

use crease_base::prelude::*;

use crate::aggregates::{EXTRACTVALUE, INSERTVALUE, SHUFFLEVECTOR, member_type};
use crate::atomics::{ATOMICRMW, CMPXCHG};
use crate::constants::ZERO;
use crate::gep::{self, DYNAMIC_INDEX, GETELEMENTPTR, RAW_INDICES};
use crate::memory::{ALLOCA, LOAD, STORE};
use crate::types;

pub static OLDER_SYNTAX: OlderSyntax = OlderSyntax {
    releases: "MLIR 13 to 16",
    upgrade: &super::OPAQUE_POINTERS,
    ops: &[
        ("llvm.mlir.null", &ZERO, |p, draft| {
            let ty = trailing_type(p, draft)?;
            draft.results.push(ty);
            Ok(())
        }),
        (LOAD.name, &LOAD, access),
        (STORE.name, &STORE, access),
        (GETELEMENTPTR.name, &GETELEMENTPTR, address),
        (ATOMICRMW.name, &ATOMICRMW, atomic),
        (CMPXCHG.name, &CMPXCHG, atomic),
        (EXTRACTVALUE.name, &EXTRACTVALUE, positioned),
        (INSERTVALUE.name, &INSERTVALUE, positioned),
        (SHUFFLEVECTOR.name, &SHUFFLEVECTOR, positioned),
    ],
    complete,
};

fn trailing_type(p: &mut OpParser, draft: &mut Draft) -> Fallible<Type> {
    p.attr_dict(draft)?;
    p.colon_type()
}

fn pointee(p: &OpParser, pointer: Type) -> Fallible<Type> {
    types::pointee(pointer).ok_or_else(|| p.unexpected("a typed pointer"))
}

/// `llvm.store %value, %at : !llvm.ptr<i32>`
fn access(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_attr("volatile_", p.eat("volatile").then(Attr::unit));
    let operands = p.operand_list()?;
    let pointer = trailing_type(p, draft)?;
    let both = [pointee(p, pointer)?, pointer];
    let is_load = draft.def == &LOAD;
    draft.results.extend(is_load.then_some(both[0]));
    draft.operands = p.resolve_each(&operands, &both[usize::from(is_load)..])?;
    Ok(())
}

/// `llvm.getelementptr %base[%index, 1] : (!llvm.ptr<…>, i32) -> !llvm.ptr<f32>`
fn address(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    draft.set_any_attr("inbounds".into(), p.eat("inbounds").then(Attr::unit));
    let mut operands = vec![p.operand()?];
    let raw = p.delimited("[]", |p| gep::parse_index(p, &mut operands))?;
    draft.set_attr(RAW_INDICES, Attr::i32s(&raw));
    let ty = trailing_type(p, draft)?;
    pointee(p, ty.inputs().first().unwrap_or(&ty).element())?;
    (draft.operands, draft.results) = (p.resolve_each(&operands, ty.inputs())?, ty.results().into());
    Ok(())
}

/// `llvm.atomicrmw add %at, %step monotonic : i32`
fn atomic(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let mut operands = Vec::new();
    let is_update = draft.def == &ATOMICRMW;
    for (index, keyword) in draft.def.attrs.iter().take(2).enumerate() {
        if index == usize::from(is_update) {
            operands = p.operand_list()?;
        }
        draft.set_attr(keyword.name, p.spelled_attr(keyword.rule)?);
    }
    let ty = trailing_type(p, draft)?;
    if types::is_pointer(ty) && p.at(",") {
        return Err(p.unexpected("one type"));
    }
    draft.operands = p.resolve_each(&operands, &[types::typed_pointer(ty, 0), ty, ty][..draft.def.operands.len()])?;
    Ok(())
}

/// `llvm.extractvalue %pair[0 : i32] : …`, and a shuffle that spells the types of both its vectors.
fn positioned(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let operands = p.operand_list()?;
    let positions = p.delimited("[]", |p| p.attr()?.as_i64().ok_or_else(|| p.unexpected("an integer")))?;
    let ty = trailing_type(p, draft)?;
    if draft.def == &SHUFFLEVECTOR {
        p.expect(",")?;
        let other = p.type_that("a 1-D vector", types::is_vector)?;
        draft.set_attr("mask", Attr::i32s(&positions));
        draft.results.push(other.with_shape(&[positions.len() as i64]));
        draft.operands = p.resolve_each(&operands, &[ty, other])?;
        return Ok(());
    }
    let both = [member_type(ty, &positions)?, ty];
    let is_insertion = draft.def == &INSERTVALUE;
    draft.set_attr("position", Attr::i64s(&positions));
    draft.results.push(both[usize::from(is_insertion)]);
    draft.operands = p.resolve_each(&operands, &both[usize::from(!is_insertion)..])?;
    draft.operands.reverse();
    Ok(())
}

fn complete(ir: &Ir, draft: &mut Draft) -> bool {
    let pointer = if draft.def == &ALLOCA { draft.results.first().copied() } else { None };
    let base = draft.operands.first().filter(|_| draft.def == &GETELEMENTPTR).map(|&base| ir.ty(base).element());
    let Some(element) = pointer.or(base).and_then(types::pointee) else { return immediates(ir, draft).is_some() };
    draft.set_attr("elem_type", draft.get_attr("elem_type").unwrap_or(Attr::of_type(element)));
    if base.is_some() {
        complete_indices(ir, draft, element);
    }
    true
}

/// MLIR 13 has operands for all indices, even for the fields of structs. MLIR 14 lists them in `structIndices`.
fn complete_indices(ir: &Ir, draft: &mut Draft, mut ty: Type) {
    let listed = draft.get_attr(RAW_INDICES).or(draft.get_any_attr("structIndices"));
    let listed = listed.and_then(|list| list.as_ints().map(Vec::from).or_else(|| list.as_dense()?.to_i64s()));
    let mut raw = listed.unwrap_or_else(|| vec![DYNAMIC_INDEX; draft.operands.len() - 1]);
    let mut next = 1;
    for (position, index) in raw.iter_mut().enumerate() {
        let picks_field = position > 0 && types::as_struct(ty).is_some();
        if *index == DYNAMIC_INDEX {
            let field = draft.operands.get(next).and_then(|&operand| ir.constant_int(operand));
            match field.filter(|&field| picks_field && types::member(ty, field).is_some()) {
                Some(field) => (*index, _) = (field, draft.operands.remove(next)),
                None => next += 1,
            }
        }
        if position > 0 {
            ty = types::member(ty, if picks_field { *index } else { 0 }).unwrap_or(ty.element());
        }
    }
    draft.set_attr(RAW_INDICES, Attr::i32s(&raw));
    if draft.get_any_attr("inbounds").is_some() {
        draft.set_attr("noWrapFlags", Attr::i32(3));
    }
    ["inbounds", "structIndices"].into_iter().for_each(|name| draft.set_any_attr(name.into(), None));
}

/// What is an attribute of an intrinsic today, such as `isVolatile`, was a constant operand after the others.
fn immediates(ir: &Ir, draft: &mut Draft) -> Option<()> {
    let def = draft.def;
    let is_fixed = def.name.starts_with("llvm.intr.") && def.operands.iter().all(|slot| slot.arity == Arity::One);
    let surplus = draft.operands.get(def.operands.len()..).filter(|surplus| is_fixed && !surplus.is_empty())?;
    let immediate = |(&operand, attr): (&Value, &AttrDef)| {
        let value = ir.constant(operand).filter(|&value| attr.rule.accepts(value))?;
        draft.get_attr(attr.name).is_none().then_some((attr.name, value))
    };
    let found: Vec<_> = surplus.iter().zip(def.attrs.get(..surplus.len())?).map(immediate).collect::<Option<_>>()?;
    found.into_iter().for_each(|(name, value)| draft.set_attr(name, value));
    draft.operands.truncate(def.operands.len());
    Some(())
}
