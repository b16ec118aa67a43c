//! How far a comparison holds that rests on made-up values. A pass may know what an unknown op means, what an elided
//! constant holds, or what a function of its runtime does, and Crease does not.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::judging::Version;
use crate::eval::Declaration;
use crate::eval::external::{self, ELIDED};
use crate::ir::{Attr, Ir, Op, Type};
use crate::timeline::Gap;

/// A constant whose elements the text does not hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Hidden {
    resource: &'static str,
    ty: Type,
}

/// Where an elided constant stands. A pass that changes its elements is bound to change this too.
#[derive(PartialEq, Eq, Hash)]
enum Setting {
    Global(&'static [u8]),
    /// The name and the attributes of each op in and under one of its users.
    User(Vec<(&'static str, Attr)>),
}

/// All that Crease must make up for a function, and for what that refers to.
#[derive(Default)]
pub struct Census {
    /// How many unknown ops there are of each form.
    unknown: FxHashMap<u64, usize>,
    /// The name of each form, in the order of the text.
    unknown_names: Vec<(u64, &'static str)>,
    /// The functions without a body that no library has.
    declared: Vec<Declaration>,
    hidden: FxHashMap<Hidden, usize>,
    settings: FxHashMap<(Hidden, Setting), usize>,
    ops: usize,
}

fn count<K: Eq + Hash>(counts: &mut FxHashMap<K, usize>, key: K) {
    *counts.entry(key).or_default() += 1;
}

impl Census {
    pub fn of(Version { ir, function, .. }: Version) -> Census {
        let mut census = Census::default();
        let mut seen = FxHashSet::from_iter([function]);
        let mut pending = vec![function];
        while let Some(symbol) = pending.pop() {
            census.declared.extend(Declaration::of(ir, symbol).filter(|declared| declared.routine().is_none()));
            for op in ir.pre_order(symbol) {
                census.ops += 1;
                census.add_constants(ir, op);
                if op != symbol
                    && let Some(form) = external::form_of(ir, op)
                {
                    count(&mut census.unknown, form);
                    census.unknown_names.push((form, ir.name(op)));
                    continue;
                }
                let targets = ir.references(op).into_iter().filter_map(|name| ir.locate_symbol(op, name));
                pending.extend(targets.filter(|&target| seen.insert(target)));
            }
        }
        census
    }

    fn add_constants(&mut self, ir: &Ir, op: Op) {
        for (resource, ty) in ir.attrs(op).entries().iter().filter_map(|&(_, attr)| external::hidden_constant(ir, attr))
        {
            let hidden = Hidden { resource, ty };
            count(&mut self.hidden, hidden);
            if resource != ELIDED {
                continue;
            }
            if let Some(name) = ir.symbol_name(op) {
                count(&mut self.settings, (hidden, Setting::Global(name)));
            }
            for user in ir.results(op).into_iter().flat_map(|result| ir.users(result)) {
                let ops = ir.pre_order(user).into_iter().map(|op| (ir.name(op), ir.attrs(op)));
                count(&mut self.settings, (hidden, Setting::User(ops.collect())));
            }
        }
    }

    /// How many ops there are.
    pub fn size(&self) -> usize {
        self.ops
    }

    /// Whether the text lacks the elements of a constant, which may then differ between two states unseen.
    pub fn has_hidden_constants(&self) -> bool {
        !self.hidden.is_empty()
    }

    /// Whether two elided constants get the same elements, so that no run would show a pass mixing them up.
    pub fn has_lookalikes(&self) -> bool {
        let mut sizes = FxHashMap::default();
        for (hidden, &copies) in self.hidden.iter().filter(|(hidden, _)| hidden.resource == ELIDED) {
            *sizes.entry((hidden.ty.element(), hidden.ty.element_count())).or_insert(0) += copies;
        }
        sizes.values().any(|&copies| copies > 1)
    }

    /// For a state that has more or fewer unknown ops of some form.
    pub fn recounted_op(&self, later: &Census) -> Option<Gap> {
        let is_recounted = |(form, _): &&(u64, _)| self.unknown.get(form) != later.unknown.get(form);
        let &(_, name) = self.unknown_names.iter().chain(&later.unknown_names).find(is_recounted)?;
        Some(Gap::UnknownOpsDiffer(name.into()))
    }

    fn callees_missing_from<'a>(&'a self, other: &'a Census) -> impl Iterator<Item = &'static str> + 'a {
        let names = self.declared.iter().map(|callee| callee.name);
        names.filter(|&name| !other.declared.iter().any(|callee| callee.name == name))
    }

    /// For a later state that has made up what this one has in plain sight, or the other way round. `later` is of `version`.
    pub fn obstacle(&self, later: &Census, version: Version) -> Option<Gap> {
        let has_body = |name: &&str| symbol(version, name).is_some_and(|op| Declaration::of(version.ir, op).is_none());
        if let Some(name) = later.callees_missing_from(self).next().or(self.callees_missing_from(later).find(has_body))
        {
            return Some(Gap::CalleeChanged(name.into()));
        }
        let is_new = |hidden: &Hidden| !self.hidden.contains_key(hidden);
        // A dump of one function may lack the blob that a dump of the module has.
        let is_shown = |hidden: &Hidden| hidden.resource != ELIDED && !later.hidden.contains_key(hidden);
        (later.hidden.keys().any(is_new) || self.hidden.keys().any(is_shown)).then_some(Gap::HiddenConstants)
    }

    /// Why a later state is better passed over, in the hope of one that has nothing new to make up. `later` is of `version`.
    pub fn detour(&self, later: &Census, version: Version) -> Option<Gap> {
        if self.unknown.is_empty() { self.recounted_op(later).or_else(|| self.obstacle(later, version)) } else { None }
    }

    /// What was made up that a pass may have known, and so may account for a difference. `later` is of `version`.
    pub fn excuse(&self, later: &Census, version: Version) -> Option<&'static str> {
        // Folding an op into weights removes that op.
        let is_used = |(_, setting): &(Hidden, Setting)| matches!(setting, Setting::User(_));
        let may_be_folded = self.settings.keys().any(is_used) && later.ops < self.ops;
        if self.hidden != later.hidden || self.settings != later.settings || may_be_folded {
            return Some("the elements of elided constants");
        }
        // The pass may have put what the function does in the place of its calls.
        let is_gone = self.callees_missing_from(later).any(|name| symbol(version, name).is_none());
        is_gone.then_some("the effects of a function that is now gone")
    }
}

fn symbol(Version { ir, function, .. }: Version, name: &str) -> Option<Op> {
    ir.locate_symbol(function, Attr::symbol(name))
}
