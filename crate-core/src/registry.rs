//! Finding definitions by name. This is how the mechanisms reach the dialects.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use crate::define::{Defect, Dialect, OlderSyntax, OpDef, Pass, PassTraits, Pattern, Standard};
use crate::dialects::DIALECTS;
pub use crate::dialects::builtin::UNREALIZED_CAST;
pub use crate::dialects::declarations::declaration;
pub use crate::dialects::densified;
pub use crate::dialects::func::{function_around, function_type, update_signature};
pub use crate::dialects::llvm::{is_translated, translate};
pub use crate::dialects::memref::Strided;
pub use crate::dialects::tosa::held_as;
pub use crate::dialects::ub::is_poison;
use crate::ir::{Ir, Op, Type};
use crate::order;
use crate::rewrite::Action;
use crate::syntax::Format;

/// The op that holds a whole file.
pub static ROOT: &OpDef = &crate::dialects::builtin::MODULE;

/// The op that a fragment is put in.
pub static FUNCTION: &OpDef = &crate::dialects::func::FUNC;

/// What is worked out about an op on first use.
pub struct OpInfo {
    pub dialect: &'static Dialect,
    pub format: OnceLock<Format>,
    patterns: OnceLock<Vec<&'static Pattern>>,
}

static BY_NAME: LazyLock<FxHashMap<&str, &OpDef>> = LazyLock::new(|| all_ops().map(|def| (def.name, def)).collect());

static INFO: LazyLock<FxHashMap<&OpDef, OpInfo>> = LazyLock::new(|| {
    let info = |dialect| OpInfo { dialect, format: OnceLock::new(), patterns: OnceLock::new() };
    DIALECTS.iter().flat_map(|&dialect| ops_of(dialect).map(move |def| (def, info(dialect)))).collect()
});

pub fn dialect(name: &str) -> Option<&'static Dialect> {
    DIALECTS.iter().copied().find(|dialect| dialect.name == name)
}

/// Of some dialects, Crease knows only the types.
pub fn has_ops(dialect_name: &str) -> bool {
    dialect(dialect_name).is_some_and(|dialect| !dialect.ops.is_empty())
}

pub fn ops_of(dialect: &'static Dialect) -> impl Iterator<Item = &'static OpDef> {
    dialect.ops.iter().flat_map(|file| file.iter().copied())
}

pub fn all_ops() -> impl Iterator<Item = &'static OpDef> {
    DIALECTS.iter().copied().flat_map(ops_of)
}

pub fn op(name: &str) -> Option<&'static OpDef> {
    BY_NAME.get(name).copied()
}

/// `None` for ops that Crease does not know.
pub fn info(def: &'static OpDef) -> Option<&'static OpInfo> {
    INFO.get(def)
}

/// An op's own patterns and those lent to it, in the order in which they are tried.
pub fn patterns(def: &'static OpDef) -> &'static [&'static Pattern] {
    let Some(info) = info(def) else { return &[] };
    info.patterns.get_or_init(|| {
        let lent = DIALECTS.iter().flat_map(|dialect| dialect.lends).filter(|lent| (lent.to)(def));
        let groups = lent.map(|lent| (lent.rank, lent.patterns)).chain([(0, def.patterns)]);
        let mut ranked: Vec<_> = groups.flat_map(|(rank, group)| group.iter().map(move |one| (rank, one))).collect();
        order::sort_by_key(&mut ranked, |&(rank, pattern)| (std::cmp::Reverse(pattern.benefit), rank));
        ranked.into_iter().map(|(_, pattern)| pattern).collect()
    })
}

pub fn passes() -> impl Iterator<Item = &'static Pass> {
    DIALECTS.iter().flat_map(|dialect| dialect.passes).chain(crate::passes::PASSES).copied()
}

/// Of a pass that Crease lacks, nothing is known.
pub fn pass_has(name: &str, traits: PassTraits) -> bool {
    passes().any(|pass| pass.name == name && pass.traits.contains(traits))
}

/// What the passes that belong to no dialect do besides folds and patterns.
pub fn actions() -> &'static [&'static Action] {
    crate::passes::ACTIONS
}

pub fn older_syntaxes() -> impl Iterator<Item = &'static OlderSyntax> {
    DIALECTS.iter().filter_map(|dialect| dialect.older_syntax)
}

pub fn describe(ir: &Ir, op: Op, ty: Option<Type>) -> Option<String> {
    DIALECTS.iter().find_map(|dialect| (dialect.describe)(ir, op, ty))
}

pub fn standards() -> impl Iterator<Item = &'static Standard> {
    DIALECTS.iter().filter_map(|dialect| dialect.standard)
}

/// The standard that an op comes under.
pub fn standard(def: &'static OpDef) -> Option<&'static Standard> {
    info(def)?.dialect.standard
}

pub fn defects() -> impl Iterator<Item = &'static Defect> {
    crate::defects::GENERAL.iter().chain(DIALECTS.iter().flat_map(|dialect| dialect.defects)).copied()
}
