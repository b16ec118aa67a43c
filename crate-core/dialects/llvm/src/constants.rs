//! Constants, and the addresses of symbols.

use crease_base::common::evaluate::do_nothing;
use crease_base::prelude::*;

use super::attrs::{self, BLOCK_ADDRESS, BLOCK_TAG};
use super::defects::{CONSTANT_WIDTH, TAGGED_BLOCK_ERASED};
use super::function::FUNC;
use super::globals::{self, ALIAS, GLOBAL, IFUNC};
use super::memory::symbols;
use super::slots::*;
use super::{literals, run, typed, types, verifier_gaps};

static NULLARY: OpDef = OpDef::FAMILY
    .results(RESULT)
    .pure()
    .format("attr-dict `:` type($res)")
    .extra_checks(&[verifier_gaps::FOREIGN_TYPE.check()]);
static ADDRESS: OpDef = NULLARY.results(&[one("res", &PTR)]);

ops! {
    CONSTANT = NULLARY.named("llvm.mlir.constant", "Gives a number, a string, or a vector or aggregate of numbers.")
        .attrs(&[attr("value", &ANY_ATTR)])
        .format("`(` $value `)` attr-dict `:` type($res)")
        .constant(|ir, op| ir.attr(op, "value"))
        .semantics(&run::constants::CONSTANT)
        .verify(|ir, op| ir.attr(op, "value").map_or(Ok(()), |value| literals::verify(value, ir.result_type(op))))
        .extra_checks(&[verifier_gaps::FOREIGN_TYPE.check(), verifier_gaps::INITIAL_VALUE.check()]);
    UNDEF = NULLARY.named("llvm.mlir.undef", "Gives a value whose bits may be anything, anew at each use.")
        .constant(|_, _| Some(attrs::UNDEF.of(&[])))
        .semantics(&run::constants::CONSTANT);
    POISON = NULLARY.named("llvm.mlir.poison", "Gives a value that spoils whatever depends on it.")
        .constant(|_, _| Some(attrs::POISON.of(&[])))
        .semantics(&run::constants::CONSTANT);
    ZERO = NULLARY.named("llvm.mlir.zero", "Gives a type's zero: 0, null, or an aggregate of them.")
        .constant(|ir, op| Attr::uniform_number(ir.result_type(op), 0).or_else(|| Some(attrs::ZERO.of(&[]))))
        .semantics(&run::constants::CONSTANT)
        .verify(|ir, op| {
            let ty = ir.result_type(op);
            require!(types::as_target(ty).is_none_or(types::Target::is_plain_data), "no-zero", "{ty} has no zero");
            Ok(())
        });
    NONE = NULLARY.named("llvm.mlir.none", "Gives the empty token.").results(&[one("res", &TOKEN)])
        .semantics(&Semantics::not_run(NotRun::Unwinds));

    ADDRESS_OF = ADDRESS.named("llvm.mlir.addressof", "Gives the address of a global or function.")
        .attrs(&[attr("global_name", &FLAT_SYMBOL_ATTR)])
        .format("$global_name attr-dict `:` type($res)")
        .constant(|ir, op| ir.attr(op, "global_name"))
        .verify_symbols(verify_address)
        .semantics(&Semantics::new(symbols::address))
        .extra_checks(&[verifier_gaps::FUNCTION_ADDRESS.check()]);
    DSO_LOCAL_EQUIVALENT = ADDRESS
        .named("llvm.dso_local_equivalent", "Gives a stand-in for a function that lies within this linked object.")
        .attrs(&[attr("function_name", &FLAT_SYMBOL_ATTR)])
        .format("$function_name attr-dict `:` type($res)")
        .constant(|ir, op| Some(attrs::DSO_LOCAL_EQUIVALENT.of(&[ir.attr(op, "function_name")?])))
        .verify_symbols(verify_equivalent)
        .semantics(&Semantics::new(symbols::address));
    BLOCKADDRESS = ADDRESS.named("llvm.blockaddress", "Gives the address of a tagged block, for an indirect branch.")
        .attrs(&[attr("block_addr", &AttrRule::of_class("an #llvm.blockaddress", &BLOCK_ADDRESS.class))])
        .format("$block_addr attr-dict `:` type($res)")
        .constant(|ir, op| ir.attr(op, "block_addr"))
        .verify(verify_block_address)
        .semantics(&Semantics::not_run(NotRun::BlockAddress));
    BLOCKTAG = OpDef::new("llvm.blocktag", "Tags its block, so that its address can be taken.")
        .attrs(&[attr("tag", &AttrRule::of_class("an #llvm.blocktag", &BLOCK_TAG.class))])
        .format("$tag attr-dict")
        .interfaces(&[&BlockLabel { is_named: has_its_address_taken, defect: &TAGGED_BLOCK_ERASED }])
        .semantics(&Semantics::new(do_nothing));
}

