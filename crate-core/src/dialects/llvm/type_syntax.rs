//! Reading and writing the dialect's types. Each function starts after the mnemonic.

use super::typed::OLDER_SYNTAX;
use super::types::{self, CLASSES, FUNCTION, LABEL, METADATA, PPC_FP128, TOKEN, VOID};
use crate::dialects::prelude::*;

/// Within one of the dialect's types, another goes without `!llvm.`.
fn parse_inner(r: &mut Reader) -> Fallible<Type> {
    match CLASSES.iter().find(|class| r.eat(class.mnemonic)) {
        Some(class) => r.nested(class.parse),
        None => r.ty(),
    }
}

fn print_inner(w: &mut Writer, ty: Type) {
    match ty.kind() {
        TypeKind::Dialect(class, _) if class.dialect == "llvm" && *class != &PPC_FP128 => {
            (class.print)(w.text(class.mnemonic), ty);
        }
        _ => _ = w.ty(ty),
    }
}

fn parse_inner_except(r: &mut Reader, role: &str, refused: &[&TypeClass]) -> Fallible<Type> {
    let start = r.span();
    let ty = parse_inner(r)?;
    if types::is_any_of(ty, refused) {
        return Err(problem!("type-kind", "{role} cannot have type {ty}").at(r.span_from(start)));
    }
    Ok(ty)
}

fn parse_member(r: &mut Reader) -> Fallible<Type> {
    parse_inner_except(r, "a member of an array or struct", &[&VOID, &LABEL, &METADATA, &FUNCTION, &TOKEN])
}

pub fn parse_pointer(r: &mut Reader) -> Fallible<Type> {
    if !r.eat("<") {
        return Ok(types::pointer(0));
    }
    let mut pointee = None;
    if matches!(r.kind(), TokenKind::Word) || r.spelling().starts_with('!') {
        older(r, "a typed pointer", "today a pointer is '!llvm.ptr'")?;
        pointee = Some(parse_inner_except(r, "a pointee", &[&VOID, &LABEL, &METADATA, &TOKEN])?);
    }
    let space = if pointee.is_none() || r.eat(",") { r.natural("the number of an address space")? } else { 0 };
    r.expect(">").map(|()| pointee.map_or(types::pointer(space), |pointee| types::typed_pointer(pointee, space)))
}

fn older(r: &mut Reader, what: &str, today: &str) -> Fallible {
    let advice = "'crease opt --llvm-opaque-pointers' upgrades it";
    match r.accept_older(r.span(), &OLDER_SYNTAX) {
        true => Ok(()),
        false => {
            Err(problem!("older-syntax", "{what} is the syntax of an older MLIR; {today}, and {advice}").at(r.span()))
        }
    }
}

/// `<4 x ptr<f32>>` or `<? x 4 x i32>`
pub fn parse_vector(r: &mut Reader) -> Fallible<Type> {
    older(r, "'!llvm.vec'", "today it is 'vector'")?;
    r.expect("<")?;
    let is_scalable = r.eat("?") && r.expect("x").map(|()| true)?;
    let (start, count) = (r.span(), parse_unsigned(r, 32)? as i64);
    r.expect("x")?;
    let ty =
        Type::new(TypeKind::Vector { shape: [count].into(), scalable: [is_scalable].into(), element: parse_inner(r)? });
    if count == 0 || !types::is_vector(ty) {
        return Err(problem!("type-kind", "LLVM IR has no such vector").at(r.span_from(start)));
    }
    r.expect(">").map(|()| ty)
}

pub fn print_pointer(w: &mut Writer, ty: Type) {
    let space = types::address_space(ty).filter(|&space| space != 0);
    if let Some(pointee) = types::pointee(ty) {
        print_inner(w.text("<"), pointee);
        space.iter().for_each(|space| _ = w.text(", ").show(space));
        w.text(">");
    } else if let Some(space) = space {
        w.text("<").show(space).text(">");
    }
}

pub fn parse_array(r: &mut Reader) -> Fallible<Type> {
    r.expect("<")?;
    let count = parse_unsigned(r, 64)?;
    r.expect("x")?;
    let element = parse_member(r)?;
    r.expect(">").map(|()| types::array(count, element))
}

/// As in MLIR, a negative number wraps around.
pub fn parse_unsigned(r: &mut Reader, bits: u32) -> Fallible<u64> {
    let start = r.span();
    let mask = u64::MAX >> (64 - bits);
    let number = if r.at("-") { r.integer()? as u64 & mask } else { r.natural("a whole number")? };
    if number > mask {
        return Err(problem!("integer-range", "{number} does not fit {bits} bits").at(start));
    }
    Ok(number)
}

