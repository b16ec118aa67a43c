//! Deciding from runs of trunk whether an example still shows its defect.

use crease_core::api::page::DefectEntry;
use crease_core::api::{self, Argument, Break, BreakKind, OptOptions, Report, Settings, Severity, Verdict};
use libtest_mimic::Failed;

use super::compiler::{Outcome, Trunk};
use super::finding::{Failure, Finding};
use crate::defects::{explained, is_gap, names, printed, with_guard};
use crate::support::{log, settings};

pub fn judge(trunk: &mut Trunk, defect: &DefectEntry) -> Result<Finding, Failed> {
    if defect.example.is_empty() {
        return Ok(Finding::NoExample);
    }
    let generic = in_generic_syntax(&defect.example, defect)?;
    if let Some(name) = dialects_in(&generic).find(|name| !trunk.dialects.iter().any(|known| known == name)) {
        return Ok(Finding::LacksDialect(name.into()));
    }
    if !defect.pipeline.is_empty() && !matches!(trunk.run(&[&flag(&defect.pipeline)], ""), Outcome::Printed(_)) {
        return Ok(Finding::LacksPass(defect.pipeline.split('{').next().unwrap_or_default().into()));
    }
    let Some(input) = [&defect.example, &generic].into_iter().find(|text| trunk.parses(text)) else {
        return Ok(Finding::Unreadable);
    };
    if is_gap(defect) {
        return judge_gap(trunk, defect, input);
    }
    let breaks = explained(defect, settings(&defect.pipeline))?.breaks;
    let failures_in_22 = breaks.iter().map(failure_of).collect();
    let in_22 = breaks.into_iter().rfind(|one| one.defect.as_ref() == Some(&defect.id));
    Trial { trunk, defect, in_22, failures_in_22 }.judge(input)
}

fn flag(pipeline: &str) -> String {
    format!("--pass-pipeline=builtin.module({pipeline})")
}

/// Generic syntax changes less between releases. The guard gets past a verifier that would die.
fn in_generic_syntax(text: &str, defect: &DefectEntry) -> Result<String, Failed> {
    let mut options = OptOptions::default();
    options.print_op_generic = true;
    let mut reading = settings("");
    if !is_gap(defect) {
        reading.fixes.push(defect.id.clone());
    }
    Ok(api::opt(text, &reading, &options)?.output)
}

/// The dialect of each op of a text in generic syntax.
fn dialects_in(generic: &str) -> impl Iterator<Item = &str> {
    let names = generic.lines().filter_map(|line| Some(line.split_once("\"(")?.0.rsplit_once('"')?.1));
    names.filter_map(|name| Some(name.split_once('.')?.0))
}

fn judge_gap(trunk: &mut Trunk, defect: &DefectEntry, input: &str) -> Result<Finding, Failed> {
    let errors = match trunk.run(&[&flag(&defect.pipeline)], input) {
        Outcome::Printed(_) => return Ok(Finding::GapOpen),
        Outcome::Died => return Ok(Finding::FailsOtherwise(Failure::Crash)),
        Outcome::Hung => return Ok(Finding::FailsOtherwise(Failure::Hang)),
        Outcome::Refused(errors) => errors,
    };
    let guarded = api::explain(input, &with_guard(defect))?;
    let mut faults = guarded.diagnostics.iter().filter(|one| one.severity == Severity::Error);
    let is_same_op = faults.any(|fault| errors.starts_with(&format!("<stdin>:{}:", fault.place.line)));
    Ok(if is_same_op { Finding::GapClosed } else { Finding::RefusedElsewhere })
}

fn failure_of(found: &Break) -> Failure {
    match found.kind {
        BreakKind::Crash => Failure::Crash,
        BreakKind::Loop => Failure::Hang,
        BreakKind::Meaning => Failure::WrongResult,
        BreakKind::Nonconforming => Failure::Nonconforming,
        _ => Failure::InvalidOutput,
    }
}

/// Of a defect that is not a gap in a verifier.
struct Trial<'a> {
    trunk: &'a mut Trunk,
    defect: &'a DefectEntry,
    /// `None` for a wrong result that the meaning check does not see.
    in_22: Option<Break>,
    /// That break may bring others after it.
    failures_in_22: Vec<Failure>,
}

