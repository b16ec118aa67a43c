//! Refusing passes that Crease lacks, with the command to run instead.

use std::io::Read;

use crease_core::api::page::{AskedRun, Referral};

use super::args::{Invocation, Verb};
use super::ask;
use super::inputs::STDIN;
use super::listing::Listing;
use super::outcome::Failure;

pub struct Refusal {
    pub why: String,
    pub commands: Vec<String>,
}

impl Refusal {
    /// Of the runs that a file asks for. `file` is its name on the command line.
    pub fn of_runs(runs: &[AskedRun], verb: Verb, file: &str) -> Option<Refusal> {
        let (first, referral) = runs.iter().find_map(|run| Some((run, run.referral.as_ref()?)))?;
        let referrals = runs.iter().filter_map(|run| run.referral.as_ref());
        Some(Refusal {
            why: format!("cannot follow {}: {}", first.name(), referral.why),
            commands: referrals.filter_map(|referral| command(referral, verb, file)).collect(),
        })
    }

    fn of_flags(mut referral: Referral, invocation: &Invocation, file: &str, text: &str) -> Refusal {
        let mut options: Vec<_> = invocation.unknown_options().collect();
        if invocation.has("allow-unregistered-dialect") {
            options.push("--allow-unregistered-dialect");
        }
        if text.lines().any(|line| line.trim() == "// -----") && !options.iter().any(|it| it.starts_with("--split")) {
            options.push("--split-input-file");
        }
        for words in &mut referral.commands {
            words.splice(1..1, options.iter().map(|option| option.replace('%', "%%")));
        }
        Refusal { commands: Vec::from_iter(command(&referral, invocation.verb, file)), why: referral.why }
    }
}

pub fn command(referral: &Referral, verb: Verb, file: &str) -> Option<String> {
    let verb = if matches!(verb, Verb::Reduce) { "reduce" } else { "bisect" };
    if file != STDIN && file.starts_with('-') {
        return referral.command(verb, &format!("./{file}"));
    }
    referral.command(verb, file)
}

impl From<Refusal> for Failure {
    fn from(Refusal { why, commands }: Refusal) -> Failure {
        let advice = if commands.is_empty() {
            "Name the passes to run, or give your compiler's command to 'crease bisect'."
        } else {
            "Let Crease drive your own compiler instead:"
        };
        let commands: String = commands.iter().map(|command| format!("\n  {command}")).collect();
        Failure::usage(format!("{why}\n{advice}{commands}"))
    }
}

/// Lists the files, unless the command line names a pass that Crease lacks.
pub fn list_unless_refused(invocation: &Invocation, stdin: &mut dyn Read) -> Result<Listing, Failure> {
    let Some(referral) = ask::referral(&invocation.settings.pipeline) else {
        return Ok(Listing::of(invocation, stdin));
    };
    // A wrong flag must not leave the user waiting for input.
    if invocation.has_unknown_flags() && invocation.files == [STDIN] {
        return Err(Refusal::of_flags(referral, invocation, STDIN, "").into());
    }
    let listing = Listing::of(invocation, stdin);
    let entries: Vec<_> = listing.entries().collect();
    let is_log = |text: &str| ask::inspect(text).parts.is_empty();
    let reads_logs = matches!(invocation.verb, Verb::Explain | Verb::Run) && !invocation.has_unknown_flags();
    if reads_logs && entries.len() <= 2 && entries.iter().any(|entry| entry.text().is_ok_and(|text| is_log(&text))) {
        // The log says which passes ran.
        return Ok(listing);
    }
    let text = entries[0].text().unwrap_or_default();
    let mut failure = Failure::from(Refusal::of_flags(referral, invocation, &entries[0].name, &text));
    if entries.len() > 1 {
        failure.message += "\nIt takes one file at a time.";
    }
    failure.message += "\n--help lists the passes and flags that Crease has.";
    Err(failure)
}
