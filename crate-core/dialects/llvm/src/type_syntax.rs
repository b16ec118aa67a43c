//! Reading and writing the dialect's types. Each function starts after the mnemonic.

use crease_base::prelude::*;

use super::releases::types::print_vector;
use super::typed::OLDER_SYNTAX;
use super::types::{self, CLASSES, FUNCTION, LABEL, METADATA, PPC_FP128, TOKEN, VOID};

/// Within one of the dialect's types, another goes without `!llvm.`.
pub fn parse_inner(p: &mut AttrParser) -> Fallible<Type> {
    match CLASSES.iter().find(|class| p.eat(class.mnemonic)) {
        Some(class) => p.nested(class.parse),
        None => p.newer_inner_type("llvm")?.map_or_else(|| p.ty(), Ok),
    }
}

pub fn print_inner(p: &mut AttrPrinter, ty: Type) {
    let is_older = Releases::UNTIL_20.intersects(p.options.release);
    match ty.kind() {
        TypeKind::Dialect(class, _) if class.dialect == "llvm" && (*class != &PPC_FP128 || is_older) => {
            (class.print)(p.text(class.mnemonic), ty);
        }
        TypeKind::Vector { element, .. } if is_older && ty.rank() == 1 && types::is_any_of(*element, CLASSES) => {
            print_vector(p, ty);
        }
        TypeKind::Opaque { dialect, text } if dialect.is("llvm") => _ = p.text(text),
        _ => _ = p.ty(ty),
    }
}

fn parse_inner_except(p: &mut AttrParser, role: &str, refused: &[&TypeClass]) -> Fallible<Type> {
    let start = p.span();
    let ty = parse_inner(p)?;
    if types::is_any_of(ty, refused) {
        return Err(problem!("type-kind", "{role} cannot have type {ty}").at(p.span_from(start)));
    }
    Ok(ty)
}

fn parse_member(p: &mut AttrParser) -> Fallible<Type> {
    parse_inner_except(p, "a member of an array or struct", &[&VOID, &LABEL, &METADATA, &FUNCTION, &TOKEN])
}

pub fn parse_pointer(p: &mut AttrParser) -> Fallible<Type> {
    if !p.eat("<") {
        return Ok(types::pointer(0));
    }
    let mut pointee = None;
    if matches!(p.kind(), TokenKind::Word) || p.spelling().starts_with('!') {
        older(p, "a typed pointer", "today a pointer is '!llvm.ptr'")?;
        pointee = Some(parse_inner_except(p, "a pointee", &[&VOID, &LABEL, &METADATA, &TOKEN])?);
    }
    let space = if pointee.is_none() || p.eat(",") { p.natural("the number of an address space")? } else { 0 };
    p.expect(">").map(|()| pointee.map_or(types::pointer(space), |pointee| types::typed_pointer(pointee, space)))
}

pub fn older(p: &mut AttrParser, what: &str, today: &str) -> Fallible {
    let advice = "'crease opt --llvm-opaque-pointers' upgrades it";
    match p.accept_older(p.span(), &OLDER_SYNTAX) {
        true => Ok(()),
        false => {
            Err(problem!("older-syntax", "{what} is the syntax of an older MLIR; {today}, and {advice}").at(p.span()))
        }
    }
}

pub fn print_pointer(p: &mut AttrPrinter, ty: Type) {
    let space = types::address_space(ty).filter(|&space| space != 0);
    if let Some(pointee) = types::pointee(ty) {
        print_inner(p.text("<"), pointee);
        space.iter().for_each(|space| _ = p.text(", ").show(space));
        p.text(">");
    } else if let Some(space) = space {
        p.text("<").show(space).text(">");
    }
}

pub fn parse_array(p: &mut AttrParser) -> Fallible<Type> {
    p.expect("<")?;
    let count = parse_unsigned(p, 64)?;
    p.expect("x")?;
    let element = parse_member(p)?;
    p.expect(">").map(|()| types::array(count, element))
}

/// As in MLIR, a negative number wraps around.
pub fn parse_unsigned(p: &mut AttrParser, bits: u32) -> Fallible<u64> {
    let start = p.span();
    let mask = u64::MAX >> (64 - bits);
    let number = if p.at("-") { p.integer()? as u64 & mask } else { p.natural("a whole number")? };
    if number > mask {
        return Err(problem!("integer-range", "{number} does not fit {bits} bits").at(start));
    }
    Ok(number)
}

