//! Finding definitions by name. This is how the mechanisms reach the dialects.

use std::any::Any;
use std::cmp::Reverse;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use crate::define::{
    Defect, Dialect, FragmentHost, OlderSyntax, OpDef, Pass, PassTraits, Pattern, Relaxation, Standard,
    SymbolDeclaration, Traits,
};
use crate::ir::{Attr, Draft, Ir, Op, Type, Value};
use crate::order;
use crate::problem::Fallible;
use crate::rewrite::Action;
use crate::syntax::{Format, releases};

/// What follows about an op from the list of dialects, and what is worked out on first use.
pub struct OpInfo {
    pub dialect: &'static Dialect,
    pub format: OnceLock<Format>,
    patterns: OnceLock<Vec<&'static Pattern>>,
    external_models: Vec<&'static (dyn Any + Sync)>,
}

impl OpInfo {
    fn new(dialect: &'static Dialect) -> OpInfo {
        OpInfo { dialect, format: OnceLock::new(), patterns: OnceLock::new(), external_models: Vec::new() }
    }
}

static REGISTERED: OnceLock<&[&Dialect]> = OnceLock::new();
static TRUNK_RECORD: OnceLock<&str> = OnceLock::new();

/// The dialects' crates depend on this one, so it must be told of them before it is used. Only the first call counts.
pub fn register(dialects: &'static [&'static Dialect]) {
    REGISTERED.get_or_init(|| dialects);
}

/// Takes what LLVM trunk did with the example of each defect, for [`Defect::on_trunk`].
pub fn register_trunk_record(record: &'static str) {
    TRUNK_RECORD.get_or_init(|| record);
}

pub fn trunk_record() -> &'static str {
    TRUNK_RECORD.get().copied().unwrap_or_default()
}

pub fn dialects() -> &'static [&'static Dialect] {
    REGISTERED.get().expect("the dialects are registered before the engine is used")
}

static BY_NAME: LazyLock<FxHashMap<&str, &OpDef>> = LazyLock::new(|| all_ops().map(|def| (def.name, def)).collect());

static INFO: LazyLock<FxHashMap<&OpDef, OpInfo>> = LazyLock::new(|| {
    let mut all = FxHashMap::with_capacity_and_hasher(all_ops().count(), Default::default());
    for &dialect in dialects() {
        all.extend(ops_of(dialect).map(|def| (def, OpInfo::new(dialect))));
    }
    for model in dialects().iter().flat_map(|dialect| dialect.external_models) {
        if let Some(info) = all.get_mut(model.op) {
            info.external_models.push(model.interface);
        }
    }
    all
});

/// Of the ops of other releases. It stands apart so that `opt` need not build it.
static INFO_OF_FORMS: LazyLock<FxHashMap<&OpDef, OpInfo>> =
    LazyLock::new(|| releases::all_forms().iter().map(|form| (form.def, OpInfo::new(form.dialect))).collect());

pub fn dialect(name: &str) -> Option<&'static Dialect> {
    dialects().iter().copied().find(|dialect| dialect.name == name)
}

/// Of some dialects, Crease knows only the types.
pub fn has_ops(dialect_name: &str) -> bool {
    dialect(dialect_name).is_some_and(|dialect| !dialect.ops.is_empty())
}

pub fn ops_of(dialect: &'static Dialect) -> impl Iterator<Item = &'static OpDef> {
    dialect.ops.iter().flat_map(|file| file.iter().copied())
}

pub fn all_ops() -> impl Iterator<Item = &'static OpDef> {
    dialects().iter().copied().flat_map(ops_of)
}

pub fn op(name: &str) -> Option<&'static OpDef> {
    BY_NAME.get(name).copied()
}

/// `None` for ops that Crease does not know.
pub fn info(def: &'static OpDef) -> Option<&'static OpInfo> {
    INFO.get(def).or_else(|| INFO_OF_FORMS.get(def))
}

/// Like [`Ir::def`], but it also knows an op that is kept as text because its syntax is that of another release.
pub fn definition(ir: &Ir, of: Op) -> &'static OpDef {
    let by_name = if ir.has(of, Traits::VERBATIM) { op(ir.name(of)) } else { None };
    by_name.unwrap_or(ir.def(of))
}

