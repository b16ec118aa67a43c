//! The syntax of `llvm.mlir.global` and `llvm.mlir.alias`.

use crease_base::prelude::*;

use super::{NAME, THREAD_LOCAL};
use crate::function::has_body;
use crate::linking::{self, COMDAT_REFERENCE, LINKAGE, UNNAMED_ADDR, VISIBILITY};
use crate::literals;
use crate::slots::*;

/// The keywords between the visibility and `constant`, which differ between releases.
pub struct Storage {
    pub parse: fn(&mut OpParser, &mut Draft) -> Fallible,
    pub print: fn(&mut OpPrinter, Op),
    /// The attribute that makes the symbol thread-local.
    pub attr: &'static str,
}

/// `thread_local unnamed_addr`
pub static STORAGE: Storage = Storage {
    parse: |p, draft| {
        parse_thread_local(p, draft);
        parse_keywords(p, draft, &[UNNAMED_ADDR]);
        Ok(())
    },
    print: |p, op| {
        print_thread_local(p, op);
        print_keywords(p, op, &[UNNAMED_ADDR]);
    },
    attr: THREAD_LOCAL.name,
};

pub fn parse_thread_local(p: &mut OpParser, draft: &mut Draft) {
    draft.set_attr(THREAD_LOCAL.name, p.eat("thread_local").then(Attr::unit));
}

pub fn print_thread_local(p: &mut OpPrinter, op: Op) {
    if p.ir.flag(op, THREAD_LOCAL.name) {
        p.text(" thread_local");
    }
}

fn is_alias(def: &OpDef) -> bool {
    def.is_inherent("alias_type")
}

pub fn parse(p: &mut OpParser, draft: &mut Draft, storage: &Storage) -> Fallible {
    parse_keywords(p, draft, &[LINKAGE, VISIBILITY]);
    (storage.parse)(p, draft)?;
    if is_alias(draft.def) {
        draft.set_attr(NAME.name, Attr::string(p.symbol_name()?));
        p.attr_dict(draft)?;
        return parse_content(p, draft, "alias_type");
    }
    draft.set_attr("constant", p.eat("constant").then(Attr::unit));
    draft.set_attr(NAME.name, Attr::string(p.symbol_name()?));
    p.expect("(")?;
    let value = if p.at(")") { None } else { Some(p.attr()?) };
    draft.set_attr("value", value);
    p.expect(")")?;
    linking::parse_comdat(p, draft)?;
    p.attr_dict(draft)?;
    if p.at(":") {
        return parse_content(p, draft, "global_type");
    }
    let string =
        value.and_then(Attr::as_bytes).ok_or_else(|| problem!("syntax", "only a string can go without a type"))?;
    draft.set_attr("global_type", Attr::of_type(literals::string_type(string)));
    Ok(())
}

/// `: type`, and perhaps a region.
fn parse_content(p: &mut OpParser, draft: &mut Draft, type_name: &'static str) -> Fallible {
    draft.set_attr(type_name, Attr::of_type(p.colon_type()?));
    if p.at("{") {
        draft.regions.push(p.region(&[])?);
    }
    Ok(())
}

pub fn print(p: &mut OpPrinter, op: Op, storage: &Storage) {
    let ir = p.ir;
    let header = [NAME.name, LINKAGE.name, VISIBILITY.name, storage.attr, UNNAMED_ADDR.name];
    let name = ir.attr(op, NAME.name).and_then(Attr::as_bytes).unwrap_or_default();
    print_keywords(p.text(" ").text(case_name(ir, op, LINKAGE.name)), op, &[VISIBILITY]);
    (storage.print)(p, op);
    if is_alias(ir.def(op)) {
        p.text(" ").symbol_name(name);
        print_content(p.attr_dict(op, &[&header[..], &["alias_type"]].concat()), op, "alias_type");
        return;
    }
    let value = ir.attr(op, "value");
    p.text(if ir.flag(op, "constant") { " constant " } else { " " }).symbol_name(name);
    p.text("(").separated(value, OpPrinter::attr).text(")");
    linking::print_comdat(p, op);
    p.attr_dict(op, &[&header[..], &["global_type", "constant", "value", COMDAT_REFERENCE.name]].concat());
    if value.and_then(Attr::as_bytes).is_none() {
        print_content(p, op, "global_type");
    }
}

fn print_content(p: &mut OpPrinter, op: Op, type_name: &str) {
    let ir = p.ir;
    p.text(" : ").ty(type_attr(ir, op, type_name));
    if has_body(ir, op) {
        p.text(" ").region(ir.region(op, 0), RegionStyle::BODY);
    }
}