pub fn print_array(p: &mut AttrPrinter, ty: Type) {
    let Some((count, element)) = types::as_array(ty) else { return };
    print_inner(p.text("<").show(count).text(" x "), element);
    p.text(">");
}

pub fn parse_function(p: &mut AttrParser) -> Fallible<Type> {
    p.expect("<")?;
    let result = parse_inner_except(p, "a function's result", &[&FUNCTION, &METADATA, &LABEL])?;
    let mut inputs = Vec::new();
    let mut is_variadic = false;
    p.delimited("()", |p| {
        if is_variadic {
            return Err(p.unexpected("')' after '...'"));
        }
        is_variadic = p.eat("...");
        if !is_variadic {
            inputs.push(parse_inner_except(p, "a function's argument", &[&FUNCTION, &VOID])?);
        }
        Ok(())
    })?;
    p.expect(">").map(|()| types::function(&inputs, result, is_variadic))
}

pub fn print_function(p: &mut AttrPrinter, ty: Type) {
    let Some(signature) = types::as_function(ty) else { return };
    print_inner(p.text("<"), signature.results.first().copied().unwrap_or_else(types::void));
    p.text(" (").separated(signature.inputs.iter().copied(), print_inner);
    if signature.is_variadic {
        p.text(if signature.inputs.is_empty() { "..." } else { ", ..." });
    }
    p.text(")>");
}

fn parse_fields(p: &mut AttrParser) -> Fallible<(Vec<Type>, bool)> {
    let is_packed = p.eat("packed");
    Ok((p.delimited("()", parse_member)?, is_packed))
}

pub fn parse_struct(p: &mut AttrParser) -> Fallible<Type> {
    p.expect("<")?;
    let ty = if p.kind() == TokenKind::Str {
        parse_named_struct(p)?
    } else {
        parse_fields(p).map(|(fields, is_packed)| types::literal_struct(&fields, is_packed))?
    };
    p.expect(">").map(|()| ty)
}

fn parse_named_struct(p: &mut AttrParser) -> Fallible<Type> {
    let start = p.span();
    let name = p.spelling();
    let ty = types::named_struct(&p.string()?, p.serial);
    let refuse = |why: &str| Err(problem!("named-struct", "the struct {name} {why}").at(start));
    match (p.open_types.contains(&ty), p.at(">")) {
        (true, true) => return Ok(ty),
        (true, false) => return refuse("is defined again within itself; there, give only its name"),
        (false, true) => return refuse("needs its fields here; only within itself can it go without them"),
        (false, false) => p.expect(",")?,
    }
    p.open_types.push(ty);
    let body = match p.eat("opaque") {
        true => Ok(Attr::unit()),
        false => parse_fields(p).map(|(fields, is_packed)| types::struct_body(&fields, is_packed)),
    };
    p.open_types.pop();
    match (ty.body(), body?) {
        (None, body) => ty.define_body(|| body),
        (Some(earlier), body) if earlier != body => return refuse(&format!("is already defined as {ty}")),
        _ => {}
    }
    Ok(ty)
}

pub fn print_struct(p: &mut AttrPrinter, ty: Type) {
    let Some(found) = types::as_struct(ty) else { return };
    p.text("<");
    if let Some(name) = found.name {
        p.string(name);
        if p.open_types.contains(&ty) {
            p.text(">");
            return;
        }
        p.text(", ").open_types.push(ty);
    }
    if found.is_opaque {
        p.text("opaque>");
    } else {
        p.text(if found.is_packed { "packed (" } else { "(" });
        p.separated(found.fields.iter().copied(), print_inner).text(")>");
    }
    p.open_types.pop_if(|open| *open == ty);
}

pub fn parse_target(p: &mut AttrParser) -> Fallible<Type> {
    p.expect("<")?;
    let name = p.string()?;
    let mut inner = Vec::new();
    let mut numbers = Vec::new();
    while p.eat(",") {
        if numbers.is_empty() && !p.at_integer() {
            inner.push(parse_inner(p)?);
        } else {
            numbers.push(parse_unsigned(p, 32)? as i64);
        }
    }
    p.expect(">").map(|()| types::target(&name, &inner, &numbers))
}

pub fn print_target(p: &mut AttrPrinter, ty: Type) {
    let Some(target) = types::as_target(ty) else { return };
    p.text("<").string(target.name);
    target.types.iter().for_each(|&inner| _ = p.text(", ").ty(inner));
    target.numbers.iter().for_each(|number| _ = p.text(", ").show(number));
    p.text(">");
}
