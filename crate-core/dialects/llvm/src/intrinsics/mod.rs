//! The `llvm.intr.…` ops. Each file lists them with what each does in a run, and names those that others refer to.

pub mod math;
pub mod memory;
pub mod predicated;
pub mod runtime;
pub mod vector;

use crease_base::prelude::*;

use super::run::intrinsic::INTRINSIC;
use super::slots::RESULT;
use super::verifier_gaps;

/// Has no result, and may have any effect.
static ACTION: OpDef = OpDef::FAMILY.extra_checks(&[verifier_gaps::INTRINSIC_SIGNATURE.check()]).semantics(&INTRINSIC);
/// Has a result, and may have any effect.
static QUERY: OpDef = ACTION.results(RESULT);
static PURE: OpDef = QUERY.pure();

pub const AS_CALL: &str = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
const WITH_SIGNATURE: &str = "operands attr-dict `:` functional-type(operands, results)";

const fn int(name: &'static str) -> AttrDef {
    attr(name, &I32_ATTR)
}

static IS_VOLATILE: AttrDef = attr("isVolatile", &BOOL_ATTR);
