//! Which function each step of a run changed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::functions;
use crate::ir::Op;
use crate::timeline::run::Recording;

pub struct Changed {
    /// `None` for the ops outside any function.
    pub function: Option<Op>,
    pub steps: Vec<usize>,
}

/// In the order of the input, which the IR is left in.
pub fn changed(rw: &mut Recording) -> Vec<Changed> {
    rw.seek_state(0);
    let functions = functions::members(rw).functions;
    let is_function: FxHashSet<Op> = functions.iter().copied().collect();
    let mut steps = FxHashMap::<Option<Op>, Vec<usize>>::default();
    for number in 1..=rw.steps.len() {
        rw.seek_state(number - 1);
        let function_of = |op: Op| rw.ancestors(op).find(|op| is_function.contains(op));
        let target = rw.steps[number - 1].op;
        // A step on a module or a global may reach into any function.
        let touched = if function_of(target).is_some() { vec![target] } else { rw.edited_ops(number - 1..number) };
        let touched: Vec<_> =
            touched.into_iter().filter(|&op| rw.is_live(op)).map(|op| (op, function_of(op))).collect();
        rw.seek_state(number);
        for (op, function) in touched {
            // The verifier finds any use that is left of an erased symbol, and a module's attributes compute nothing.
            let is_dropped_symbol = rw.is_symbol(op) && !rw.is_live(op) && !rw.is_public_symbol(op);
            if function.is_none() && (is_dropped_symbol || rw.is(op, crate::registry::ROOT)) {
                continue;
            }
            let steps = steps.entry(function).or_default();
            if steps.last() != Some(&number) {
                steps.push(number);
            }
        }
    }
    rw.seek_state(0);
    let all = functions.into_iter().map(Some).chain([None]);
    all.filter_map(|function| Some(Changed { function, steps: steps.remove(&function)? })).collect()
}
