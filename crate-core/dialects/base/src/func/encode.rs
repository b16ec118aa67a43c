//! Calls, for the prover. A callee is inlined if its body says all that the call does.

use crease_engine::prove::symbolic::{Stated, stated_attributes};
use crease_engine::prove::{Encoded, Encoder, Unmodelled};

use crate::prelude::*;

/// The attributes of a call or a function that neither promise anything nor change what it does.
#[rustfmt::skip]
const HINTS: &[&str] = &[
    "callee", "no_inline", "always_inline", "inline_hint", "optimize_none", "llvm.emit_c_interface", "op_bundle_sizes",
    "dso_local", "unnamed_addr", "visibility_", "alignment", "section", "comdat", "frame_pointer", "uwtable_kind",
    "target_cpu", "tune_cpu", "target_features", "function_entry_count", "convergent", "CConv",
];

/// Only a callee that may have an effect can break these.
const PROMISES_TO_RETURN: &[&str] = &["no_unwind", "will_return"];

/// The linker may put another body in the place of one that has these.
const REPLACEABLE: &[&str] = &["weak", "linkonce", "extern_weak", "common"];

/// The attributes of an argument or a result that are hints, or that the prover holds the call to.
const PARAMETER_ATTRS: &[&str] = &["llvm.noundef", "llvm.signext", "llvm.zeroext", "llvm.inreg"];

pub(super) fn call(p: &mut Encoder, op: Op) -> Encoded {
    let ir = p.ir;
    let callee = ir.attr(op, "callee").and_then(|symbol| ir.locate_symbol(op, symbol));
    inline(p, op, callee.ok_or_else(|| Unmodelled::at(ir, op))?)
}

fn is_understood(Stated { name, value }: Stated) -> bool {
    match name {
        ARGUMENT_ATTRS | RESULT_ATTRS => {
            let mut entries = value.as_array().unwrap_or_default().iter().flat_map(|attrs| attrs.entries());
            entries.all(|(name, _)| PARAMETER_ATTRS.contains(&name.as_str()))
        }
        "linkage" | "llvm.linkage" => match *value.kind() {
            AttrKind::Enum(def, case) => def.name_of(case).is_some_and(|linkage| !REPLACEABLE.contains(&linkage)),
            _ => false,
        },
        _ => HINTS.contains(&name) || PROMISES_TO_RETURN.contains(&name),
    }
}

/// For a call whose operands are just the arguments.
pub fn inline(p: &mut Encoder, call: Op, callee: Op) -> Encoded {
    let ir = p.ir;
    let stated = [call, callee].map(|op| stated_attributes(ir, op));
    let [expected, actual] = stated.each_ref().map(|attrs| attrs.iter().find(|attr| attr.name == "CConv").copied());
    let stated = stated.concat();
    let signature = Function::of(ir, callee).and_then(|function| function.signature(ir));
    let fits = signature.is_some_and(|it| {
        !it.is_variadic && *it.inputs == *ir.operand_types(call) && *it.results == *ir.result_types(call)
    });
    if !fits || expected != actual || ir.is_unchecked(callee) || !stated.iter().copied().all(is_understood) {
        return Err(Unmodelled::at(ir, call));
    }
    let arguments = p.all(&ir.operands(call))?;
    p.hold_to_promises(call, ARGUMENT_ATTRS, &arguments);
    let before = p.state;
    let results = p.call(callee, &arguments)?;
    let has_effect = p.state.memory != before.memory || p.state.aborts != before.aborts;
    if has_effect && stated.iter().any(|attr| PROMISES_TO_RETURN.contains(&attr.name)) {
        return Err(Unmodelled::at(ir, call));
    }
    p.hold_to_promises(call, RESULT_ATTRS, &results);
    Ok(results)
}
