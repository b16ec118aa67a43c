//! Globals and the addresses of symbols in a run.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, GlobalVariable, Machine, View, pointer, unsupported};

use crate::function::{FUNC, has_body};
use crate::globals::{ALIAS, IFUNC};
use crate::run::constants::literal;
use crate::run::single;
use crate::slots::{case_name, type_attr};
use crate::{attrs, types};

pub static VARIABLE: GlobalVariable = GlobalVariable { ty: memref_type, is_exported, initialize };

fn is_exported(ir: &Ir, global: Op) -> bool {
    ir.is_public_symbol(global) && !matches!(case_name(ir, global, "linkage"), "private" | "internal")
}

/// The memref that a global may have been lowered from: its arrays are the dimensions, and a pair of floats is complex.
fn memref_type(ir: &Ir, global: Op) -> Type {
    let mut element = type_attr(ir, global, "global_type");
    let mut sizes = Vec::new();
    while let Some((count, inner)) = types::as_array(element) {
        sizes.push(i64::try_from(count).unwrap_or(i64::MAX));
        element = inner;
    }
    if let Some(&[real, imaginary]) = types::as_struct(element).filter(|it| !it.is_packed).map(|it| it.fields)
        && real == imaginary
        && (real.is_float() || real.is_int() && ir.attr(global, "value").is_some_and(Attr::is_elements))
    {
        element = Type::complex(real);
    }
    Type::memref(Some(&sizes), element, None, None)
}

fn initialize(m: &mut Machine, global: Op, view: &View) -> Evaluated<()> {
    let ir = m.ir;
    let ty = type_attr(ir, global, "global_type");
    if has_body(ir, global) {
        let contents = m.call(global, &[])?.pop().unwrap_or(Datum::Poison);
        return m.write(view.base, ty, &contents);
    }
    match ir.attr(global, "value") {
        Some(value) if is_literal_of(value, view) => m.store_literal(view, value, ty),
        Some(value) => write_attr(m, global, view.base, value, ty),
        None => match case_name(ir, global, "linkage") {
            "external" | "extern_weak" | "available_externally" => m.make_up_global(global, view),
            _ => Ok(()),
        },
    }
}

/// Whether a value is a literal with the very shape and elements of a memref.
fn is_literal_of(value: Attr, view: &View) -> bool {
    let is_alike = |element: Type| element == view.element || element.is_index() && view.element.is_i(64);
    value.is_elements() && value.ty().is_some_and(|ty| ty.shape() == view.sizes && is_alike(ty.element()))
}

/// Writes the constant that an attribute stands for. Unlike that of an op, it may be large, and may name symbols.
fn write_attr(m: &mut Machine, global: Op, target: u64, value: Attr, ty: Type) -> Evaluated<()> {
    let layout = m.layout(ty)?;
    match value.kind() {
        _ if attrs::ZERO.is(value) => m.fill_bytes(target, layout.size, Some(0)),
        AttrKind::Str(bytes, _) => m.write_bytes(target, bytes),
        AttrKind::Symbol(_) => {
            let address = address_of(m, global, value)?;
            m.write(target, ty, &address)
        }
        AttrKind::Array(items) => (0..).zip(items).try_for_each(|(index, &item)| {
            let place = layout.member(index).zip(types::member(ty, index));
            let ((offset, _), member) =
                place.ok_or_else(|| unsupported(format!("the value is no constant of {ty}")))?;
            write_attr(m, global, pointer::advance(target, offset), item, member)
        }),
        _ => {
            let contents = literal(m, value, ty)?;
            m.write(target, ty, &contents)
        }
    }
}

fn address_of(m: &mut Machine, from: Op, symbol: Attr) -> Evaluated<Datum> {
    let ir = m.ir;
    let mut target = ir.locate_symbol(from, symbol).unwrap_or(Op::MISSING);
    if ir.is(target, &FUNC) {
        return m.address_of_function(target).map(pointer::datum);
    }
    if ir.is(target, &IFUNC) {
        target = ir.attr(target, "resolver").and_then(|name| ir.locate_symbol(target, name)).unwrap_or(Op::MISSING);
    } else if !ir.is(target, &ALIAS) {
        return Ok(pointer::datum(m.global(target)?.base));
    }
    Ok(m.call(target, &[])?.pop().unwrap_or(Datum::Poison))
}

/// For an op whose one attribute names the symbol.
pub fn address(m: &mut Machine, op: Op) -> Evaluated {
    let symbol = ["global_name", "function_name"].into_iter().find_map(|name| m.ir.probe(op).attr(name));
    address_of(m, op, symbol.unwrap_or_else(Attr::unit)).and_then(single)
}
