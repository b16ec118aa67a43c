//! Finding a command with which the user's compiler shows the break by itself, with no Crease to read its dumps.

use crate::compiler::Witness;
use crate::compiler::{Case, Command, Ending, Job, Observer, Pipeline};
use crate::data::BreakKind;
use crate::reduce::argument_flags;
use crate::reduce::export::{Export, Line, Symptom};
use crate::timeline::{Answer, is_failure};

const PROVENANCE: &str = "Found and reduced with Crease, which ran this compiler on this input.";

const ONE_THREAD: &str = "--mlir-disable-threading";

/// The command, with something else where it names its input.
fn with_input(observer: &Observer, command: &Command, input: &dyn Fn(Line) -> Line) -> Line {
    let name = observer.compiler.input_index().map(|index| &observer.compiler.command()[index]);
    let position = command.words.iter().rposition(|word| Some(word) == name);
    let mut line = Line::new(&command.words[0]);
    for (index, word) in command.words.iter().enumerate().skip(1) {
        line = if Some(index) == position { input(line) } else { line.word(word) };
    }
    line
}

pub fn command_line(observer: &Observer, command: &Command) -> Line {
    let line = with_input(observer, command, &Line::input);
    if observer.compiler.input_index().is_some() { line } else { line.then("<").input() }
}

fn fails(observer: &mut Observer, case: &Case, flags: &[&str]) -> Answer<bool> {
    let job = Job { command: case.command.with(flags).words, input: case.input.as_deref(), action_log: None };
    Ok(!matches!(observer.compiler.run(&job)?.ending, Ending::Exited(0) | Ending::CutShort))
}

/// For a compiler that fails only with some of the flags for dumps, those are added.
fn failing_command(observer: &mut Observer, case: &Case) -> Answer<Option<Command>> {
    for flags in [&[][..], &[ONE_THREAD], &[ONE_THREAD, "--mlir-print-ir-after-all"]] {
        if fails(observer, case, flags)? {
            return Ok(Some(case.command.with(flags)));
        }
    }
    Ok(None)
}

/// For a compiler that succeeds, and whose output is invalid or computes something else.
fn wrong_output(observer: &mut Observer, best: &Witness, pipeline: Option<&Pipeline>) -> Answer<(Line, Symptom)> {
    let Witness { case, dumps, found, .. } = best;
    let broken = (found.step as usize).clamp(1, dumps.log.dumps.len()) - 1;
    let wrong = dumps.module_at(broken).unwrap_or_else(|| dumps.ir(broken).into());
    let is_last_pass = |pipeline: &&Pipeline| pipeline.passes.last().map(|pass| &pass.name) == found.pass.as_ref();
    let Some(pipeline) = pipeline.filter(is_last_pass) else {
        // The result is not the IR after the pass at fault, and may not be IR at all.
        let after = format!("--mlir-print-ir-after={}", dumps.header(broken).pass);
        let command = case.command.with(&[&after, "--mlir-print-ir-module-scope", ONE_THREAD, "-o", "/dev/null"]);
        return Ok((command_line(observer, &command).then("2>&1"), Symptom::Prints { wrong }));
    };
    let run = command_line(observer, &case.command);
    let result = dumps.module_at(dumps.log.dumps.len() - 1).unwrap_or(wrong);
    let reading = Case { command: pipeline.rest.clone(), input: Some(result.clone()) };
    if found.kind == BreakKind::Invalid && fails(observer, &reading, &[])? {
        let reader = with_input(observer, &reading.command, &|line| line.word("-"));
        return Ok((run, Symptom::Unreadable { reader }));
    }
    Ok((run, Symptom::Prints { wrong: result }))
}

pub fn export<'a>(observer: &mut Observer, best: &'a Witness, pipeline: Option<&Pipeline>) -> Answer<Export<'a>> {
    let Witness { case, dumps, found, needs_arguments } = best;
    let mut notes = Vec::new();
    let (run, symptom) = if is_failure(found) {
        let failing = failing_command(observer, case)?;
        if failing.is_none() {
            notes.push("The command did NOT fail when it was run once more, so the failure is not reliable.".into());
        }
        let symptom = match dumps.ending {
            Ending::TimedOut(seconds) => Symptom::Hang { seconds: seconds.ceil() as u32 },
            _ => Symptom::Failure { reader: None },
        };
        (command_line(observer, failing.as_ref().unwrap_or(&case.command)), symptom)
    } else {
        wrong_output(observer, best, pipeline)?
    };
    if *needs_arguments && found.kind == BreakKind::Meaning {
        let flags = argument_flags(found).iter().fold(Line::new("bisect"), |line, flag| line.word(flag));
        notes.push(format!("Crease's own inputs miss the difference. To see it, use: crease {}", flags.for_shell()));
    }
    let program = &case.command.words[0];
    if program.contains('/') && !program.starts_with('/') {
        notes.push(format!("{program} is relative to the folder in which Crease ran, and lit runs a test in another."));
    }
    let source = case.input.as_deref().unwrap_or_default();
    Ok(Export { found, source, run, symptom, notes, rules: None, provenance: PROVENANCE })
}
