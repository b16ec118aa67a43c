//! Global variables, aliases and indirect functions, and finding them by name.

mod syntax;

use crease_base::prelude::*;
use crease_engine::rewrite::effects;

pub use syntax::{Storage, parse, parse_thread_local, print, print_thread_local};

use super::function::{self, FUNC, RETURN, has_body};
use super::linking::{self, COMDAT_REFERENCE, LINKAGE, UNNAMED_ADDR, VISIBILITY};
use super::slots::*;
use super::{debug_info, literals, types, verifier_gaps};

static SPACE_ATTR: AttrRule = I32_ATTR.narrowed("an i32 that is not negative", |attr| attr.as_i64() >= Some(0));
static DEBUG_EXPRESSIONS: AttrRule =
    AttrRule::new("an array of #llvm.di_global_variable_expression", |attr| debug_info::GLOBAL_EXPRESSION.fills(attr));

static LINKAGE_KEYWORD: Directive = Directive {
    name: "Linkage",
    parse: |p, out| {
        parse_keywords(p, out.draft, &[LINKAGE]);
        Ok(())
    },
    print: |p, args| _ = p.text(case_name(p.ir, args.op, LINKAGE.name)),
};

static NAME: AttrDef = attr("sym_name", &SYMBOL_NAME_ATTR);
pub static THREAD_LOCAL: AttrDef = flag("thread_local_");
static INITIALIZED: OpDef = OpDef::FAMILY
    .traits(Traits::ISOLATED.union(Traits::SYMBOL))
    .implicit_terminator(&RETURN)
    .custom(|p, draft| parse(p, draft, &syntax::STORAGE), |p, op| print(p, op, &syntax::STORAGE))
    .semantics(&Semantics::not_run(NotRun::Declaration));

ops! {
    GLOBAL = INITIALIZED.named("llvm.mlir.global", "Defines or declares a global variable or constant.")
        .attrs(&[
            NAME, attr("global_type", &TYPE_ATTR), attr("value", &ANY_ATTR).optional(), flag("constant"),
            LINKAGE, VISIBILITY, UNNAMED_ADDR, THREAD_LOCAL, COMDAT_REFERENCE, ALIGNMENT,
            attr("addr_space", &SPACE_ATTR).default(|| Attr::i32(0)),
            flag("dso_local"), flag("externally_initialized"), text("section"),
            attr("dbg_exprs", &DEBUG_EXPRESSIONS).optional(), attr("target_specific_attrs", &ARRAY_ATTR).optional(),
        ])
        .regions(&[RegionDef::any("initializer")])
        .verify(verify_global)
        .verify_regions(verify_global_initializer)
        .interfaces(&[&super::memory::symbols::VARIABLE])
        .extra_checks(&[
            verifier_gaps::FOREIGN_TYPE.check(), verifier_gaps::SYMBOL_LINKAGE.check(), verifier_gaps::GLOBAL_TYPE.check(),
            verifier_gaps::INITIAL_VALUE.check(), verifier_gaps::BAD_ALIGNMENT.check(),
        ]);

    ALIAS = INITIALIZED.named("llvm.mlir.alias", "Gives an address another name.")
        .attrs(&[
            NAME, attr("alias_type", &TYPE_ATTR), LINKAGE, VISIBILITY, UNNAMED_ADDR, THREAD_LOCAL, flag("dso_local"),
        ])
        .regions(&[RegionDef::one_block("initializer")])
        .verify(|ir, op| {
            verify_content_type(type_attr(ir, op, "alias_type"))?;
            linking::verify_linkage(ir, op, "an alias", &[DEFINED, &["available_externally"]].concat())
        })
        .verify_regions(|ir, op| {
            require!(address_space(ir, op).is_some(), "initializer", "an alias's region must return a pointer");
            verify_no_effects(ir, op)
        })
        .extra_checks(&[verifier_gaps::FOREIGN_TYPE.check(), verifier_gaps::ALIAS_TARGET.check()]);

    IFUNC = OpDef::new("llvm.mlir.ifunc", "Declares a function whose address a resolver picks at load time.")
        .attrs(&[
            NAME, attr("i_func_type", &TYPE_ATTR), attr("resolver", &FLAT_SYMBOL_ATTR),
            attr("resolver_type", &TYPE_ATTR),
            LINKAGE, VISIBILITY, UNNAMED_ADDR.default_case(0), flag("dso_local"),
            attr("address_space", &SPACE_ATTR).default(|| Attr::i32(0)),
        ])
        .traits(Traits::ISOLATED.union(Traits::SYMBOL))
        .directives(&[&LINKAGE_KEYWORD])
        .format(
            "custom<Linkage>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name `:` $i_func_type `,` \
             $resolver_type $resolver attr-dict",
        )
        .verify(|ir, op| linking::verify_linkage(ir, op, "an ifunc", DEFINED))
        .verify_symbols(verify_resolver)
        .semantics(&Semantics::not_run(NotRun::Declaration));
}

/// The linkages of an ordinary definition.
const DEFINED: &[&str] = &["external", "private", "internal", "linkonce", "linkonce_odr", "weak", "weak_odr"];

