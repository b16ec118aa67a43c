//! Among rules of equal benefit, MLIR tries the earlier first, except that a rule goes before those that ask all that it
//! asks. That follows from how it merges their matchers into one tree.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::program::{Form, Program, Var};

/// What a rule asks, each as a hash of the question and of the path from the root to what it is about.
pub struct Conditions {
    pub all: FxHashSet<u64>,
    paths: Vec<Option<u64>>,
}

fn mix(first: u64, second: impl Hash) -> u64 {
    FxBuildHasher.hash_one((first, second))
}

impl Conditions {
    pub fn of(program: &Program) -> Conditions {
        let mut found = Conditions { all: FxHashSet::default(), paths: vec![None; program.nodes.len()] };
        found.walk(program, program.root, 1);
        program.joins.iter().for_each(|&(user, _)| found.walk(program, user, 2));
        for node in &program.nodes[..program.rewrite_start] {
            if let Form::Call { builtin, args, is_negated } = &node.form {
                let call = mix(u64::from(*is_negated), builtin.name);
                found.all.insert(args.iter().fold(call, |hash, &arg| mix(hash, found.paths[arg].unwrap_or(0))));
            }
        }
        found
    }

    fn walk(&mut self, program: &Program, var: Var, path: u64) {
        if let Some(first) = self.paths[var] {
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
                    let (list, is_exact) = (mix(path, list), singles == vars.len());
                    self.all.extend(
                        (is_exact || singles > 0).then(|| mix(!list, 2 * singles as u64 + u64::from(is_exact))),
                    );
                    (0u64..).zip(vars).for_each(|(index, &var)| self.walk(program, var, mix(list, index)));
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
