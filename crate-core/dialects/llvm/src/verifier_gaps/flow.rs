//! Gaps in calls, branches and exceptions.

use crease_base::prelude::*;
use rustc_hash::FxHashSet;

use super::{VerifierGap, is_entry_point};
use crate::calls::{self, INVOKE, TAIL_CALL};
use crate::casts::BITCAST;
use crate::control::{self, RESUME};
use crate::function::{self, FUNC, RETURN};
use crate::slots::{CCONV, case_name};
use crate::types;

pub static INVOKE_SIGNATURE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-invoke-signature",
        "the verifier of llvm.invoke",
        "Unlike a call, an invoke is not held to its callee, which need not exist. The guard checks both alike.",
        "llvm.func @personality(...) -> i32
llvm.func @risky(i64)
llvm.func @f(%n: i32) attributes {personality = @personality} {
  llvm.invoke @risky(%n) to ^done unwind ^caught : (i32) -> ()
^done:
  llvm.return
^caught:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}",
    ),
    |ir, op| if ir.nearest_symbol_table(op).is_some() { calls::verify_callee(ir, op) } else { Ok(()) },
);

pub static IMPOSSIBLE_CALL: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-impossible-call",
        "the verifiers of llvm.call and llvm.invoke",
        "A call may have the convention of a kernel, or pass a token through a pointer, though only intrinsics take \
         tokens. The guard refuses the op.",
        "llvm.func @f(%callee: !llvm.ptr) {
  llvm.call spir_kernelcc %callee() : !llvm.ptr, () -> ()
  llvm.return
}",
    ),
    |ir, op| {
        let convention = case_name(ir, op, CCONV.name);
        let is_callable = !is_entry_point(convention) || convention == "ptx_kernelcc";
        require!(is_callable, "callee-type", "a '{convention}' function is started from outside, and cannot be called");
        let (pointer, arguments) = calls::pointer_and_arguments(ir, op);
        let mut all = ir.types(&arguments).into_iter().chain(ir.result_types(op));
        match all.find(|&ty| pointer.is_some() && types::is_any_of(ty, &[&types::TOKEN, &types::METADATA])) {
            Some(ty) => Err(problem!("callee-type", "only an intrinsic can take or give {ty}")),
            None => Ok(()),
        }
    },
);

pub static MUST_TAIL: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-musttail",
        "the verifier of llvm.call",
        "A 'musttail' call must match its caller's type and convention, and be followed by the return of its result. \
         MLIR checks none of that. The guard refuses the op.",
        "llvm.func @next(i32) -> i32
llvm.func @f(%n: i32) -> i32 {
  %ignored = llvm.call musttail @next(%n) : (i32) -> i32
  llvm.return %n : i32
}",
    ),
    verify_must_tail,
);

fn verify_must_tail(ir: &Ir, op: Op) -> Fallible {
    let caller = ir.parent_of_kind(op, &FUNC).filter(|_| case_name(ir, op, TAIL_CALL.name) == "musttail");
    let Some(caller) = caller else { return Ok(()) };
    let convention = case_name(ir, op, CCONV.name);
    require!(
        convention == case_name(ir, caller, CCONV.name),
        "musttail",
        "a 'musttail' call needs its caller's convention"
    );
    let own = function::signature(ir, caller);
    let given = ir.types(&calls::pointer_and_arguments(ir, op).1);
    let is_variadic = ir.flag(op, calls::VARIADIC_TYPE.name);
    let arguments_match = if is_variadic { given.starts_with(own.inputs) } else { *given == *own.inputs };
    let may_differ = matches!(convention, "tailcc" | "swifttailcc");
    let matches =
        (arguments_match || may_differ) && is_variadic == own.is_variadic && *ir.result_types(op) == *own.results;
    require!(matches, "musttail", "a 'musttail' call needs the type of its caller");
    let mut returned = ir.results(op);
    let mut next = ir.next_op(op);
    if let Some(cast) = next.filter(|&cast| ir.is(cast, &BITCAST) && ir.operands(cast) == returned) {
        (returned, next) = (ir.results(cast), ir.next_op(cast));
    }
    let returns = next.is_some_and(|next| ir.is(next, &RETURN) && ir.operands(next) == returned);
    require!(returns, "musttail", "a 'musttail' call must be followed at once by the return of its result");
    Ok(())
}

pub static REPEATED_CASE: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-repeated-case",
        "the verifier of llvm.switch",
        "Two cases may have the same value. The guard refuses the op.",
        "llvm.func @f(%n: i8) {
  llvm.switch %n : i8, ^done [-1: ^done, 255: ^done]
^done:
  llvm.return
}",
    ),
    |ir, op| {
        let Some(values) = ir.attr(op, "case_values").and_then(Attr::as_dense) else { return Ok(()) };
        let mut seen = FxHashSet::default();
        let mut cases = 0..ir.successor_count(op) as u64 - 1;
        match cases.find(|&index| !seen.insert(values.element_bytes(index))).and_then(|index| values.element(index)) {
            Some(value) => Err(problem!("switch-cases", "the switch has two cases for {value}")),
            None => Ok(()),
        }
    },
);

pub static EXCEPTION_FLOW: VerifierGap = VerifierGap::new(
    Defect::new(
        "llvm-exception-flow",
        "the verifiers of llvm.landingpad and llvm.resume",
        "A landing pad must start a block that only unwinding leads to, and a resume needs a personality. MLIR checks \
         neither. The guard refuses the op.",
        "llvm.func @personality(...) -> i32
llvm.func @f() attributes {personality = @personality} {
  llvm.br ^caught
^caught:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}",
    ),
    |ir, op| {
        let Some(block) = ir.block(op).filter(|_| !ir.is(op, &RESUME)) else {
            return control::verify_personality(ir, op);
        };
        if let Some((branch, _)) =
            ir.incoming(block).find(|&(branch, successor)| !ir.is(branch, &INVOKE) || successor != 1)
        {
            let problem = problem!("unwind-destination", "only unwinding may lead to a landing pad");
            return Err(problem.note(ir.span(branch), "this leads to it"));
        }
        // Constants become no instructions.
        let first = ir.ops(block).find(|&earlier| ir.def(earlier).constant.is_none());
        require!(first == Some(op), "unwind-destination", "a landing pad must come first in its block");
        Ok(())
    },
);
