//! Which function each step of a run changed.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::define::MODULE;
use crate::ir::Op;
use crate::meaning::functions;
use crate::timeline::run::Recording;

pub struct Changed {
    /// `None` for the ops outside any function.
    pub function: Option<Op>,
    pub steps: Vec<usize>,
}

/// In the order of the input, which the IR is left in.
pub fn changed(recording: &mut Recording) -> Vec<Changed> {
    recording.seek_state(0);
    let functions = functions::members(recording).functions;
    let is_function: FxHashSet<Op> = functions.iter().copied().collect();
    let mut steps = FxHashMap::<Option<Op>, Vec<usize>>::default();
    for number in 1..=recording.steps.len() {
        recording.seek_state(number - 1);
        let function_of = |op: Op| recording.ancestors(op).find(|op| is_function.contains(op));
        let target = recording.step(number).op;
        // A step on a module or a global may reach into any function.
        let touched =
            if function_of(target).is_some() { vec![target] } else { recording.edited_ops(number - 1..number) };
        let touched: Vec<_> =
            touched.into_iter().filter(|&op| recording.is_live(op)).map(|op| (op, function_of(op))).collect();
        recording.seek_state(number);
        for (op, function) in touched {
            // The verifier finds any use that is left of an erased symbol, and a module's attributes compute nothing.
            let is_dropped_symbol =
                recording.is_symbol(op) && !recording.is_live(op) && !recording.is_public_symbol(op);
            if function.is_none() && (is_dropped_symbol || recording.is(op, &MODULE)) {
                continue;
            }
            let steps = steps.entry(function).or_default();
            if steps.last() != Some(&number) {
                steps.push(number);
            }
        }
    }
    recording.seek_state(0);
    let all = functions.into_iter().map(Some).chain([None]);
    all.filter_map(|function| Some(Changed { function, steps: steps.remove(&function)? })).collect()
}
