//! What a module tells the linker: linkage, comdats, constructors and flags.

use crease_base::prelude::*;

use super::function::{FUNC, has_body};
use super::slots::*;
use super::{attrs, enums, globals};

pub static LINKAGE: AttrDef = attr("linkage", &AttrRule::of_enum(&enums::LINKAGE));
pub static VISIBILITY: AttrDef = attr("visibility_", &AttrRule::of_enum(&enums::VISIBILITY)).default_case(0);
pub static UNNAMED_ADDR: AttrDef = attr("unnamed_addr", &AttrRule::of_enum(&enums::UNNAMED_ADDR)).optional();
pub static COMDAT_REFERENCE: AttrDef = attr("comdat", &SYMBOL_ATTR).optional();

static SYMBOLS: AttrRule =
    AttrRule::new("an array of symbol references", |attr| is_array_of(attr, |item| FLAT_SYMBOL_ATTR.accepts(item)));
static STRINGS: AttrRule =
    AttrRule::new("an array of strings", |attr| is_array_of(attr, |item| STRING_ATTR.accepts(item)));
static FLAGS: AttrRule = AttrRule::new("an array of #llvm.mlir.module_flag", |attr| attrs::MODULE_FLAG.fills(attr));

static PRIORITIES: AttrDef =
    attr("priorities", &AttrRule::new("an array of i32", |attr| is_array_of(attr, |item| I32_ATTR.accepts(item))));
static DATA: AttrDef = attr(
    "data",
    &AttrRule::new("an array of symbol references and #llvm.zero", |attr| {
        is_array_of(attr, |item| FLAT_SYMBOL_ATTR.accepts(item) || attrs::ZERO.is(item))
    }),
);
static FUNCTION_LIST: OpDef = OpDef::FAMILY
    .verify(verify_list_lengths)
    .verify_symbols(verify_listed_functions)
    .semantics(&Semantics::not_run(NotRun::Declaration));

ops! {
    COMDAT = OpDef::new("llvm.comdat", "Holds the selectors that say how the linker merges duplicates.")
        .attrs(&[attr("sym_name", &SYMBOL_NAME_ATTR)])
        .regions(&[RegionDef::one_block("body")])
        .traits(Traits::SYMBOL.union(Traits::SYMBOL_TABLE))
        .traits(Traits::NO_TERMINATOR.union(Traits::NO_REGION_ARGUMENTS))
        .format("$sym_name $body attr-dict")
        .verify_regions(|ir, op| match ir.children(op).find(|&child| !ir.is(child, &COMDAT_SELECTOR)) {
            Some(child) => Err(problem!("comdat", "'llvm.comdat' holds only selectors").at(ir.span(child))),
            None => Ok(()),
        })
        .semantics(&Semantics::not_run(NotRun::Declaration));
    COMDAT_SELECTOR = OpDef::new("llvm.comdat_selector", "Names a group of symbols, and says which duplicate stays.")
        .attrs(&[attr("sym_name", &SYMBOL_NAME_ATTR), attr("comdat", &AttrRule::of_enum(&enums::COMDAT_KIND))])
        .traits(Traits::SYMBOL)
        .format("$sym_name $comdat attr-dict")
        .semantics(&Semantics::not_run(NotRun::Declaration));

    GLOBAL_CTORS = FUNCTION_LIST.named("llvm.mlir.global_ctors", "Lists the functions to run when the program starts.")
        .attrs(&[attr("ctors", &SYMBOLS), PRIORITIES, DATA])
        .format("`ctors` `=` $ctors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict");
    GLOBAL_DTORS = FUNCTION_LIST.named("llvm.mlir.global_dtors", "Lists the functions to run when the program ends.")
        .attrs(&[attr("dtors", &SYMBOLS), PRIORITIES, DATA])
        .format("`dtors` `=` $dtors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict");

    LINKER_OPTIONS = OpDef::new("llvm.linker_options", "Passes options to the linker.")
        .attrs(&[attr("options", &STRINGS)])
        .format("$options attr-dict")
        .verify(verify_in_module)
        .semantics(&Semantics::not_run(NotRun::Declaration));
    MODULE_FLAGS = OpDef::new("llvm.module_flags", "Sets flags of the module, and says how linking merges each.")
        .attrs(&[attr("flags", &FLAGS)])
        .format("$flags attr-dict")
        .verify(verify_in_module)
        .semantics(&Semantics::not_run(NotRun::Declaration));
}

pub fn is_module(ir: &Ir, op: Op) -> bool {
    ir.has(op, Traits::SYMBOL_TABLE | Traits::ISOLATED)
}

pub fn verify_in_module(ir: &Ir, op: Op) -> Fallible {
    let is_fine = ir.parent(op).is_none_or(|parent| is_module(ir, parent) || ir.is_unchecked(parent));
    require!(is_fine, "wrong-parent", "'{}' must stand directly in a module", ir.name(op));
    Ok(())
}

/// `subject` says what the op is.
pub fn verify_linkage(ir: &Ir, op: Op, subject: &str, allowed: &[&str]) -> Fallible {
    let given = case_name(ir, op, LINKAGE.name);
    require!(allowed.contains(&given), "linkage", "{subject} cannot be '{given}', only one of {}", listed(allowed));
    Ok(())
}

pub fn parse_comdat(p: &mut OpParser, draft: &mut Draft) -> Fallible {
    if !p.eat(COMDAT_REFERENCE.name) {
        return Ok(());
    }
    p.expect("(")?;
    draft.set_attr(COMDAT_REFERENCE.name, p.attr()?);
    p.expect(")")
}

pub fn print_comdat(p: &mut OpPrinter, op: Op) {
    if let Some(selector) = p.ir.attr(op, COMDAT_REFERENCE.name) {
        p.text(" comdat(").attr(selector).text(")");
    }
}

pub fn verify_comdat(ir: &Ir, op: Op) -> Fallible {
    if !ir.flag(op, COMDAT_REFERENCE.name) || ir.nearest_symbol_table(op).is_none() {
        return Ok(());
    }
    globals::referenced(ir, op, COMDAT_REFERENCE.name, &[&COMDAT_SELECTOR]).map(drop)
}

/// The functions, their priorities and their data.
fn lists(ir: &Ir, op: Op) -> [&'static [Attr]; 3] {
    [0, 1, 2].map(|index| ir.attr(op, ir.def(op).attrs[index].name).and_then(Attr::as_array).unwrap_or_default())
}

fn verify_list_lengths(ir: &Ir, op: Op) -> Fallible {
    let [functions, priorities, data] = lists(ir, op).map(<[Attr]>::len);
    require!(
        functions == priorities && functions == data,
        "list-lengths",
        "the three lists must be equally long, but have {functions}, {priorities} and {data} entries"
    );
    Ok(())
}

fn verify_listed_functions(ir: &Ir, op: Op) -> Fallible {
    lists(ir, op)[0].iter().try_for_each(|&name| {
        require!(has_body(ir, globals::resolve(ir, op, name, &[&FUNC])?), "undefined-symbol", "{name} has no body");
        Ok(())
    })
}
