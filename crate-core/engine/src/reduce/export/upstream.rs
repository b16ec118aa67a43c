//! Finding a run of mlir-opt that shows a break of Crease's own run.
//!
//! mlir-opt has no guards, lacks some of Crease's passes, and looks at the IR only where a pass ends. So Crease tries
//! each command on its own stand-in for mlir-opt, and where none fails, the export runs Crease.

use super::{Export, Line, Symptom};
use crate::data::opt::{OptOptions, OptOutput};
use crate::data::{Behavior, Break, BreakKind, Diagnostic, Release, Settings, Severity};
use crate::define::{MODULE, Pass, PassOptions, PassTraits};
use crate::passes::pipeline::Pipeline;
use crate::reduce::program::Program;
use crate::reduce::{Optimizer, Reproduction, reproduce};
use crate::registry;
use crate::timeline::Session;
use crate::timeline::run::UNDEFINED_BEHAVIOUR;

const PROVENANCE: &str =
    "Found and reduced with Crease, which follows mlir-opt 22.1.8. Run the command to confirm it with your build.";

/// A reduced input takes mlir-opt a fraction of this.
const HANG_SECONDS: u32 = 10;

/// How far into a pass the search goes for a point at which a break has not healed yet.
const MOST_REWRITES: u32 = 64;

const REWRITE_LIMIT: &str = "max-num-rewrites";

fn has_option(pass: &Pass, name: &str) -> bool {
    pass.options.iter().any(|option| option.name == name)
}

fn set_option(options: &mut PassOptions, name: &str, value: String) {
    options.0.retain(|(option, _)| option != name);
    options.0.push((name.into(), value));
}

/// The user's settings, as far as mlir-opt can follow them.
pub fn settings_of_mlir_opt(session: &Session) -> Settings {
    let (pipeline, _) = session.plan.pipeline.without(&|pass| pass.traits.contains(PassTraits::CREASE_ONLY));
    let Settings { fuel, input, entry, .. } = session.settings.clone();
    Settings { pipeline: pipeline.to_string(), fuel, input, entry, ..Settings::default() }
}

/// What mlir-opt does with a text.
pub fn stand_in(opt: Optimizer, text: &str, settings: &Settings) -> OptOutput {
    let options = OptOptions { allow_unregistered_dialect: true, ..OptOptions::default() };
    opt(text, settings, &options).unwrap_or_default()
}

pub fn first_error(output: &OptOutput) -> Option<&Diagnostic> {
    output.diagnostics.iter().find(|one| one.severity == Severity::Error)
}

/// The first passes of a pipeline. With `rewrites`, the last stops after so many, or else there is no such pipeline.
fn cut_short(pipeline: &Pipeline, passes: usize, rewrites: Option<u32>) -> Option<String> {
    let mut seen = 0;
    let mut is_limited = false;
    let short = pipeline.edited(&mut |pass, options| {
        seen += 1;
        if let Some(rewrites) = rewrites
            && seen == passes
            && has_option(pass, REWRITE_LIMIT)
        {
            set_option(options, "max-iterations", "1".into());
            set_option(options, REWRITE_LIMIT, rewrites.to_string());
            is_limited = true;
        }
        seen <= passes
    });
    (passes <= seen && is_limited == rewrites.is_some()).then(|| short.to_string())
}

/// The shortest part of the pipeline that ends with the break still there. Later passes might heal it, or fail. The last
/// pass may be stopped after up to `most_rewrites`.
pub fn pipeline_that_ends_broken(text: &str, plain: &Settings, found: &Break, most_rewrites: u32) -> Option<String> {
    let whole = Pipeline::parse(&plain.pipeline, &|_| false).ok()?;
    let lasting = Break { healed_at: None, ..found.clone() };
    let ends_broken = |pipeline: &String| {
        reproduce(text, &Settings { pipeline: pipeline.clone(), ..plain.clone() }, &lasting).is_some()
    };
    for passes in 1.. {
        let to_its_end = cut_short(&whole, passes, None)?;
        let partly = (1..=most_rewrites).map_while(|count| cut_short(&whole, passes, Some(count)));
        if let Some(pipeline) = [to_its_end].into_iter().chain(partly).find(ends_broken) {
            return Some(pipeline);
        }
    }
    None
}

