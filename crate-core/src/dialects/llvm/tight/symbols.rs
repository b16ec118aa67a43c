//! Gaps in the declarations of functions and globals.

use super::{Gap, MOST_ALIGNMENT, verify_sized};
use crate::dialects::func::signature::{ARG_ATTRS, RES_ATTRS};
use crate::dialects::llvm::function::{self, FUNC, has_body};
use crate::dialects::llvm::linking::{COMDAT_REFERENCE, LINKAGE, VISIBILITY};
use crate::dialects::llvm::slots::{case_name, type_attr};
use crate::dialects::llvm::{globals, types};
use crate::dialects::prelude::*;

pub static SYMBOL_LINKAGE: Gap = Gap::new(
    Defect::new(
        "llvm-linkage",
        "the verifiers of llvm.func and llvm.mlir.global",
        "They accept a linkage that contradicts the rest of the symbol, such as 'extern_weak' on a definition, or a \
         comdat on a declaration. The guard refuses the op.",
        "llvm.func extern_weak @f() {
  llvm.return
}",
    ),
    |ir, op| {
        let (linkage, is_function) = (case_name(ir, op, LINKAGE.name), ir.is(op, &FUNC));
        let is_defined = has_body(ir, op) || (!is_function && ir.flag(op, "value"));
        let is_declaration =
            linkage == "available_externally" || (!is_defined && matches!(linkage, "external" | "extern_weak"));
        let conflict = match linkage {
            "extern_weak" if is_defined => "a definition",
            "appending" if is_function => "a function",
            "common" if ir.flag(op, "constant") => "a constant",
            "common" if !is_defined => "a global without a zero as its value",
            "private" | "internal" if ir.case(op, VISIBILITY.name) != 0 => "a hidden or protected symbol",
            _ if ir.flag(op, COMDAT_REFERENCE.name) && is_declaration => "a declaration in a comdat",
            "common" if ir.flag(op, COMDAT_REFERENCE.name) => "a global in a comdat",
            _ => return Ok(()),
        };
        Err(problem!("linkage", "{conflict} cannot have '{linkage}' linkage"))
    },
);

pub static GLOBAL_TYPE: Gap = Gap::new(
    Defect::new(
        "llvm-global-type",
        "the verifier of llvm.mlir.global",
        "A global may hold a scalable vector, whose size is not known when the program is linked, and a definition may \
         have no size at all. The guard refuses the op.",
        "llvm.mlir.global external @lanes() : vector<[4]xf32>",
    ),
    |ir, op| {
        let ty = type_attr(ir, op, "global_type");
        require!(types::find_within(ty, &types::is_scalable).is_none(), "global-type", "{ty} has no fixed size");
        let is_declaration = !has_body(ir, op) && matches!(case_name(ir, op, LINKAGE.name), "external" | "extern_weak");
        if is_declaration { Ok(()) } else { verify_sized(ty) }
    },
);

pub static FUNCTION_SIGNATURE: Gap = Gap::new(
    Defect::new(
        "llvm-function-signature",
        "the verifier of llvm.func",
        "A function may take types that only intrinsics can, name a personality that does not exist, or have argument \
         attributes that contradict each other. The guard refuses the op.",
        "llvm.func @f(i8 {llvm.signext, llvm.zeroext})",
    ),
    verify_function,
);

fn verify_function(ir: &Ir, op: Op) -> Fallible {
    use types::{FUNCTION, LABEL, METADATA, TOKEN, VOID, X86_AMX};
    let is_intrinsic = ir.symbol_name(op).is_some_and(|name| name.starts_with(b"llvm."));
    require!(
        !(is_intrinsic && has_body(ir, op)),
        "function-signature",
        "names that start with 'llvm.' are for intrinsics"
    );
    let signature = function::signature(ir, op);
    for &ty in signature.inputs.iter().chain(signature.results) {
        let is_special = types::is_any_of(ty, &[&METADATA, &TOKEN, &X86_AMX]) && !is_intrinsic;
        let is_value = !types::is_any_of(ty, &[&VOID, &FUNCTION, &LABEL]);
        require!(is_value && !is_special, "function-signature", "this function cannot take or give {ty}");
    }
    if ir.flag(op, "personality") && has_body(ir, op) && ir.nearest_symbol_table(op).is_some() {
        globals::referenced(ir, op, "personality", &[&FUNC])?;
    }
    let dictionaries = |which: AttrDef| ir.attr(op, which.name).and_then(Attr::as_array).unwrap_or_default();
    let arguments = dictionaries(ARG_ATTRS);
    arguments.iter().chain(dictionaries(RES_ATTRS)).try_for_each(|&attrs| verify_parameter(attrs))?;
    let marked =
        |name| arguments.iter().enumerate().filter(move |(_, attrs)| attrs.get(name).is_some()).map(|found| found.0);
    for name in ["llvm.sret", "llvm.nest", "llvm.returned"] {
        require!(marked(name).count() <= 1, "parameter-attribute", "only one argument can be '{name}'");
    }
    let is_early = marked("llvm.sret").all(|index| index < 2 && signature.results.is_empty());
    require!(
        is_early,
        "parameter-attribute",
        "'llvm.sret' is for the first or second argument of a function with no result"
    );
    let is_last = marked("llvm.inalloca").all(|index| index + 1 == arguments.len());
    require!(is_last, "parameter-attribute", "'llvm.inalloca' is for the last argument");
    Ok(())
}

/// Of each group, a parameter can have one.
const EXCLUSIVE: [&[&str]; 3] = [
    &["llvm.signext", "llvm.zeroext"],
    &["llvm.readnone", "llvm.readonly", "llvm.writeonly"],
    &["llvm.byval", "llvm.byref", "llvm.inalloca", "llvm.preallocated", "llvm.sret", "llvm.nest"],
];

fn verify_parameter(attrs: Attr) -> Fallible {
    for group in EXCLUSIVE {
        let mut given = group.iter().filter(|name| attrs.get(name).is_some());
        if let (Some(first), Some(second)) = (given.next(), given.next()) {
            return Err(problem!("parameter-attribute", "'{first}' and '{second}' exclude each other"));
        }
    }
    let bytes = attrs.get("llvm.align").and_then(Attr::as_i64).unwrap_or(1) as u64;
    let is_alignment = bytes.is_power_of_two() && bytes <= MOST_ALIGNMENT;
    require!(is_alignment, "alignment", "'llvm.align' must be a power of 2 up to 2^32, but is {bytes}");
    let copied = ["llvm.byval", "llvm.byref", "llvm.inalloca", "llvm.preallocated"];
    copied.iter().filter_map(|name| attrs.get(name)?.as_type()).try_for_each(verify_sized)
}
