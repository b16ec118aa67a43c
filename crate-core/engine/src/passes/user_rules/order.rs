//! Among rules of equal benefit, MLIR tries the earlier first, except that a rule goes before those that ask all that it
//! asks. That follows from how it merges their matchers into one tree.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Parsed;
use super::program::{Form, Join, Program, Var};

pub struct Ranked<'a> {
    /// Its place in the user's text, counted from 1.
    pub number: usize,
    pub parsed: Parsed<'a>,
    conditions: Conditions,
}

impl Ranked<'_> {
    fn goes_before(&self, earlier: &Ranked) -> bool {
        if self.parsed.benefit == earlier.parsed.benefit {
            self.conditions.all.is_subset(&earlier.conditions.all)
        } else {
            self.parsed.benefit > earlier.parsed.benefit
        }
    }
}

pub fn in_trial_order(patterns: Vec<Parsed>) -> Vec<Ranked> {
    let mut order = Vec::new();
    for (number, parsed) in (1..).zip(patterns) {
        let new = Ranked { number, conditions: Conditions::of(&parsed.program), parsed };
        let place = order.iter().position(|earlier| new.goes_before(earlier)).unwrap_or(order.len());
        order.insert(place, new);
    }
    order
}

/// The paths at which the root and the joined ops start.
const ROOT: u64 = 1;
const JOINED: u64 = 2;

/// What a rule asks, each as a hash of the question and of the path from the root to what it is about.
struct Conditions {
    all: FxHashSet<u64>,
    /// For each node, the path by which it was first reached.
    paths: Vec<Option<u64>>,
}

fn mix(first: u64, second: impl Hash) -> u64 {
    FxBuildHasher.hash_one((first, second))
}

impl Conditions {
    fn of(program: &Program) -> Conditions {
        let mut found = Conditions { all: FxHashSet::default(), paths: vec![None; program.nodes.len()] };
        found.walk(program, program.root, ROOT);
        for &Join { user, .. } in &program.joins {
            found.walk(program, user, JOINED);
        }
        for node in &program.nodes[..program.rewrite_start] {
            let (name, args, is_negated) = match &node.form {
                Form::Call { builtin, args, is_negated } => (builtin.name, &args[..], is_negated),
                Form::Check { constraint, arg, is_negated } => {
                    (constraint.name.as_str(), std::slice::from_ref(arg), is_negated)
                }
                _ => continue,
            };
            let call = mix(u64::from(*is_negated), name);
            found.all.insert(args.iter().fold(call, |hash, &arg| mix(hash, found.paths[arg].unwrap_or(0))));
        }
        found
    }

    fn walk(&mut self, program: &Program, var: Var, path: u64) {
        if let Some(first) = self.paths[var] {
            // A node that is reached twice asks that the two places hold the same.
            self.all.insert(mix(path, first));
            return;
        }
        self.paths[var] = Some(path);
        match &program.nodes[var].form {
            Form::Any(Some(part)) | Form::Results(part, _) => self.walk(program, *part, mix(path, "of")),
            Form::Literal(item) => self.all.extend([mix(path, item)]),
            Form::Op(form) => {
                self.all.insert(path);
                self.all.extend(form.name.map(|name| mix(path, name.as_str())));
                for (list, vars) in [("operands", &form.operands), ("types", &form.types)] {
                    let singles = vars.iter().filter(|&&var| !program.kind(var).is_range()).count();
                    let list = mix(path, list);
                    let is_exact = singles == vars.len();
                    // A list asks for exactly or at least so many entries. One of ranges alone asks nothing.
                    if is_exact || singles > 0 {
                        self.all.insert(mix(!list, 2 * singles as u64 + u64::from(is_exact)));
                    }
                    for (index, &var) in (0u64..).zip(vars) {
                        self.walk(program, var, mix(list, index));
                    }
                }
                for &(name, var) in &form.attrs {
                    let path = mix(!path, name.as_str());
                    self.all.insert(path);
                    self.walk(program, var, path);
                }
            }
            _ => {}
        }
    }
}
