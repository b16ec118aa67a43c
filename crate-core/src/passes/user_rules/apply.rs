//! The rewriting half of a rule.

use super::item::{Bindings, Item, Miss, rest};
use super::program::{Form, OpForm, Var};
use crate::define::{Match, UNREGISTERED, Why};
use crate::ir::{Draft, Types, Values};
use crate::registry;
use crate::rewrite::{Halt, Rewriter};

pub fn rewrite(rw: &mut Rewriter, mut bindings: Bindings) -> Result<(), Miss> {
    let program = bindings.program;
    for var in program.rewrite_start..program.nodes.len() {
        let outcome = match &program.nodes[var].form {
            Form::Op(form) => create(rw, &mut bindings, var, form),
            Form::Replace(op, with) => replace(rw, &bindings, *op, with),
            Form::Erase(op) => replace(rw, &bindings, *op, &[]),
            form => {
                let item = bindings.evaluate(rw, var);
                if item.is_err() && matches!(form, Form::Results(..)) {
                    die(rw, "it takes a result that the op does not have, or a group of several as one");
                }
                item.map(|item| bindings.items[var] = item)?;
                Ok(())
            }
        };
        outcome.map_err(|why| Miss { at: var, why, found: None })?;
    }
    Ok(())
}

/// MLIR would go on with a null or freed pointer.
fn die(rw: &mut Rewriter, how: Why) -> Why {
    rw.end_with(Halt::Undefined(how.into()));
    how
}

fn live_values(rw: &mut Rewriter, bindings: &Bindings, vars: &[Var]) -> Match<Values> {
    let values = bindings.values(rw, vars)?;
    let are_live = values.iter().all(|&value| rw.defining_op(value).is_none_or(|op| rw.is_live(op)));
    if are_live { Ok(values) } else { Err(die(rw, "it uses a result of an op that it has erased")) }
}

fn create(rw: &mut Rewriter, bindings: &mut Bindings, var: Var, form: &OpForm) -> Match {
    let name = form.name.ok_or("the new op has no name")?;
    let mut draft = Draft { name, ..registry::op(&name).unwrap_or(&UNREGISTERED).draft() };
    draft.operands = live_values(rw, bindings, &form.operands)?;
    for &(name, value) in &form.attrs {
        draft.set_attr(name.as_str(), bindings.get(value)?.attr(rw)?);
    }
    let is_given = !form.types.is_empty() && form.types.iter().all(|&ty| bindings.items[ty].is_some());
    draft.results = if is_given { bindings.types(rw, &form.types)? } else { implied_types(rw, bindings, var, &draft) };
    let op = rw.create(draft);
    // An op without the results that it needs is for the verifier to report.
    rw.allow_incomplete_op();
    let types = rw.result_types(op);
    for (index, &ty) in form.types.iter().enumerate() {
        let share = &types[rest(index, types.len())];
        let length = if bindings.program.kind(ty).is_range() { share.len() } else { share.len().min(1) };
        bindings.items[ty].get_or_insert(Item::Types(share[..length].into()));
    }
    bindings.items[var] = Some(Item::Op(op));
    Ok(())
}

/// What the op infers, or else the types of the op that it is going to replace.
fn implied_types(rw: &mut Rewriter, bindings: &Bindings, var: Var, draft: &Draft) -> Types {
    let inferred = rw.tentatively(|rw| {
        let op = rw.create(draft.clone());
        rw.result_types(op)
    });
    let replaced = bindings.program.nodes.iter().find_map(|node| match &node.form {
        Form::Replace(old, with) if *with == [var] => bindings.op(*old).ok(),
        _ => None,
    });
    replaced.filter(|_| inferred.is_empty()).map_or(inferred, |old| rw.result_types(old))
}

fn replace(rw: &mut Rewriter, bindings: &Bindings, op: Var, with: &[Var]) -> Match {
    let (op, values) = (bindings.op(op)?, live_values(rw, bindings, with)?);
    if !rw.is_live(op) {
        return Err(die(rw, "it erases an op twice"));
    }
    for (old, new) in rw.results(op).into_iter().zip(values) {
        rw.pass_on_identity(op, old, new);
        rw.replace_uses(old, new);
    }
    if !rw.has_unused_results_only(op) {
        return Err(die(rw, "it erases an op whose result is still used"));
    }
    rw.erase(op);
    Ok(())
}
