//! Parsing a state of a log for whoever wants to run a function in it.

use super::DumpLog;
use crate::eval::calling::definitions;
use crate::ir::Ir;
use crate::log::{self, Excerpt, Reading, Role};
use crate::syntax::Module;
use crate::timeline::{Answer, Session, StateView};

/// A difference is looked at in two states by turns, each of which may be parsed alone and in its context.
const MOST_KEPT: usize = 4;

pub struct ParsedState {
    excerpt: Excerpt,
    module: Module,
}

/// A dump among its callers, callees and globals, as the log last showed those.
pub struct Context {
    dump: usize,
    /// `None` if the log has shown no module around it.
    excerpt: Option<Excerpt>,
}

/// Whether a function is there with all the symbols that it may need. Any will do for an empty name.
fn is_complete(ir: &Ir, function: &str) -> bool {
    defines(ir, function) && ir.pre_order(ir.root).into_iter().all(|op| log::unresolved(ir, op).next().is_none())
}

fn defines(ir: &Ir, function: &str) -> bool {
    definitions(ir).any(|definition| function.is_empty() || definition.name == function)
}

impl DumpLog {
    pub(super) fn view<'a>(&'a mut self, session: &'a Session, excerpt: &Excerpt) -> Answer<StateView<'a>> {
        let parsed = match self.parsed.iter().position(|parsed| parsed.excerpt == *excerpt) {
            Some(position) => self.parsed.remove(position),
            None => {
                self.parsed.drain(..self.parsed.len().saturating_sub(MOST_KEPT - 1));
                let module = Reading::of_excerpt(&session.source.text, excerpt, &self.release).module;
                ParsedState { excerpt: excerpt.clone(), module: module.map_err(|_| "this dump could not be read")? }
            }
        };
        self.parsed.push(parsed);
        let Module { ir, mentions, .. } = &self.parsed[self.parsed.len() - 1].module;
        let input_values = ir.value_capacity();
        Ok(StateView { ir, source: &session.source, input_values, mentions, key: |ir, op| ir.span(op).start })
    }

    pub(super) fn require_valid(&self, state: usize) -> Answer<()> {
        let is_valid = match self.dump_of(state)? {
            Some(index) => self.steps[index].errors.is_empty() && !self.log.dumps[index].header.is_mid_conversion,
            None => self.is_input_valid,
        };
        if is_valid { Ok(()) } else { Err("this dump is invalid".into()) }
    }

    /// The text in which a function can be run as it is after a step.
    pub(super) fn excerpt_for(&mut self, session: &Session, state: usize, function: &str) -> Answer<Excerpt> {
        let own = self.excerpt_with(session, state, function)?;
        let dump = self.dump_of(state)?;
        if self.view(session, &own).is_ok_and(|view| defines(view.ir, function))
            || dump.is_none_or(|dump| self.log.dumps[dump].extent.key.is_module())
        {
            return Ok(own);
        }
        // The step was about another function, so this one is as an earlier dump or the input shows it.
        let shows_it = |dump: &log::Dump| dump.extent.key.is_module() || dump.extent.key.symbol == function;
        let earlier = self.log.dumps[..dump.unwrap_or(0)].iter().rposition(shows_it).map_or(0, |dump| dump + 1);
        Ok(self.excerpt_with(session, earlier, function).unwrap_or(own))
    }

    /// The dump of a state, in its context if that helps.
    fn excerpt_with(&mut self, session: &Session, state: usize, function: &str) -> Answer<Excerpt> {
        self.require_valid(state)?;
        let alone = Excerpt::of(self.span_of(state)?);
        if is_complete(self.view(session, &alone)?.ir, function) {
            return Ok(alone);
        }
        let context = self.dump_of(state)?.and_then(|dump| self.context_of(session, dump));
        Ok(context.filter(|context| self.view(session, context).is_ok()).unwrap_or(alone))
    }

    fn context_of(&mut self, session: &Session, dump: usize) -> Option<Excerpt> {
        if let Some(known) = self.contexts.iter().find(|context| context.dump == dump) {
            return known.excerpt.clone();
        }
        let role = |index: usize| match self.steps[index].fingerprint {
            _ if index == dump => Role::Wanted,
            Some(_) => Role::Noted,
            None => Role::Skipped,
        };
        let roles: Vec<_> = (0..=dump).map(role).collect();
        let sight = log::sights(&session.source.text, &self.log, &roles).pop().flatten();
        let excerpt = sight.and_then(|sight| sight.in_context).map(|sides| sides.after);
        self.contexts.drain(..self.contexts.len().saturating_sub(MOST_KEPT - 1));
        self.contexts.push(Context { dump, excerpt: excerpt.clone() });
        excerpt
    }
}