/// An error is a sentence on why no run of mlir-opt shows the break.
fn with_mlir_opt(Reproduction { session, found }: &Reproduction, opt: Optimizer) -> Result<(Line, Symptom), String> {
    let is_of_other_release = session.report.release.is_some();
    let respelt;
    let mut text = &*session.source.text;
    if is_of_other_release && let Some(program) = Program::of_input(&session.source, &session.plan) {
        respelt = program.print_as_reference();
        text = &respelt;
    }
    let mut plain = settings_of_mlir_opt(session);
    if let Some(error) = first_error(&stand_in(opt, text, &Settings::default())) {
        return Err(format!("mlir-opt 22 may refuse this input, as 'crease opt' does: {}.", error.message));
    }
    let unseen = match found.healed_at {
        _ if reproduce(text, &plain, found).is_none() => {
            "The break needs guards, rules or passes that mlir-opt does not have."
        }
        Some(_) => "The break heals before mlir-opt could be made to show it.",
        None => "mlir-opt does not show the break.",
    };
    plain.pipeline = pipeline_that_ends_broken(text, &plain, found, found.step.min(MOST_REWRITES)).ok_or(unseen)?;
    let output = stand_in(opt, text, &plain);
    let reader = Line::new("mlir-opt").word("--allow-unregistered-dialect");
    let mut run = Line::new("mlir-opt");
    let symptom = match found.kind {
        BreakKind::Loop => Symptom::Hang { seconds: HANG_SECONDS },
        BreakKind::Crash => Symptom::Failure { reader: Some(reader) },
        BreakKind::Invalid if output.output.is_empty() => Symptom::Failure { reader: Some(reader) },
        BreakKind::Invalid if first_error(&output).is_some() => Symptom::Unreadable { reader },
        BreakKind::Invalid => return Err(unseen.into()),
        _ if first_error(&output).is_some() => return Err("mlir-opt fails on this input for another reason.".into()),
        BreakKind::Nonconforming => {
            plain.pipeline.extend(registry::standards().map(|standard| format!(",{}", standard.validation)));
            first_error(&stand_in(opt, text, &plain)).ok_or(unseen)?;
            Symptom::Failure { reader: None }
        }
        // Only the other release can tell just what it prints, so FileCheck has nothing to look for.
        BreakKind::Meaning if is_of_other_release => {
            let flags = own_argument_flags(&plain, found);
            let bisect = flags.iter().fold(Line::new("crease").word("bisect"), |line, flag| line.word(flag));
            run = bisect.word("--").word("mlir-opt");
            Symptom::Failure { reader: None }
        }
        BreakKind::Meaning => wrong_output(text, &plain, found, output.output, opt),
    };
    let strict = opt(text, &Settings::default(), &OptOptions::default()).unwrap_or_default();
    if first_error(&strict).is_some() {
        run = run.word("--allow-unregistered-dialect");
    }
    Ok((run.word(&format!("--pass-pipeline={}({})", MODULE.name, plain.pipeline)).input(), symptom))
}

/// The right output is known if a guard avoids the break. Other defects stay unguarded, as their fix is another matter.
fn wrong_output(text: &str, plain: &Settings, found: &Break, wrong: String, opt: Optimizer) -> Symptom {
    let guarded = Settings { fixes: Vec::from_iter(found.defect.clone()), ..plain.clone() };
    let right = stand_in(opt, text, &guarded).output;
    // FileCheck finds a line in any that contains it.
    let differs = right.lines().zip(wrong.lines()).any(|(right, wrong)| !wrong.contains(right.trim()));
    if differs { Symptom::Lacks { right } } else { Symptom::Prints { wrong } }
}

/// Crease finds again by itself the inputs that it has made up.
fn own_argument_flags(settings: &Settings, found: &Break) -> Vec<String> {
    if settings.input.is_empty() { Vec::new() } else { crate::reduce::argument_flags(found) }
}

fn release_note(release: &Release) -> String {
    format!(
        "The input seems to be from {}, and needs that release's mlir-opt. The break was found with MLIR 22's rules, \
         so yours may not have it.",
        release.name
    )
}

/// The run of Crease itself, and the settings that it has.
fn with_crease(Reproduction { session, found }: &Reproduction) -> (Line, Settings) {
    let mut settings = session.settings.clone();
    let disabled = std::mem::take(&mut settings.disabled_rules);
    let pipeline = session.plan.pipeline.edited(&mut |pass, options| {
        if !disabled.is_empty() && has_option(pass, "disable-patterns") {
            let mut names = options.list("disable-patterns");
            names.extend(disabled.iter().map(String::as_str));
            let names = names.join(",");
            set_option(options, "disable-patterns", names);
        }
        true
    });
    settings.pipeline = pipeline.to_string();
    let mut run = Line::new("crease").word("explain").word("--strict");
    if !session.plan.user_rules.rules.is_empty() {
        run = run.word("--rules").rules();
    }
    let mut flags = vec![format!("--pass-pipeline={}", settings.pipeline)];
    if settings.behavior == Behavior::Fixed {
        flags.push("--behavior=fixed".into());
    }
    flags.extend(settings.fixes.iter().map(|id| format!("--fix={id}")));
    flags.extend(settings.fuel.map(|fuel| format!("--fuel={fuel}")));
    flags.extend(own_argument_flags(&settings, found));
    (flags.iter().fold(run, |run, flag| run.word(flag)).input(), settings)
}

pub fn export<'a>(reduced: &'a Reproduction, opt: Optimizer) -> Export<'a> {
    let Reproduction { session, found } = reduced;
    let source = &*session.source.text;
    let mut unreliable = None;
    let mut notes = Vec::from_iter(session.report.release.as_ref().map(release_note));
    let note = match with_mlir_opt(reduced, opt) {
        Ok((run, _)) if found.code == UNDEFINED_BEHAVIOUR => {
            unreliable = Some(run.within(HANG_SECONDS));
            "mlir-opt may survive this unless it is built with assertions and sanitizers. So the second command runs \
             Crease, which fails whatever your build does. Drop that one with the fix."
                .into()
        }
        Ok((run, symptom)) => {
            if found.healed_at.is_some() {
                notes.push("Later rewrites hide the break, so the passes stop before those.".into());
            }
            return Export { found, source, run, symptom, notes, rules: None, provenance: PROVENANCE };
        }
        Err(why) => format!("{why} So this runs Crease, and says nothing of your build of mlir-opt."),
    };
    let (run, settings) = with_crease(reduced);
    let rules = (!session.plan.user_rules.rules.is_empty()).then_some(&*session.settings.rules);
    notes.push(note);
    if reproduce(source, &settings, found).is_none() {
        let disabled = session.settings.disabled_rules.join(", ");
        notes.push(format!("This command does NOT show the break, since it cannot switch off {disabled}."));
    }
    Export {
        found,
        source,
        run,
        symptom: Symptom::Explained { unreliable },
        notes,
        rules,
        provenance: "Found and reduced with Crease.",
    }
}
