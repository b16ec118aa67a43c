//! Flags that Crease does not know, and that may be passes of the user's compiler.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};
use crease_core::api;

use super::{Invocation, opt, placed_values};

/// The hidden flag that carries them past clap, so that they keep their place among Crease's own passes.
const CARRIER: &str = "unknown-flag";

pub fn carrier() -> Arg {
    Arg::new(CARRIER).long(CARRIER).hide(true).allow_hyphen_values(true).action(ArgAction::Append)
}

/// An unknown flag is an error here only if it cannot be a pass, or looks like one of Crease's own misspelt.
pub fn parse(command: fn() -> Command, args: Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    let mut error = match command().try_get_matches_from(&args) {
        Err(error) if error.kind() == ErrorKind::UnknownArgument => error,
        parsed => return parsed,
    };
    if let Some(carried) = carried(&command(), args) {
        return parse(command, carried);
    }
    if let Some(why) = error.get(ContextKind::InvalidArg).and_then(|flag| opt::why_refused(&flag.to_string())) {
        return Err(clap::Error::raw(ErrorKind::UnknownArgument, why + "\n"));
    }
    // clap's own tip is to put `--` before the flag, which would make a file or a command of it.
    error.remove(ContextKind::Suggested);
    Err(error)
}

fn name_of(word: &str) -> Option<&str> {
    word.strip_prefix("--")?.split('=').next()
}

/// `None` unless some flag may be a pass. Those that are misspelt stay, for clap to correct.
fn carried(command: &Command, mut args: Vec<OsString>) -> Option<Vec<OsString>> {
    let verb = command.find_subcommand(args.get(1)?)?;
    let own: Vec<_> = verb.get_arguments().filter_map(Arg::get_long).chain(["help", "version"]).collect();
    if !own.contains(&CARRIER) {
        return None;
    }
    let of_any_verb: Vec<_> =
        command.get_subcommands().flat_map(Command::get_arguments).filter_map(Arg::get_long).collect();
    let mut has_pass = false;
    for arg in args.iter_mut().take_while(|arg| *arg != "--") {
        let Some(name) = arg.to_str().and_then(name_of) else { continue };
        let is_pass = api::may_be_pass(name);
        if own.iter().any(|flag| is_near(name, flag)) || is_pass && of_any_verb.contains(&name) {
            continue;
        }
        has_pass |= is_pass;
        *arg = format!("--{CARRIER}={}", arg.display()).into();
    }
    has_pass.then_some(args)
}

/// clap's own measure is too wide for this: it takes `--inline` for `--inside`.
fn is_near(name: &str, flag: &str) -> bool {
    let tolerance = if flag.len() < 8 { 1 } else { 2 };
    flag.starts_with(name) || strsim::osa_distance(name, flag) <= tolerance
}

fn placed(matches: &ArgMatches) -> impl Iterator<Item = (usize, &str)> {
    let is_given = matches.try_contains_id(CARRIER).unwrap_or(false);
    is_given.then(|| placed_values(matches, CARRIER)).into_iter().flatten()
}

fn is_pass(word: &str) -> bool {
    name_of(word).is_some_and(api::may_be_pass)
}

/// Each with its position on the command line, written as [`api::Settings::pipeline`] takes it.
pub fn passes(matches: &ArgMatches) -> impl Iterator<Item = (usize, String)> {
    placed(matches).filter(|(_, word)| is_pass(word)).map(|(position, word)| {
        let (flag, options) = word.split_once('=').unwrap_or((word, ""));
        (position, format!("{flag}={{{options}}}"))
    })
}

impl Invocation {
    pub fn has_unknown_flags(&self) -> bool {
        placed(&self.matches).next().is_some()
    }

    /// Those that are no passes, such as `--split-input-file`.
    pub fn unknown_options(&self) -> impl Iterator<Item = &str> {
        placed(&self.matches).map(|(_, word)| word).filter(|word| !is_pass(word))
    }
}
