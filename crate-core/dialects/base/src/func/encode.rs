//! Calls, for the prover. A callee is inlined if its body says all that the call does.

use crease_engine::prove::symbolic::{Stated, Symbolics, stated_attributes};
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

const NOT_POISON: &str = "llvm.noundef";

/// The other attributes that an argument or a result may have.
const PARAMETER_HINTS: &[&str] = &["llvm.signext", "llvm.zeroext", "llvm.inreg"];

pub(super) fn call(p: &mut Encoder, op: Op) -> Encoded {
    let ir = p.ir;
    let callee = ir.attr(op, "callee").and_then(|symbol| ir.locate_symbol(op, symbol));
    inline(p, op, callee.ok_or_else(|| Unmodelled::at(ir, op))?)
}

fn is_understood(Stated { name, value }: Stated) -> bool {
    match name {
        ARGUMENT_ATTRS | RESULT_ATTRS => {
            let mut entries = value.as_array().unwrap_or_default().iter().flat_map(|attrs| attrs.entries());
            entries.all(|(name, _)| name.is(NOT_POISON) || PARAMETER_HINTS.contains(&name.as_str()))
        }
        "linkage" | "llvm.linkage" => match *value.kind() {
            AttrKind::Enum(def, case) => def.name_of(case).is_some_and(|linkage| !REPLACEABLE.contains(&linkage)),
            _ => false,
        },
        _ => HINTS.contains(&name) || PROMISES_TO_RETURN.contains(&name),
    }
}

/// LLVM makes it undefined to pass poison for a `noundef`, but the interpreter goes on.
fn promise_no_poison(p: &mut Encoder, stated: &[Stated], list: &str, values: &Symbolics) {
    for each in stated.iter().filter(|attr| attr.name == list).filter_map(|attr| attr.value.as_array()) {
        for (_, value) in each.iter().zip(values).filter(|(attrs, _)| attrs.get(NOT_POISON).is_some()) {
            value.iter().for_each(|lane| p.break_promise_if(lane.poison));
        }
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
    promise_no_poison(p, &stated, ARGUMENT_ATTRS, &arguments);
    let before = p.state;
    let results = p.call(callee, &arguments)?;
    let has_effect = p.state.memory != before.memory || p.state.aborts != before.aborts;
    if has_effect && stated.iter().any(|attr| PROMISES_TO_RETURN.contains(&attr.name)) {
        return Err(Unmodelled::at(ir, call));
    }
    promise_no_poison(p, &stated, RESULT_ATTRS, &results);
    Ok(results)
}