pub fn materialize(value: Attr, ty: Type) -> Option<Draft> {
    let special = [(&attrs::UNDEF, &UNDEF), (&attrs::POISON, &POISON), (&attrs::ZERO, &ZERO)];
    let draft = if let Some((_, def)) = special.into_iter().find(|(record, _)| record.is(value)) {
        def.draft()
    } else if FLAT_SYMBOL_ATTR.accepts(value) && types::is_pointer(ty) {
        ADDRESS_OF.draft().attr("global_name", value)
    } else {
        let is_literal = value.as_scalar().is_some() || value.is_elements();
        (is_literal && value.ty() == Some(ty) && types::is_compatible(ty))
            .then(|| CONSTANT.draft().attr("value", value))?
    };
    Some(draft.result(ty))
}

/// What an integer attribute means in a constant of that width, which need not be the attribute's own.
pub fn integer_value(attr: Attr, width: u32) -> Option<Int> {
    let is_unsigned = attr.ty().is_some_and(|ty| ty.is_unsigned_int() || ty.is_i(1));
    Some(attr.as_int()?.resize(width, !is_unsigned))
}

/// The end of a fold that MLIR works out in the attributes' widths, as `found`; `right` is from the operands' types.
pub fn folded_integer(rw: &mut Rewriter, op: Op, found: &Int, right: Option<Int>) -> Option<Folded> {
    let ty = rw.result_type(op);
    let found = found.resize(ty.width()?, true);
    let result = if right.as_ref() != Some(&found) && rw.avoids(&CONSTANT_WIDTH) { right? } else { found };
    Some(Attr::big_int(ty, result).into())
}

fn verify_address(ir: &Ir, op: Op) -> Fallible {
    let target = globals::referenced(ir, op, "global_name", &[&GLOBAL, &FUNC, &ALIAS, &IFUNC])?;
    let ty = ir.result_type(op);
    let content = ["global_type", "function_type"].iter().find_map(|name| ir.probe(target).attr(name)?.as_type());
    content.map_or(Ok(()), |content| typed::verify_pointee(ir, op, ty, content))?;
    match globals::address_space(ir, target) {
        Some(space) if Some(space) != types::address_space(ty) => {
            let problem = problem!("address-space", "the address has type {}, not {ty}", types::pointer(space));
            Err(problem.note(ir.span(target), "the symbol is defined here"))
        }
        _ => Ok(()),
    }
}

fn verify_equivalent(ir: &Ir, op: Op) -> Fallible {
    let target = globals::referenced(ir, op, "function_name", &[&FUNC, &ALIAS])?;
    if ir.is(target, &ALIAS) {
        let is_function = |address| globals::referenced(ir, address, "global_name", &[&FUNC]).is_ok();
        require!(
            globals::aliased(ir, target).is_some_and(is_function),
            "undefined-symbol",
            "the alias does not stand for a function"
        );
    }
    let is_weak = case_name(ir, target, "linkage") == "extern_weak";
    require!(!is_weak, "linkage", "an 'extern_weak' function may not exist, so it has no local equivalent");
    Ok(())
}

fn verify_block_address(ir: &Ir, op: Op) -> Fallible {
    let field = |name| BLOCK_ADDRESS.get(ir.attr(op, "block_addr")?, name);
    let (Some(name), Some(tag)) = (field("function"), field("tag")) else { return Ok(()) };
    let function = globals::resolve(ir, op, name, &[&FUNC])?;
    let is_tagged = ir.children(function).any(|inner| ir.is(inner, &BLOCKTAG) && ir.attr(inner, "tag") == Some(tag));
    require!(is_tagged, "block-tag", "no block of {name} has the tag {tag}");
    Ok(())
}

fn has_its_address_taken(ir: &Ir, tag: Op) -> bool {
    let address = || {
        let function = ir.attr(ir.parent_of_kind(tag, &FUNC)?, "sym_name")?.as_str()?;
        Some(BLOCK_ADDRESS.of(&[Attr::symbol(function), ir.attr(tag, "tag")?]))
    };
    let Some((address, module)) = address().zip(ir.nearest_symbol_table(tag)) else { return false };
    ir.pre_order(module).into_iter().any(|op| ir.is(op, &BLOCKADDRESS) && ir.attr(op, "block_addr") == Some(address))
}