/// The interfaces that other dialects attach to an op.
pub fn external_models(def: &OpDef) -> &'static [&'static (dyn Any + Sync)] {
    INFO.get(def).map_or(&[], |info| &info.external_models)
}

/// An op's own patterns and the external ones, in the order in which they are tried.
pub fn patterns(def: &'static OpDef) -> &'static [&'static Pattern] {
    let Some(info) = info(def) else { return &[] };
    info.patterns.get_or_init(|| {
        let external = dialects().iter().flat_map(|dialect| dialect.external_patterns).filter(|group| (group.to)(def));
        // The sort is stable, so external patterns of rank 0 stay before the op's own.
        let groups = external.map(|group| (group.rank, group.patterns)).chain([(0, def.patterns)]);
        let mut ranked: Vec<_> = groups.flat_map(|(rank, group)| group.iter().map(move |one| (rank, one))).collect();
        order::sort_by_key(&mut ranked, |&(rank, pattern)| (Reverse(pattern.benefit), rank));
        ranked.into_iter().map(|(_, pattern)| pattern).collect()
    })
}

/// A cast that stands for a conversion which is yet to be worked out.
pub fn unrealized_cast(value: Value, ty: Type) -> Draft {
    let cast = dialects().iter().find_map(|dialect| dialect.unrealized_cast).expect("a dialect has the hook");
    cast(value, ty)
}

pub fn fragment_host() -> &'static FragmentHost {
    dialects().iter().find_map(|dialect| dialect.fragment_host).expect("a dialect has the hook")
}

/// The text of an op that declares `symbol` as `user` needs it.
pub fn declaration(ir: &Ir, user: Op, symbol: Attr) -> Option<String> {
    let SymbolDeclaration(declare) = definition(ir, user).interface()?;
    Some(declare(ir, user, symbol))
}

/// Whether the op's dialect has a translation out of MLIR.
pub fn is_translated(ir: &Ir, op: Op) -> bool {
    info(ir.def(op)).is_some_and(|info| info.dialect.translate.is_some())
}

/// The module in the language of the one dialect that has a translation. It refuses the ops of the others.
pub fn translate(ir: &Ir) -> Fallible<String> {
    let translate = dialects().iter().find_map(|dialect| dialect.translate).expect("a dialect has the hook");
    translate(ir)
}

pub fn passes() -> impl Iterator<Item = &'static Pass> {
    dialects().iter().flat_map(|dialect| dialect.passes).chain(crate::passes::PASSES).copied()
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
    dialects().iter().filter_map(|dialect| dialect.older_syntax)
}

/// Those of the op's dialect.
pub fn relaxations(def: &'static OpDef) -> &'static [Relaxation] {
    info(def).map_or(&[], |info| info.dialect.releases.relaxations)
}

/// The passes for which `opt` reads the syntax of other releases.
pub fn upgrades() -> impl Iterator<Item = &'static Pass> {
    older_syntaxes().map(|older| older.upgrade).chain(dialects().iter().filter_map(|dialect| dialect.releases.upgrade))
}

pub fn describe(ir: &Ir, op: Op, ty: Option<Type>) -> Option<String> {
    dialects().iter().find_map(|dialect| (dialect.describe)(ir, op, ty))
}

pub fn standards() -> impl Iterator<Item = &'static Standard> {
    dialects().iter().filter_map(|dialect| dialect.standard)
}

/// The standard that an op comes under.
pub fn standard(def: &'static OpDef) -> Option<&'static Standard> {
    info(def)?.dialect.standard
}

pub fn defects() -> impl Iterator<Item = &'static Defect> {
    crate::defects::GENERAL.iter().chain(dialects().iter().flat_map(|dialect| dialect.defects)).copied()
}
