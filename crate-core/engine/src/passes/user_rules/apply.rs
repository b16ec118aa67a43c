//! The rewriting half of a rule.

use super::included;
use super::item::{Bindings, Item, unsized_group};
use super::miss::{Miss, Reason};
use super::program::{Form, OpForm, Var};
use crate::define::{UNREGISTERED, Why};
use crate::infer::Infer;
use crate::ir::{Draft, Ir, Op, Types, Values};
use crate::registry;
use crate::rewrite::{Halt, Rewriter};

pub fn rewrite<'a>(rw: &mut Rewriter, mut bindings: Bindings<'a>) -> Result<Bindings<'a>, Miss> {
    let program = bindings.program;
    for var in program.rewrite_start..program.nodes.len() {
        let outcome = match &program.nodes[var].form {
            Form::Op(form) => create(rw, &mut bindings, var, form),
            Form::Replace(op, with) => replace(rw, &bindings, *op, with),
            Form::Erase(op) => replace(rw, &bindings, *op, &[]),
            form => {
                let item = bindings.evaluate(rw, var);
                if matches!((form, &item), (Form::Results(..), Err(Miss { reason: Reason::Other(_), .. }))) {
                    undefined_behaviour(
                        rw,
                        "it takes a result that the op does not have, or a group of several as one (in PDL a result by name, \
                         or by number with its op's .td included, is all results from there on)",
                    );
                }
                bindings.items[var] = item?;
                Ok(())
            }
        };
        outcome.map_err(|reason| Miss { at: var, reason, found: None })?;
    }
    Ok(bindings)
}

/// Ends the run where MLIR would go on with a null or freed pointer.
fn undefined_behaviour(rw: &mut Rewriter, how: Why) -> Reason {
    rw.end_with(Halt::Undefined(how.into()));
    Reason::Other(how)
}

fn live_values(rw: &mut Rewriter, bindings: &Bindings, vars: &[Var]) -> Result<Values, Reason> {
    let values = bindings.values(rw, vars)?;
    let are_live = values.iter().all(|&value| rw.defining_op(value).is_none_or(|op| rw.is_live(op)));
    if are_live { Ok(values) } else { Err(undefined_behaviour(rw, "it uses a result of an op that it has erased")) }
}

fn create(rw: &mut Rewriter, bindings: &mut Bindings, var: Var, form: &OpForm) -> Result<(), Reason> {
    let name = form.name.ok_or("the new op has no name")?;
    let mut draft = Draft { name, ..registry::op(&name).unwrap_or(&UNREGISTERED).draft() };
    draft.operands = live_values(rw, bindings, &form.operands)?;
    for &(name, value) in &form.attrs {
        draft.set_any_attr(name, Some(bindings.get(value)?.attr(rw)?));
    }
    let is_given = !form.types.is_empty() && form.types.iter().all(|&ty| bindings.items[ty].is_some());
    draft.results = if is_given { bindings.types(rw, &form.types)? } else { implied_types(rw, bindings, var, &draft) };
    let op = rw.create(draft);
    // An op without the results that it needs is for the verifier to report.
    rw.allow_incomplete_op();
    let types = rw.result_types(op);
    // A type variable that nothing has bound takes the new op's result types.
    for (index, &ty) in form.types.iter().enumerate() {
        let share = &types[unsized_group(index, types.len())];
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
        let types = rw.result_types(op);
        if types.is_empty() { types_by_components(rw, op).unwrap_or_default() } else { types }
    });
    let replaced = bindings.program.nodes.iter().find_map(|node| match &node.form {
        Form::Replace(old, with) if *with == [var] => bindings.op(*old).ok(),
        _ => None,
    });
    match replaced {
        Some(old) if inferred.is_empty() => rw.result_types(old),
        _ => inferred,
    }
}

/// Of the ops that infer shapes, only some do so when they are built.
fn types_by_components(ir: &Ir, op: Op) -> Option<Types> {
    if !included::named("InferTypeOpInterface")?.holds(ir, &Item::Op(op)).ok()? {
        return None;
    }
    let Infer(infer) = ir.def(op).interface()?;
    infer(ir, op).ok()?.iter().map(|components| components.to_type().ok()).collect()
}

fn replace(rw: &mut Rewriter, bindings: &Bindings, op: Var, with: &[Var]) -> Result<(), Reason> {
    let op = bindings.op(op)?;
    let values = live_values(rw, bindings, with)?;
    if !rw.is_live(op) {
        return Err(undefined_behaviour(rw, "it erases an op twice"));
    }
    for (old, new) in rw.results(op).into_iter().zip(values) {
        rw.pass_on_identity(op, old, new);
        rw.replace_uses(old, new);
    }
    if !rw.has_unused_results_only(op) {
        return Err(undefined_behaviour(rw, "it erases an op whose result is still used"));
    }
    rw.erase(op);
    Ok(())
}
