//! Shape functions, the libraries that map ops to them, and the attribute `shape.lib`.

use crease_base::func::{self, FUNCTION_TYPE_ATTR, signature};
use crease_base::prelude::*;
use rustc_hash::FxHashSet;

use crate::assuming::YIELDS;
use crate::constants::set_spelled;
use crate::defects;

static DICTIONARY_ATTR: AttrRule = AttrRule::new("a dictionary", Attr::is_dict);

static FUNCTION_LIKE: FunctionLike =
    FunctionLike { return_op: Some(&RETURN), is_runnable: true, ..FunctionLike::WITH_BUILTIN_TYPE };

static NAMED_BY_TABLE: NamedByTable = NamedByTable { defect: &defects::ERASED_LIBRARY };

const NAME: AttrDef = attr("sym_name", &SYMBOL_NAME_ATTR);
const VISIBILITY: AttrDef = attr("sym_visibility", &STRING_ATTR).optional();

ops! {
    FUNCTION_LIBRARY = OpDef::new("shape.function_library", "Holds shape functions, and says which op each is for.")
        .attrs(&[NAME, VISIBILITY, attr("mapping", &DICTIONARY_ATTR)])
        .regions(&[RegionDef::one_block("body")])
        .traits(Traits::ISOLATED.union(Traits::SYMBOL).union(Traits::SYMBOL_TABLE).union(Traits::AFFINE_SCOPE))
        .traits(Traits::SINGLE_BLOCK.union(Traits::NO_TERMINATOR).union(Traits::NO_REGION_ARGUMENTS))
        .interfaces(&[&NAMED_BY_TABLE])
        .default_dialect("shape")
        .custom(parse, print)
        .semantics(&Semantics::not_run(NotRun::Declaration));

    FUNC = func::FUNC.named("shape.func", "Defines a function that computes the shapes of an op's results.")
        .attrs(&[NAME, attr("function_type", &FUNCTION_TYPE_ATTR), VISIBILITY, signature::ARG_ATTRS, signature::RES_ATTRS])
        .interfaces(&[&Callable, &FUNCTION_LIKE, &NAMED_BY_TABLE])
        .default_dialect("shape");

    RETURN = YIELDS.named("shape.return", "Ends a shape function, and gives its results.")
        .parents(&["shape.func"])
        .extra_checks(&[ExtraCheck::Gap(&defects::RETURN_UNCHECKED, func::verify_return)]);
}

fn parse(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    let name = p.symbol_name()?;
    p.attr_dict_with_keyword(draft)?;
    set_spelled(draft, "sym_name", Attr::string(name))?;
    draft.regions.push(p.region(&[])?);
    p.expect("mapping")?;
    let start = p.span();
    let mapping = p.attr()?;
    if !mapping.is_dict() {
        return Err(problem!("syntax", "expected a dictionary from ops' names to functions").at(p.span_from(start)));
    }
    set_spelled(draft, "mapping", mapping)
}

fn print(p: &mut OpPrinter, op: Op) {
    let ir = p.ir;
    p.text(" ").symbol_name(ir.symbol_name(op).unwrap_or_default());
    p.attr_dict_with_keyword(op, &["sym_name", "mapping"]);
    p.text(" ").region(ir.region(op, 0), RegionStyle::BODY.terminator(false));
    p.text(" mapping ").attr(ir.attr(op, "mapping").unwrap_or_else(Attr::unit));
}

/// `shape.lib` names one library in the op that has it, or several that map no op twice.
pub fn verify_attr(ir: &Ir, op: Op, name: &str, value: Attr) -> Fallible {
    if name != "shape.lib" {
        return Ok(());
    }
    require!(ir.has(op, Traits::SYMBOL_TABLE), "shape-lib", "'shape.lib' belongs on an op that holds symbols");
    let mut mapped = FxHashSet::default();
    for &reference in value.as_array().unwrap_or(std::slice::from_ref(&value)) {
        require!(reference.as_symbol().is_some(), "shape-lib", "'shape.lib' holds symbols, which {reference} is not");
        let library = ir.symbol_path(op, reference).pop().filter(|&library| ir.is(library, &FUNCTION_LIBRARY));
        let library =
            library.ok_or_else(|| problem!("shape-lib", "{reference} is no 'shape.function_library' in this op"))?;
        for &(mapped_op, _) in ir.attr(library, "mapping").map_or(&[][..], Attr::entries) {
            require!(mapped.insert(mapped_op), "shape-lib", "the libraries have two shape functions for '{mapped_op}'");
        }
    }
    Ok(())
}