impl Trial<'_> {
    fn failure_in_22(&self) -> Failure {
        self.in_22.as_ref().map_or(Failure::WrongResult, failure_of)
    }

    fn is_undefined(&self) -> bool {
        self.in_22.as_ref().is_some_and(|found| found.code == "undefined-behaviour")
    }

    fn failing(&self, failure: Failure) -> Finding {
        let is_alike = self.is_undefined() || failure == self.failure_in_22() || self.failures_in_22.contains(&failure);
        if is_alike { Finding::Fails(failure) } else { Finding::FailsOtherwise(failure) }
    }

    fn judge(&mut self, input: &str) -> Result<Finding, Failed> {
        let before = match self.trunk.run(&[], input) {
            Outcome::Printed(text) => text,
            Outcome::Refused(_) => return Ok(Finding::InvalidExample),
            Outcome::Died => return Ok(self.failing(Failure::Crash)),
            Outcome::Hung => return Ok(self.failing(Failure::Hang)),
        };
        for pipeline in self.early_stops() {
            if let Err(finding) = self.rewrite(input, &pipeline) {
                return Ok(finding);
            }
        }
        match self.rewrite(input, &self.defect.pipeline) {
            Ok(after) => self.judge_valid_output(&before, &after),
            Err(finding) => Ok(finding),
        }
    }

    /// A break that heals shows only if the canonicalizer is stopped before that.
    fn early_stops(&self) -> Vec<String> {
        let healed_at = self.in_22.as_ref().and_then(|found| found.healed_at);
        match healed_at {
            Some(step) if self.defect.pipeline == "canonicalize" => {
                (1..step).map(|count| format!("canonicalize{{max-iterations=1 max-num-rewrites={count}}}")).collect()
            }
            _ => Vec::new(),
        }
    }

    /// What the passes give, if they end and trunk can read that again.
    fn rewrite(&mut self, input: &str, pipeline: &str) -> Result<String, Finding> {
        let passes = flag(pipeline);
        let failure = match self.trunk.run(&[&passes], input) {
            Outcome::Printed(output) => match self.trunk.run(&[], &output) {
                Outcome::Printed(_) => return Ok(output),
                _ => Failure::InvalidOutput,
            },
            Outcome::Died => Failure::Crash,
            Outcome::Hung => Failure::Hang,
            // The error is the verifier's only if it goes away with the verifier.
            Outcome::Refused(_) => match self.trunk.run(&[&passes, "--verify-each=0"], input) {
                Outcome::Refused(_) if self.is_undefined() => return Err(Finding::Survives),
                Outcome::Refused(_) if self.failure_in_22() == Failure::Crash => return Err(Finding::ErrorForCrash),
                Outcome::Refused(_) => return Err(Finding::PassFails),
                _ => Failure::InvalidOutput,
            },
        };
        Err(self.failing(failure))
    }

    fn judge_valid_output(&mut self, before: &str, after: &str) -> Result<Finding, Failed> {
        let defect = self.defect;
        let compared = compare(before, after, defect, self.witness())?;
        let lasting = compared.breaks.iter().filter(|one| one.healed_at.is_none());
        // Whether the IR is valid is for trunk's own verifier to say.
        if let Some(failure) = lasting.map(failure_of).find(|failure| *failure != Failure::InvalidOutput) {
            return Ok(self.failing(failure));
        }
        if self.is_undefined() {
            return Ok(Finding::Survives);
        }
        let is_as_guarded = self.reprinted(&with_guard(defect))?.is_some_and(|guarded| guarded == after);
        if !is_as_guarded && self.reprinted(&settings(&defect.pipeline))?.is_some_and(|wrong| wrong == after) {
            return Ok(Finding::SameOutput);
        }

        // Trunk drops a property that it does not know, and may so have been given another program.
        let as_read = DefectEntry { example: before.into(), ..defect.clone() };
        if !names(&explained(&as_read, settings(&defect.pipeline))?, &defect.id) {
            return Ok(Finding::Misread);
        }
        Ok(if self.in_22.as_ref().is_some_and(|found| found.rule.starts_with("read(")) {
            Finding::Accepted
        } else if after == before {
            Finding::Unchanged
        } else if is_as_guarded {
            Finding::SameAsGuard
        } else if compared.verdict == Verdict::Ok && self.in_22.is_some() {
            Finding::Agrees
        } else if self.failure_in_22() == Failure::WrongResult {
            Finding::Unjudged
        } else {
            Finding::ValidOutput
        })
    }

    /// The arguments on which MLIR 22 changes the result.
    fn witness(&self) -> Vec<Argument> {
        let difference = self.in_22.iter().filter_map(|found| found.difference.as_ref());
        let arguments = difference.flat_map(|difference| &difference.input.arguments);
        arguments.map(|argument| argument.value.as_str().into()).collect()
    }

    /// What Crease makes of the example, as trunk would print it.
    fn reprinted(&mut self, settings: &Settings) -> Result<Option<String>, Failed> {
        let custom = printed(&self.defect.example, settings)?;
        let generic = in_generic_syntax(&custom, self.defect)?;
        for text in [custom, generic].iter().filter(|text| !text.is_empty()) {
            if let Outcome::Printed(text) = self.trunk.run(&[], text) {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }
}

/// Crease's verdict on a log of trunk's one step.
fn compare(before: &str, after: &str, defect: &DefectEntry, witness: Vec<Argument>) -> Result<Report, Failed> {
    let pass = defect.pipeline.split('{').next().unwrap_or_default();
    let dumps = log(&[(&format!("Before Pass ({pass})"), before), (&format!("After Pass ({pass})"), after)]);
    let mut with_witness = settings("");
    with_witness.input = witness;
    // Arguments for a vscale above 1 cannot be given so.
    Ok(api::explain(&dumps, &with_witness).or_else(|_| api::explain(&dumps, &settings("")))?)
}
