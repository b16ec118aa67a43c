//! How MLIR 19 to 21 and trunk write the dialect.

pub mod attrs;
pub mod globals;
mod older;
mod trunk;
pub mod types;

use crease_base::prelude::*;
use crease_engine::syntax::releases::{FormDef, forms_of};

use crate::joined;
use crate::slots::FASTMATH;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::PropertyList,
    keywords: &[
        Keyword { attr: FASTMATH.name, keyword: "fastmath", style: ClauseStyle::Calls },
        Keyword { attr: "branch_weights", keyword: "weights", style: ClauseStyle::Calls },
        Keyword { attr: "address_space", keyword: "addr_space", style: ClauseStyle::Assignments },
        Keyword { attr: "loop_annotation", keyword: "loop_annotation", style: ClauseStyle::Assignments },
    ],
    forms: &FORMS,
    newer_ops: NEWER_OPS,
    newer_words: NEWER_WORDS,
    hints: HINTS,
    relaxations: crate::relaxations::ALL,
    ..ReleaseSyntax::SAME
};

/// Whether an attribute of the op is inherent, in MLIR 22 or in the release that wrote the text.
pub fn is_inherent(ir: &Ir, op: Op, name: &str) -> bool {
    let def = ir.def(op);
    let declares = |form: &&FormDef| form.data.releases.intersects(ir.origin.releases()) && form.def.is_inherent(name);
    def.is_inherent(name) || forms_of(def).iter().any(declares)
}

static FORMS: [Form; trunk::FORMS.len() + older::FORMS.len()] = joined(&[trunk::FORMS, older::FORMS]);

#[rustfmt::skip]
const NEWER_OPS: &[&str] = &[
    "llvm.ptrtoaddr", "llvm.named_metadata", "llvm.mlir.metadata_as_value",
    "llvm.intr.arithmetic.fence", "llvm.intr.fake.use",
    "llvm.intr.clmul", "llvm.intr.pdep", "llvm.intr.pext", "llvm.intr.smulh", "llvm.intr.umulh",
    "llvm.intr.maximumnum", "llvm.intr.minimumnum", "llvm.intr.modf",
    "llvm.intr.vector.reduce.fmaximumnum", "llvm.intr.vector.reduce.fminimumnum", "llvm.intr.vector.repeat",
    "llvm.intr.vp.reduce.fmaximum", "llvm.intr.vp.reduce.fminimum",
    "llvm.intr.coro.alloc", "llvm.intr.coro.await.suspend.*", "llvm.intr.coro.dead", "llvm.intr.coro.destroy",
    "llvm.intr.coro.done", "llvm.intr.coro.frame", "llvm.intr.coro.is_in_ramp", "llvm.intr.coro.noop",
    // Of the constrained intrinsics, MLIR 22 has only fpext, fptrunc, sitofp and uitofp.
    "llvm.intr.experimental.constrained.a*", "llvm.intr.experimental.constrained.c*",
    "llvm.intr.experimental.constrained.exp*", "llvm.intr.experimental.constrained.fadd",
    "llvm.intr.experimental.constrained.fcmp*", "llvm.intr.experimental.constrained.fdiv",
    "llvm.intr.experimental.constrained.floor", "llvm.intr.experimental.constrained.fm*",
    "llvm.intr.experimental.constrained.fpto*", "llvm.intr.experimental.constrained.frem",
    "llvm.intr.experimental.constrained.fsub", "llvm.intr.experimental.constrained.l*",
    "llvm.intr.experimental.constrained.m*", "llvm.intr.experimental.constrained.nearbyint",
    "llvm.intr.experimental.constrained.pow*", "llvm.intr.experimental.constrained.r*",
    "llvm.intr.experimental.constrained.sin*", "llvm.intr.experimental.constrained.sqrt",
    "llvm.intr.experimental.constrained.t*",
];

#[rustfmt::skip]
const NEWER_WORDS: &[&str] = &[
    // A type.
    "byte",
    // Attributes.
    "denormal_fpenv", "func_metadata", "memprof_context_size", "memprof_mib",
    "md_addrspacecast", "md_const", "md_global_value", "md_node", "md_null", "md_string",
    // Operations of `llvm.atomicrmw`.
    "fmaximumnum", "fminimumnum",
];

/// These steer code generation, or are promises of a kind that Crease passes over on MLIR 22's own ops too. The others
/// bear on values or on what a pass may do: `range`, `inrange`, `ignore_denormal_mode`, `denormal_fpenv`,
/// `absolute_symbol`, and `convergent` on inline assembly.
#[rustfmt::skip]
const HINTS: &[&str] = &[
    // Of functions and calls.
    "allocsize", "builtin", "cold", "default_func_attrs", "disable_tail_calls", "function_metadata", "hot", "minsize",
    "modular_format", "no_caller_saved_registers", "nobuiltin", "nobuiltins", "nocallback", "noduplicate", "noreturn",
    "optsize", "returns_twice", "sample_profile_suffix_elision_policy", "save_reg_params", "trap_func_name",
    "uniform_work_group_size", "use_sample_profile", "zero_call_used_regs",
    "approx_func_fp_math", "unsafe_fp_math", "branch_weights",
    // Of symbols.
    "associated", "dbg_expr", "sym_visibility", "tls_mode",
    // Of accesses to memory, and lifetimes.
    "access_groups", "alias_scopes", "noalias_scopes", "nontemporal", "noundef", "tbaa", "size",
    // A run heeds these flags on any op that has them.
    "fastmathFlags",
];
