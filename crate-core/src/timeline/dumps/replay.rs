//! Stepping inside a dump: Crease's own pass, run on the state before it.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Answer, Effect, LogViewer};
use crate::data::views::Replay;
use crate::data::{Settings, Severity, Verdict};
use crate::define::Pass;
use crate::input::source::Source;
use crate::log::{Key, Reading, When};
use crate::passes::pipeline::{split_flag, split_outside_brackets};
use crate::problem::{Span, counted};
use crate::timeline::session::Session;
use crate::{log, registry};

/// The text with only one op of its module left, and the aliases.
fn narrowed(text: String, key: Option<&Key>) -> String {
    let module = log::extent(&text, Span::new(0, text.len())).op;
    let unit = key.and_then(|key| {
        log::units(&text, module, &[&*key.name].into_iter().collect()).into_iter().find(|it| it.key == *key)
    });
    let Some(unit) = unit else { return text };
    [&text[..module.start as usize], &text[unit.span.range()], &text[module.end as usize..]].concat()
}

/// Declares what a function that was dumped alone refers to.
fn declarations(text: &str) -> String {
    let reading = Reading::of_text(text);
    let Some(ir) = reading.ir() else { return String::new() };
    let missing = ir.pre_order(ir.root).into_iter().flat_map(|op| log::unresolved(ir, op).map(move |name| (name, op)));
    let declared = missing.filter_map(|(name, user)| Some((name, registry::declaration(ir, user, name)?)));
    declared.collect::<IndexMap<_, _, FxBuildHasher>>().into_values().map(|line| line + "\n").collect()
}

impl LogViewer<'_> {
    pub(super) fn replayed_pass(&self, index: usize) -> Option<&'static Pass> {
        let step = &self.steps[index];
        let header = &self.log.dumps[step.author.filter(|_| step.effect != Effect::First)?].header;
        let is_same_op = self.log.dumps[step.author?].extent.key == self.log.dumps[index].extent.key;
        let is_named = |pass: &&Pass| [pass.name, pass.title].contains(&&*header.pass);
        registry::passes().find(is_named).filter(|_| is_same_op && matches!(header.when, When::Before | When::After))
    }

    pub(super) fn replay(&self, index: usize) -> Answer<Replay> {
        let (text, step, dump) = (&*self.source.text, &self.steps[index], &self.log.dumps[index]);
        let (Some(pass), Some(earlier), Some(author)) = (self.replayed_pass(index), &step.earlier, step.author) else {
            return Err(match step.earlier {
                None => "the log does not hold the state before this dump".into(),
                Some(_) => format!("Crease cannot replay {}", step.rule(&self.log)),
            });
        };
        let header = &self.log.dumps[author].header;
        let is_known = |option: &&str| {
            pass.options.iter().any(|known| known.0 == split_flag(option).0 && known.1(split_flag(option).1).is_ok())
        };
        let options: Vec<_> =
            split_outside_brackets(&header.options, char::is_whitespace).into_iter().filter(is_known).collect();
        let mut pipeline =
            if options.is_empty() { pass.name.into() } else { format!("{}{{{}}}", pass.name, options.join(" ")) };
        let anchor = header.scope.as_ref().unwrap_or(&dump.extent.key);
        let scope = header.scope.as_ref().filter(|scope| **scope != dump.extent.key);
        let [mut source, mut logged] =
            [earlier.text(text), text[dump.extent.whole.range()].into()].map(|it| narrowed(it, scope));
        if !anchor.is_module() {
            pipeline = format!("{}({pipeline})", anchor.name);
            let declared = declarations(&source);
            source += &declared;
            logged += &declared;
        }
        source = source.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]).collect();
        // The user's rules may stand for their compiler's own patterns, but must not add a pass.
        let rules = if pipeline.contains("canonicalize") { self.settings.rules.clone() } else { String::new() };
        let settings = Settings { pipeline: pipeline.clone(), rules, ..self.settings.clone() };
        let session = Session::run(Source::new(&*source), &settings, Rc::new(drop)).map_err(|error| error.message)?;
        let report = &session.report;
        let program =
            session.program.as_ref().filter(|_| report.verdict != Verdict::InvalidInput).ok_or_else(|| {
                let error = report.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
                format!("the state before this dump cannot be run: {}", error.map_or("", |error| &error.message))
            })?;
        let expected = Reading::of_text(&logged).ir().map(log::fingerprint);
        let arrives = expected == Some(log::fingerprint(&program.rw));
        let outcome = match (arrives, expected, report.unchecked_ops) {
            (true, ..) => "arrives at the logged result".into(),
            (_, None, _) => "cannot be compared with the logged result, which Crease cannot read".into(),
            (_, _, 0) => "does not arrive at the logged result; the compiler may have other rules or options".into(),
            (_, _, unchecked) => format!(
                "does not arrive at the logged result; Crease lacks the rules of {}",
                counted(unchecked as usize, "unknown op")
            ),
        };
        let mut message = format!("Replayed in {}, {} {outcome}.", counted(report.steps as usize, "step"), pass.name);
        if let Some(first) = report.breaks.iter().find(|one| one.healed_at.is_none()) {
            message += &format!(" Its step {}, {}, breaks '{}'.", first.step, first.rule, first.op);
        }
        drop(session);
        Ok(Replay { source, pipeline, arrives, message })
    }
}