/// The op of one of these kinds that a symbol names.
pub fn resolve(ir: &Ir, from: Op, symbol: Attr, kinds: &[&OpDef]) -> Fallible<Op> {
    ir.resolve_symbol(from, symbol).filter(|&target| kinds.contains(&ir.def(target))).ok_or_else(|| {
        let kinds: Vec<_> = kinds.iter().map(|kind| kind.name).collect();
        problem!("undefined-symbol", "{symbol} names no '{}' in this module", kinds.join("' or '"))
    })
}

/// Like [`resolve`], for the symbol in an attribute of the op.
pub fn referenced(ir: &Ir, op: Op, attr: &str, kinds: &[&OpDef]) -> Fallible<Op> {
    resolve(ir, op, ir.attr(op, attr).unwrap_or_else(Attr::unit), kinds)
}

/// The op that gives the address which an alias stands for.
pub fn aliased(ir: &Ir, alias: Op) -> Option<Op> {
    ir.defining_op(ir.operand(ir.terminator(ir.body(alias)), 0))
}

/// Where a global or an alias lies.
pub fn address_space(ir: &Ir, symbol: Op) -> Option<u32> {
    if ir.is(symbol, &ALIAS) {
        types::address_space(ir.operand_type(ir.terminator(ir.body(symbol)), 0))
    } else if ir.is(symbol, &GLOBAL) {
        ir.int_attr(symbol, "addr_space").map(|space| space as u32)
    } else {
        None
    }
}

fn verify_content_type(ty: Type) -> Fallible {
    let is_empty = types::is_any_of(ty, &[&types::VOID, &types::TOKEN, &types::METADATA, &types::LABEL]);
    require!(types::is_outwardly_compatible(ty) && !is_empty, "global-type", "an LLVM global cannot hold {ty}");
    Ok(())
}

fn verify_global(ir: &Ir, op: Op) -> Fallible {
    let ty = type_attr(ir, op, "global_type");
    let value = ir.attr(op, "value");
    verify_content_type(ty)?;
    linking::verify_in_module(ir, op)?;
    value.and_then(Attr::as_bytes).map_or(Ok(()), |bytes| literals::verify_string(bytes, ty))?;
    if let Some(target) = types::as_target(ty) {
        require!(target.is_plain_data(), "global-type", "an LLVM global cannot hold {ty}");
        require!(value.is_none(), "initializer", "a global of {ty} can only be initialized by a region");
    }
    match case_name(ir, op, LINKAGE.name) {
        "common" => require!(value.is_none_or(literals::is_zero), "linkage", "a 'common' global must start as zero"),
        "appending" => require!(types::as_array(ty).is_some(), "linkage", "an 'appending' global must be an array"),
        _ => {}
    }
    linking::verify_comdat(ir, op)?;
    let bytes = ir.int_attr(op, ALIGNMENT.name).unwrap_or(1);
    require!((bytes as u64).is_power_of_two(), "alignment", "an alignment must be a power of 2, but is {bytes}");
    Ok(())
}

fn verify_global_initializer(ir: &Ir, op: Op) -> Fallible {
    if !has_body(ir, op) {
        return Ok(());
    }
    let given = ir.types(&ir.yielded(ir.body(op)));
    let ty = type_attr(ir, op, "global_type");
    require!(*given == [ty], "initializer", "the global holds {ty}, but its region returns {}", listed(&given));
    verify_no_effects(ir, op)?;
    require!(!ir.flag(op, "value"), "initializer", "a global has a value or a region, not both");
    Ok(())
}

fn verify_no_effects(ir: &Ir, op: Op) -> Fallible {
    let is_free = |child| ir.has(child, Traits::KNOWN_EFFECTS) && effects::has_no_effects(ir, child);
    let Some(child) = ir.children(op).find(|&child| !is_free(child)) else { return Ok(()) };
    Err(problem!("initializer", "'{}' may have effects, so no initializer can hold it", ir.name(child))
        .at(ir.span(child)))
}

fn verify_resolver(ir: &Ir, op: Op) -> Fallible {
    let mut resolver = referenced(ir, op, "resolver", &[&FUNC, &ALIAS])?;
    let mut seen = Vec::new();
    while ir.is(resolver, &ALIAS) {
        // As in MLIR, an alias that is more than an address is taken on trust.
        let Some(address) = aliased(ir, resolver).filter(|&address| ir.is(address, &super::constants::ADDRESS_OF))
        else {
            return Ok(());
        };
        require!(!seen.contains(&resolver), "ifunc-resolver", "the resolver is an alias of itself");
        seen.push(resolver);
        resolver = referenced(ir, address, "global_name", &[&FUNC, &ALIAS])?;
    }
    let is_defined = has_body(ir, resolver) && case_name(ir, resolver, LINKAGE.name) != "available_externally";
    require!(is_defined, "ifunc-resolver", "the resolver must be defined in this module");
    let gives_pointer = matches!(function::signature(ir, resolver).results, &[result] if types::is_pointer(result));
    require!(gives_pointer, "ifunc-resolver", "the resolver must return a pointer");
    let given = type_attr(ir, op, "resolver_type");
    let expected = types::pointer(ir.int_attr(op, "address_space").unwrap_or(0) as u32);
    require!(given == expected, "ifunc-resolver", "the resolver's address has type {expected}, not {given}");
    Ok(())
}