pub fn print_array(w: &mut Writer, ty: Type) {
    let Some((count, element)) = types::as_array(ty) else { return };
    print_inner(w.text("<").show(count).text(" x "), element);
    w.text(">");
}

pub fn parse_function(r: &mut Reader) -> Fallible<Type> {
    r.expect("<")?;
    let result = parse_inner_except(r, "a function's result", &[&FUNCTION, &METADATA, &LABEL])?;
    let (mut inputs, mut is_variadic) = (Vec::new(), false);
    r.delimited("()", |r| {
        if is_variadic {
            return Err(r.unexpected("')' after '...'"));
        }
        is_variadic = r.eat("...");
        if !is_variadic {
            inputs.push(parse_inner_except(r, "a function's argument", &[&FUNCTION, &VOID])?);
        }
        Ok(())
    })?;
    r.expect(">").map(|()| types::function(&inputs, result, is_variadic))
}

pub fn print_function(w: &mut Writer, ty: Type) {
    let Some(signature) = types::as_function(ty) else { return };
    print_inner(w.text("<"), signature.results.first().copied().unwrap_or_else(types::void));
    w.text(" (").separated(signature.inputs.iter().copied(), print_inner);
    if signature.is_variadic {
        w.text(if signature.inputs.is_empty() { "..." } else { ", ..." });
    }
    w.text(")>");
}

fn parse_fields(r: &mut Reader) -> Fallible<(Vec<Type>, bool)> {
    let is_packed = r.eat("packed");
    Ok((r.delimited("()", parse_member)?, is_packed))
}

pub fn parse_struct(r: &mut Reader) -> Fallible<Type> {
    r.expect("<")?;
    let ty = if r.kind() == TokenKind::Str {
        parse_named_struct(r)?
    } else {
        parse_fields(r).map(|(fields, is_packed)| types::literal_struct(&fields, is_packed))?
    };
    r.expect(">").map(|()| ty)
}

fn parse_named_struct(r: &mut Reader) -> Fallible<Type> {
    let (start, name) = (r.span(), r.spelling());
    let ty = types::named_struct(&r.string()?, r.serial);
    let refuse = |why: &str| Err(problem!("named-struct", "the struct {name} {why}").at(start));
    match (r.open_types.contains(&ty), r.at(">")) {
        (true, true) => return Ok(ty),
        (true, false) => return refuse("is defined again within itself; there, give only its name"),
        (false, true) => return refuse("needs its fields here; only within itself can it go without them"),
        (false, false) => r.expect(",")?,
    }
    r.open_types.push(ty);
    let body = match r.eat("opaque") {
        true => Ok(Attr::unit()),
        false => parse_fields(r).map(|(fields, is_packed)| types::struct_body(&fields, is_packed)),
    };
    r.open_types.pop();
    match (ty.body(), body?) {
        (None, body) => ty.set_body(body),
        (Some(earlier), body) if earlier != body => return refuse(&format!("is already defined as {ty}")),
        _ => {}
    }
    Ok(ty)
}

pub fn print_struct(w: &mut Writer, ty: Type) {
    let Some(found) = types::as_struct(ty) else { return };
    w.text("<");
    if let Some(name) = found.name {
        w.string(name);
        if w.open_types.contains(&ty) {
            w.text(">");
            return;
        }
        w.text(", ").open_types.push(ty);
    }
    if found.is_opaque {
        w.text("opaque>");
    } else {
        w.text(if found.is_packed { "packed (" } else { "(" });
        w.separated(found.fields.iter().copied(), print_inner).text(")>");
    }
    w.open_types.pop_if(|open| *open == ty);
}

pub fn parse_target(r: &mut Reader) -> Fallible<Type> {
    r.expect("<")?;
    let (name, mut inner, mut numbers) = (r.string()?, Vec::new(), Vec::new());
    while r.eat(",") {
        if numbers.is_empty() && !r.at_integer() {
            inner.push(parse_inner(r)?);
        } else {
            numbers.push(parse_unsigned(r, 32)? as i64);
        }
    }
    r.expect(">").map(|()| types::target(&name, &inner, &numbers))
}

pub fn print_target(w: &mut Writer, ty: Type) {
    let Some(target) = types::as_target(ty) else { return };
    w.text("<").string(target.name);
    target.types.iter().for_each(|&inner| _ = w.text(", ").ty(inner));
    target.numbers.iter().for_each(|number| _ = w.text(", ").show(number));
    w.text(">");
}
