//! Global buffers.

use super::allocation::ALIGNMENT;
use super::evaluate;
use crate::prelude::*;

fn is_static_memref(ty: Type) -> bool {
    ty.is_memref() && ty.has_static_shape()
}

const STATIC: &str = "a memref of static shape";
static STATIC_MEMREF: Constraint = Constraint::new(STATIC, is_static_memref).within(Type::is_ranked_memref);
static STATIC_MEMREF_ATTR: AttrRule = AttrRule::new(STATIC, |attr| attr.as_type().is_some_and(is_static_memref));
static CONTENTS_ATTR: AttrRule =
    AttrRule::new("a literal of elements, or 'uninitialized'", |attr| attr.is_unit() || attr.is_elements());

/// `memref<2xi8>`, and then `= dense<[1, 2]>`, `= uninitialized`, or nothing for one that is defined elsewhere.
static TYPE_AND_CONTENTS: Directive = Directive {
    name: "TypeAndContents",
    parse: |p, out| {
        let ty = p.type_that(STATIC, is_static_memref)?;
        out.set_attr(0, Attr::of_type(ty));
        if p.eat("=") {
            let literal = Type::tensor(ty.shape(), ty.element());
            out.set_attr(1, if p.eat("uninitialized") { Attr::unit() } else { p.attr_of_type(literal)? });
        }
        Ok(())
    },
    print: |p, args| {
        p.types(args.attr(0).and_then(Attr::as_type).as_slice());
        match args.attr(1) {
            Some(contents) if contents.is_unit() => _ = p.text(" = uninitialized"),
            Some(contents) => _ = p.text(" = ").attr_without_type(contents),
            None => {}
        }
    },
};

ops! {
    GLOBAL = OpDef::new("memref.global", "Defines or declares a buffer that lives as long as the program.")
        .attrs(&[
            attr("sym_name", &SYMBOL_NAME_ATTR),
            attr("sym_visibility", &STRING_ATTR).optional(),
            attr("type", &STATIC_MEMREF_ATTR),
            attr("initial_value", &CONTENTS_ATTR).optional(),
            attr("constant", &UNIT_ATTR).optional(),
            ALIGNMENT,
        ])
        .traits(Traits::SYMBOL)
        .directives(&[&TYPE_AND_CONTENTS])
        .format(
            "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` \
             custom<TypeAndContents>($type, $initial_value) attr-dict",
        )
        .verify(verify_contents)
        .semantics(&Semantics::not_run(NotRun::Declaration))
        .interfaces(&[&evaluate::GLOBAL_VARIABLE]);

    GET_GLOBAL = OpDef::new("memref.get_global", "Gives the memref of a global buffer.")
        .results(&[one("result", &STATIC_MEMREF)])
        .attrs(&[attr("name", &FLAT_SYMBOL_ATTR)])
        .pure()
        .format("$name `:` type($result) attr-dict")
        .verify_symbols(verify_reference)
        .semantics(&Semantics::new(evaluate::get_global))
        .interfaces(&[&SymbolDeclaration(|ir, op, symbol| format!("memref.global {symbol} : {}", ir.result_type(op)))]);
}

pub(super) fn declared_type(ir: &Ir, global: Op) -> Type {
    ir.probe(global).attr("type").and_then(Attr::as_type).unwrap_or_else(Type::unknown)
}

fn verify_contents(ir: &Ir, op: Op) -> Fallible {
    let (Some(literal), ty) = (ir.attr(op, "initial_value").and_then(Attr::ty), declared_type(ir, op)) else {
        return Ok(());
    };
    let fits = literal.element() == ty.element() && literal.shape() == ty.shape();
    require!(fits, "initial-value", "a literal of type {literal} cannot fill {ty}");
    Ok(())
}

fn verify_reference(ir: &Ir, op: Op) -> Fallible {
    let Some(name) = ir.attr(op, "name") else { return Ok(()) };
    let global = ir.resolve_symbol(op, name).filter(|&target| ir.is(target, &GLOBAL));
    let global =
        global.ok_or_else(|| problem!("undefined-symbol", "{name} names no 'memref.global' in this module"))?;
    let declared = declared_type(ir, global);
    let used_as = ir.result_type(op);
    if declared == used_as {
        return Ok(());
    }
    let problem = problem!("global-type", "{name} has type {declared}, but is used here as {used_as}");
    Err(problem.note(ir.span(global), format!("{name} is defined here")))
}
