//! Gaps in the declarations of functions and globals.

use crease_base::prelude::*;
use rustc_hash::FxHashSet;

use super::{VerifierGap, verify_sized};
use crate::data_layout::has_layout;
use crate::function::{FUNC, has_body};
use crate::globals::{self, ALIAS, IFUNC};
use crate::linking::{COMDAT_REFERENCE, LINKAGE, VISIBILITY};
use crate::slots::{case_name, type_attr};
use crate::types;

pub static SYMBOL_LINKAGE: VerifierGap = VerifierGap::new(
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
        let linkage = case_name(ir, op, LINKAGE.name);
        let is_function = ir.is(op, &FUNC);
        let is_defined = has_content(ir, op);
        let conflict = match linkage {
            "extern_weak" if is_defined => "a definition",
            "appending" if is_function => "a function",
            "common" if ir.probe(op).flag("constant") => "a constant",
            "common" if !is_defined => "a global without a zero as its value",
            "private" | "internal" if ir.case(op, VISIBILITY.name) != 0 => "a hidden or protected symbol",
            _ if ir.probe(op).flag(COMDAT_REFERENCE.name) && is_declaration(ir, op) => "a declaration in a comdat",
            "common" if ir.probe(op).flag(COMDAT_REFERENCE.name) => "a global in a comdat",
            _ => return Ok(()),
        };
        Err(problem!("linkage", "{conflict} cannot have '{linkage}' linkage"))
    },
);

pub static GLOBAL_TYPE: VerifierGap = VerifierGap::new(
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
        if is_declaration(ir, op) { Ok(()) } else { verify_sized(ty) }
    },
);

pub static ALIAS_TARGET: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-alias-target",
        "the verifier of llvm.mlir.alias",
        "An alias may stand for null, for a mere declaration, or for itself. The guard refuses the op.",
        "llvm.func @elsewhere()
llvm.mlir.alias @here : !llvm.func<void ()> {
  %at = llvm.mlir.addressof @elsewhere : !llvm.ptr
  llvm.return %at : !llvm.ptr
}",
    ),
    |ir, op| {
        let mut target = op;
        let mut seen = FxHashSet::default();
        while ir.is(target, &ALIAS) {
            require!(seen.insert(target), "alias-target", "this alias leads into a cycle of aliases");
            let Some(value) = globals::aliased(ir, target).and_then(|made| ir.constant(ir.result(made))) else {
                return Ok(());
            };
            require!(value.as_symbol().is_some(), "alias-target", "an alias must stand for an address within a symbol");
            let Some(next) = ir.resolve_symbol(target, value) else { return Ok(()) };
            target = next;
        }
        let may_declare = case_name(ir, op, LINKAGE.name) == "available_externally" || ir.is(target, &IFUNC);
        require!(may_declare || !is_declaration(ir, target), "alias-target", "an alias must stand for a definition");
        Ok(())
    },
);

pub static FUNCTION_ADDRESS: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-function-address",
        "the verifier of llvm.mlir.addressof",
        "The address of a function may claim any address space. Translation ignores the claim, and fails where the \
         address is used. The guard refuses the op.",
        "llvm.func @f() -> !llvm.ptr<1> {
  %at = llvm.mlir.addressof @f : !llvm.ptr<1>
  llvm.return %at : !llvm.ptr<1>
}",
    ),
    |ir, op| {
        let is_function = globals::referenced(ir, op, "global_name", &[&FUNC]).is_ok();
        let ty = ir.result_type(op);
        let fits = !is_function || types::address_space(ty) == Some(0) || has_layout(ir, op);
        require!(fits, "address-space", "without a data layout, a function's address has type !llvm.ptr, not {ty}");
        Ok(())
    },
);

fn has_content(ir: &Ir, symbol: Op) -> bool {
    has_body(ir, symbol) || (!ir.is(symbol, &FUNC) && ir.probe(symbol).flag("value"))
}

/// Whether the linker looks for the symbol elsewhere. A global of any other linkage starts out undefined.
fn is_declaration(ir: &Ir, symbol: Op) -> bool {
    match case_name(ir, symbol, LINKAGE.name) {
        "external" | "extern_weak" => !has_content(ir, symbol),
        linkage => linkage == "available_externally",
    }
}
