//! The `symbol-dce` pass.

use rustc_hash::FxHashSet;

use crate::define::{Defect, NamedByTable, Pass, PassOptions, PassTraits, Traits};
use crate::ir::{Ir, Op};
use crate::problem::{Fallible, problem, require};
use crate::rewrite::{Action, Rewriter, Rule};

pub static SYMBOL_DCE: Pass = Pass {
    name: "symbol-dce",
    title: "SymbolDCE",
    summary: "Erases the symbols that cannot be seen from outside and that nothing live refers to.",
    traits: PassTraits::empty(),
    anchor: None,
    options: &[],
    run,
};

pub static ERASE_SYMBOL: Action =
    Action { name: "erase-symbol", summary: "Erases a symbol that nothing live refers to." };

/// Verifying a step means searching the whole table for uses, so more steps than this are verified together.
const MOST_VERIFIED_APART: usize = 100;

fn run(rw: &mut Rewriter, root: Op, _: &PassOptions) -> Fallible {
    require!(
        rw.has(root, Traits::SYMBOL_TABLE),
        "pass-anchor",
        "'symbol-dce' cannot run on '{}', which holds no symbols",
        rw.name(root)
    );
    let mut live = FxHashSet::default();
    let is_hidden = rw.parent(root).is_none() || rw.hides_symbols(root);
    mark_live(rw, root, if is_hidden { Exposed::Public } else { Exposed::PublicAndNested }, &mut live)?;
    let tables = rw.pre_order(root).into_iter().filter(|&op| rw.has(op, Traits::SYMBOL_TABLE));
    let dead = tables.flat_map(|table| rw.children(table)).filter(|op| rw.is_symbol(*op) && !live.contains(op));
    let groups = users_first(rw, dead.collect());
    let mut erase = |rw: &mut Rewriter| {
        for group in &groups {
            _ = rw.step(Rule::Action(&ERASE_SYMBOL), group[0], &mut |rw| {
                for &symbol in group {
                    if let Some(defect) = overlooked_use(rw, symbol) {
                        rw.add_fired_defects(vec![defect]);
                        rw.may_break(defect);
                    }
                    rw.erase(symbol);
                }
                Ok(())
            });
        }
        Ok(())
    };
    if groups.len() > MOST_VERIFIED_APART { rw.verified_as_one(&mut erase) } else { erase(rw) }
}

/// Orders dead symbols so that each goes before those that it refers to, which keeps the IR valid after every step.
/// What cycles hold on to goes last, in one group.
fn users_first(ir: &Ir, mut dead: Vec<Op>) -> Vec<Vec<Op>> {
    let all: FxHashSet<_> = dead.iter().copied().collect();
    dead.retain(|&symbol| !ir.ancestors(symbol).skip(1).any(|outer| all.contains(&outer)));
    let targets = |symbol: Op| -> Vec<Op> {
        let references =
            ir.pre_order(symbol).into_iter().flat_map(|user| ir.references(user).into_iter().map(move |to| (user, to)));
        let path = |(user, reference)| ir.nearest_symbol_table(user).map(|table| ir.symbol_path(table, reference));
        references.filter_map(path).flatten().filter(|&target| target != symbol).collect()
    };
    let mut users: indexmap::IndexMap<Op, usize, rustc_hash::FxBuildHasher> = dead.iter().map(|&op| (op, 0)).collect();
    for target in dead.iter().flat_map(|&symbol| targets(symbol)) {
        users.entry(target).and_modify(|count| *count += 1);
    }
    let mut groups = Vec::new();
    let mut free: Vec<_> = dead.into_iter().rev().filter(|op| users[op] == 0).collect();
    while let Some(symbol) = free.pop() {
        groups.push(vec![symbol]);
        for target in targets(symbol) {
            users.entry(target).and_modify(|count| {
                *count -= 1;
                if *count == 0 {
                    free.push(target);
                }
            });
        }
    }
    users.retain(|_, count| *count > 0);
    if !users.is_empty() {
        groups.push(users.into_keys().collect());
    }
    groups
}

/// Which of a table's symbols something outside the pass's op could refer to.
#[derive(Clone, Copy, PartialEq)]
enum Exposed {
    Public,
    PublicAndNested,
}

/// The defect by which MLIR erases a symbol although its own table names it.
fn overlooked_use(ir: &Ir, symbol: Op) -> Option<&'static Defect> {
    let NamedByTable { defect } = ir.def(symbol).interface()?;
    let table = ir.parent(symbol)?;
    let is_named = ir.references(table).into_iter().any(|reference| ir.symbol_path(table, reference).contains(&symbol));
    is_named.then_some(defect)
}

fn mark_live(rw: &Rewriter, table: Op, exposed: Exposed, live: &mut FxHashSet<Op>) -> Fallible {
    let ir: &Ir = rw;
    let mut pending = Vec::new();
    for op in ir.children(table) {
        let is_symbol = ir.is_symbol(op);
        let may_go = is_symbol && !ir.is_public_symbol(op) && (exposed == Exposed::Public || ir.is_private_symbol(op));
        let is_guarded = || overlooked_use(ir, op).is_some_and(|defect| rw.guards(defect));
        if (!may_go || is_guarded()) && (live.insert(op) || !is_symbol) {
            pending.push(op);
        }
    }
    while let Some(op) = pending.pop() {
        // An unknown op with a region might be a symbol table, so MLIR's pass fails at `"a.b"() ({…})` too.
        let users = ir.ops_in_scope(op).ok_or_else(|| {
            problem!("unknown-symbols", "an unknown op in here could hide uses of symbols").at(ir.span(op))
        })?;
        for user in users {
            if ir.has(user, Traits::SYMBOL_TABLE) {
                let exposed = if ir.hides_symbols(user) { Exposed::Public } else { exposed };
                mark_live(rw, user, exposed, live)?;
            }
            let targets = ir.references(user).into_iter().flat_map(|reference| ir.symbol_path(table, reference));
            pending.extend(targets.filter(|&target| live.insert(target)));
        }
    }
    Ok(())
}
