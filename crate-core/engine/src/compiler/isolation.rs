//! Running only the pass at fault, on the IR that it found.

use super::dumps::header_line;
use super::pipeline::parse_options;
use super::{Case, Dumps, Observer, Pipeline, PipelinePass, is_alike};
use crate::data::{Break, BreakKind};
use crate::define::MODULE;
use crate::log::When;
use crate::timeline::Answer;

/// A pipeline may run one pass with many sets of options. This many are tried.
const MOST_VARIANTS: usize = 4;

/// One pass that gives the break by itself.
pub struct Isolated {
    pub pass: PipelinePass,
    pub case: Case,
    pub dumps: Dumps,
    /// The last dump before the break.
    pub last: usize,
    /// The break shows only on inputs that were made for the whole pipeline's first signatures, as a bare pointer does
    /// not tell what it points at.
    pub needs_origin: bool,
}

/// The first state of a log, as the start of another.
pub fn origin(dumps: &Dumps) -> String {
    let module = dumps.module_at(0).unwrap_or_else(|| dumps.ir(0).into());
    header_line(When::Before, dumps.header(0), false) + &module
}

/// `None` if no pass of the pipeline does, as when the break depends on what the passes before it leave unprinted.
pub fn isolate(
    observer: &mut Observer,
    pipeline: &Pipeline,
    dumps: &Dumps,
    wanted: &Break,
) -> Answer<Option<Isolated>> {
    let Some(last) = dumps.last_before(wanted) else { return Ok(None) };
    for start in dumps.running_after(last).into_iter().rev() {
        let Some(input) = dumps.module_at(start) else { continue };
        for pass in variants(pipeline, dumps, start) {
            let case = Case { command: pipeline.command(std::slice::from_ref(&pass)), input: Some(input.clone()) };
            let alone = observer.dumps(&case, &[])?;
            let mut found = find_after(observer, "", &alone, wanted)?;
            let needs_origin = found.is_none() && wanted.kind == BreakKind::Meaning && start > 0;
            if needs_origin {
                found = find_after(observer, &origin(dumps), &alone, wanted)?;
            }
            if let Some(last) = found.and_then(|found| alone.last_before(&found)) {
                return Ok(Some(Isolated { pass, case, dumps: alone, last, needs_origin }));
            }
        }
    }
    Ok(None)
}

/// The break in a log that follows `origin`, which is one dump or empty. Its step counts without that dump.
fn find_after(observer: &Observer, origin: &str, dumps: &Dumps, wanted: &Break) -> Answer<Option<Break>> {
    let mut breaks = observer.judge(&format!("{origin}{}", dumps.text), &observer.settings_for(wanted))?.breaks;
    if !origin.is_empty() {
        // Step 2 has all that the passes before this one did.
        breaks.retain(|one| one.step > 2);
        breaks.iter_mut().for_each(|one| one.step -= 1);
    }
    let is_in_same_pass = |one: &Break| wanted.pass.is_none() || one.pass == wanted.pass;
    Ok(breaks.into_iter().find(|one| one.healed_at.is_none() && is_in_same_pass(one) && is_alike(one, wanted)))
}

/// The ways in which the pass of a dump may have been run. The headers of MLIR 22 do not show its options.
fn variants(pipeline: &Pipeline, dumps: &Dumps, start: usize) -> Vec<PipelinePass> {
    let header = dumps.header(start);
    let op = &header.scope.as_ref().unwrap_or(&dumps.log.dumps[start].extent.key).name;
    let mut variants = Vec::new();
    for pass in &pipeline.passes {
        let runs_on_op = pass.anchors.last().is_some_and(|anchor| anchor == op || anchor == "any");
        if pass.name == header.pass && runs_on_op && !variants.contains(pass) {
            variants.push(pass.clone());
        }
    }
    variants.truncate(MOST_VARIANTS);
    // A pass that another one runs is not in the pipeline.
    if variants.is_empty() {
        let mut anchors = vec![MODULE.name.to_string(), op.clone()];
        anchors.dedup();
        variants.push(PipelinePass { anchors, name: header.pass.clone(), options: parse_options(&header.options) });
    }
    variants
}
