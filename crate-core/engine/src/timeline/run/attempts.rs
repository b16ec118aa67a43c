//! Trying each of an op's rules in a state, to tell why it does not apply.

use super::{NO_SUCH_OP, PassRun};
use crate::data::views::{Attempt, OpKey};
use crate::registry;
use crate::rewrite::{Rule, greedy};
use crate::timeline::Answer;

impl PassRun {
    pub fn attempts(&mut self, state: usize, key: OpKey) -> Answer<Vec<Attempt>> {
        let rw = &mut self.seek(state)?.recording.rw;
        let op = rw.op_at(key as usize).filter(|&op| rw.is_live(op)).ok_or(NO_SUCH_OP)?;
        if op == rw.root {
            return Ok(Vec::new());
        }
        let def = rw.def(op);
        let user_rules = rw.user_rules.clone();
        let mut attempts = Vec::new();
        for rule in greedy::rules_at(rw, op, registry::patterns(def), user_rules.rules()) {
            let why_not = match rule {
                Rule::User(index, _) => user_rules.why_not(rw, index, op),
                _ => rw.would_apply(rule, op, &mut |rw| greedy::apply(rw, rule, op)).err().map(String::from),
            };
            attempts.push(Attempt { rule: rule.name(def.name), explanation: rule.summary(def), why_not });
        }
        Ok(attempts)
    }
}
