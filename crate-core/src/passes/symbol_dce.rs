//! The `symbol-dce` pass.

use rustc_hash::FxHashSet;

use crate::define::{Pass, PassOptions, PassTraits, Traits};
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

fn run(rw: &mut Rewriter, root: Op, _: &PassOptions) -> Fallible {
    require!(
        rw.has(root, Traits::SYMBOL_TABLE),
        "pass-anchor",
        "'symbol-dce' cannot run on '{}', which holds no symbols",
        rw.name(root)
    );
    let mut live = FxHashSet::default();
    mark_live(rw, root, rw.parent(root).is_none() || rw.hides_symbols(root), &mut live)?;
    let tables = rw.pre_order(root).into_iter().filter(|&op| rw.has(op, Traits::SYMBOL_TABLE));
    let dead = tables.flat_map(|table| rw.children(table)).filter(|op| rw.is_symbol(*op) && !live.contains(op));
    let groups = users_first(rw, dead.collect());
    let mut erase = |rw: &mut Rewriter| {
        for group in &groups {
            _ = rw.step(Rule::Action(&ERASE_SYMBOL), group[0], &mut |rw| {
                group.iter().for_each(|&symbol| rw.erase(symbol));
                Ok(())
            });
        }
        Ok(())
    };
    // Verifying a step means searching the whole table for uses, so many are verified together.
    if groups.len() > 100 { rw.verified_as_one(&mut erase) } else { erase(rw) }
}

/// Orders dead symbols so that each goes before those that it refers to. What cycles hold on to goes last, together.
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
    let (mut groups, mut free) = (Vec::new(), dead.into_iter().rev().filter(|op| users[op] == 0).collect::<Vec<_>>());
    while let Some(symbol) = free.pop() {
        groups.push(vec![symbol]);
        for target in targets(symbol) {
            users.entry(target).and_modify(|count| {
                *count -= 1;
                free.extend((*count == 0).then_some(target));
            });
        }
    }
    users.retain(|_, count| *count > 0);
    groups.extend((!users.is_empty()).then(|| users.into_keys().collect()));
    groups
}

/// With `is_hidden`, nothing outside can refer to the table's `nested` symbols.
fn mark_live(ir: &Ir, table: Op, is_hidden: bool, live: &mut FxHashSet<Op>) -> Fallible {
    let may_go = |op| ir.is_symbol(op) && !ir.is_public_symbol(op) && (is_hidden || ir.is_private_symbol(op));
    let mut pending: Vec<_> =
        ir.children(table).filter(|&op| !may_go(op) && (live.insert(op) || !ir.is_symbol(op))).collect();
    while let Some(op) = pending.pop() {
        let users = ir.ops_in_scope(op).ok_or_else(|| {
            problem!("unknown-symbols", "an unknown op in here could hide uses of symbols").at(ir.span(op))
        })?;
        for user in users {
            if ir.has(user, Traits::SYMBOL_TABLE) {
                mark_live(ir, user, is_hidden || ir.hides_symbols(user), live)?;
            }
            let targets = ir.references(user).into_iter().flat_map(|reference| ir.symbol_path(table, reference));
            pending.extend(targets.filter(|&target| live.insert(target)));
        }
    }
    Ok(())
}
