//! The context of a function's dump where the log has shown no module around it: the dumps of the functions that it calls.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{Sides, symbols};
use crate::log::outline::Extent;
use crate::log::{Excerpt, Log};
use crate::problem::Span;

/// The latest dump of each function, or its first if that is yet to come.
pub struct Siblings<'a> {
    text: &'a str,
    dumps: FxHashMap<&'a str, Span>,
}

impl<'a> Siblings<'a> {
    pub fn new(text: &'a str, log: &'a Log) -> Siblings<'a> {
        let mut siblings = Siblings { text, dumps: FxHashMap::default() };
        log.dumps.iter().rev().for_each(|dump| siblings.note(&dump.extent));
        siblings
    }

    pub fn note(&mut self, extent: &'a Extent) {
        // Aliases of its own might clash with those of another dump.
        let stands_alone = extent.whole == extent.op && !extent.is_cut_off;
        if stands_alone && !extent.key.is_module() && !extent.key.symbol.is_empty() {
            self.dumps.insert(&extent.key.symbol, extent.op);
        }
    }

    /// Both sides with the same callees after them. `None` if there are none, or they are more text than `allowance`.
    pub fn around(&self, extent: &Extent, alone: &Sides, allowance: usize) -> Option<Sides> {
        if extent.key.is_module() || extent.key.symbol.is_empty() {
            return None;
        }
        let mut seen = FxHashSet::from_iter([&*extent.key.symbol]);
        let mut pending = [alone.before.spans(), alone.after.spans()].concat();
        let mut callees = Vec::new();
        let mut bytes = 0;
        while let Some(user) = pending.pop() {
            for name in symbols(&self.text[user.range()]).filter(|&name| seen.insert(name)) {
                let Some(&callee) = self.dumps.get(name) else { continue };
                bytes += callee.range().len();
                if bytes > allowance {
                    return None;
                }
                callees.push(callee);
                pending.push(callee);
            }
        }
        let with_callees = |side: &Excerpt| {
            let mut excerpt = side.clone();
            callees.iter().for_each(|&callee| excerpt.push(callee));
            excerpt
        };
        (!callees.is_empty()).then(|| Sides { before: with_callees(&alone.before), after: with_callees(&alone.after) })
    }
}
