//! Stepping inside a dump: Crease's own pass, run on the state before it.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{DumpLog, Effect};
use crate::data::views::Replay;
use crate::data::{Report, Settings, Severity, Verdict};
use crate::define::Pass;
use crate::input::source::Source;
use crate::log::{Key, Reading, When};
use crate::passes::CANONICALIZE;
use crate::passes::pipeline::{split_flag, split_outside_brackets};
use crate::problem::{Span, counted};
use crate::timeline::{Answer, Session, Timeline};
use crate::{log, registry};

impl DumpLog {
    /// Crease's own copy of the pass that led to a dump, if it has one and the state to run it on.
    pub(super) fn replayed_pass(&self, index: usize) -> Option<&'static Pass> {
        let step = &self.steps[index];
        let author = &self.log.dumps[step.author?];
        let is_same_op = author.extent.key == self.log.dumps[index].extent.key;
        let is_whole_pass = matches!(author.header.when, When::Before | When::After) && author.header.part.is_none();
        if step.effect == Effect::First || !is_same_op || !is_whole_pass {
            return None;
        }
        registry::passes().find(|pass| [pass.name, pass.title].contains(&&*author.header.pass))
    }

    pub(super) fn replay_pass(&self, session: &Session, index: usize) -> Answer<Replay> {
        let text = &*session.source.text;
        let step = &self.steps[index];
        let extent = &self.log.dumps[index].extent;
        let earlier = step.earlier.as_ref().ok_or("the log does not hold the state before this dump")?;
        let (Some(pass), Some(author)) = (self.replayed_pass(index), step.author) else {
            return Err(format!("Crease cannot replay {}", step.rule(&self.log)));
        };
        let header = &self.log.dumps[author].header;
        let mut pipeline = with_known_options(pass, &header.options);
        let mut source = earlier.text(text);
        let mut logged = text[extent.whole.range()].to_string();
        let anchor = header.scope.as_ref().unwrap_or(&extent.key);
        if *anchor != extent.key {
            source = narrowed(source, anchor);
            logged = narrowed(logged, anchor);
        }
        if !anchor.is_module() {
            pipeline = format!("{}({pipeline})", anchor.name);
            let declared = declarations(&source);
            source += &declared;
            logged += &declared;
        }
        source = source.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]).collect();

        let mut settings = Settings { pipeline: pipeline.clone(), ..session.settings.clone() };
        // The user's rules may stand for their compiler's own patterns, but must not add a pass.
        if pass.name != CANONICALIZE.name {
            settings.rules.clear();
        }
        let (arrives, message) = run_and_compare(pass, &source, &settings, &logged)?;
        Ok(Replay { source, pipeline, arrives, message })
    }
}

/// The pass in pipeline syntax, with those of the logged options that Crease's copy takes.
fn with_known_options(pass: &Pass, logged: &str) -> String {
    let is_known = |option: &&str| {
        let (name, value) = split_flag(option);
        pass.options.iter().any(|known| known.name == name && (known.test)(value).is_ok())
    };
    let options: Vec<_> = split_outside_brackets(logged, char::is_whitespace).into_iter().filter(is_known).collect();
    if options.is_empty() { pass.name.into() } else { format!("{}{{{}}}", pass.name, options.join(" ")) }
}

/// The text with only one op of its module left, and the aliases.
fn narrowed(text: String, key: &Key) -> String {
    let module = log::extent(&text, Span::new(0, text.len())).op;
    let units = log::units(&text, module, &[&*key.name].into_iter().collect());
    let Some(unit) = units.into_iter().find(|unit| unit.key == *key) else { return text };
    [&text[..module.start as usize], &text[unit.span.range()], &text[module.end as usize..]].concat()
}

/// Declares what a function that was dumped alone refers to.
fn declarations(text: &str) -> String {
    let reading = Reading::alone(text);
    let Some(ir) = reading.ir() else { return String::new() };
    let missing = ir.pre_order(ir.root).into_iter().flat_map(|op| log::unresolved(ir, op).map(move |name| (name, op)));
    let declared = missing.filter_map(|(name, user)| Some((name, registry::declaration(ir, user, name)?)));
    declared.collect::<IndexMap<_, _, FxBuildHasher>>().into_values().map(|line| line + "\n").collect()
}

/// Whether the pass arrives at the logged result, and a message that says so.
fn run_and_compare(pass: &Pass, source: &str, settings: &Settings, logged: &str) -> Answer<(bool, String)> {
    let mut timeline = Timeline::of_run(Source::new(source), settings, Rc::new(drop)).map_err(|error| error.message)?;
    let (Session { report, .. }, run) = timeline.run()?;
    let result = match run.recording() {
        Some(result) if report.verdict != Verdict::InvalidInput => result,
        _ => return Err(refusal(report)),
    };
    let expected = Reading::alone(logged).ir().map(log::fingerprint);
    let arrives = expected == Some(log::fingerprint(result));
    let outcome = if arrives {
        "arrives at the logged result".into()
    } else if expected.is_none() {
        "cannot be compared with the logged result, which Crease cannot read".into()
    } else if report.unchecked_ops == 0 {
        "does not arrive at the logged result; the compiler may have other rules or options".into()
    } else {
        let unknown = counted(report.unchecked_ops as usize, "unknown op");
        format!("does not arrive at the logged result; Crease lacks the rules of {unknown}")
    };
    let mut message = format!("Replayed in {}, {} {outcome}.", counted(report.steps as usize, "step"), pass.name);
    if let Some(first) = report.breaks.iter().find(|one| one.healed_at.is_none()) {
        message += &format!(" Its step {}, {}, breaks '{}'.", first.step, first.rule, first.op);
    }
    Ok((arrives, message))
}

fn refusal(report: &Report) -> String {
    let error = report.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
    format!("the state before this dump cannot be run: {}", error.map_or("", |error| &error.message))
}
