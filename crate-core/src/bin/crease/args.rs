//! The command line. Flags take one dash or two, as mlir-opt's do.

mod command;
mod files;
mod foreign;
mod opt;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use crease_core::api::{self, Behavior, Settings};

use super::inputs;

#[derive(Clone, Copy)]
pub enum Verb {
    Opt,
    Explain,
    Check,
    Run,
    Reduce,
    Bisect,
    Prove,
    Translate,
    Infer,
}

impl Verb {
    fn named(name: &str) -> Verb {
        match name {
            "opt" => Verb::Opt,
            "explain" => Verb::Explain,
            "check" => Verb::Check,
            "run" => Verb::Run,
            "reduce" => Verb::Reduce,
            "bisect" => Verb::Bisect,
            "prove" => Verb::Prove,
            "translate" => Verb::Translate,
            "infer" => Verb::Infer,
            _ => unreachable!("clap accepts only the verbs that `command` declares"),
        }
    }
}

pub struct Invocation {
    pub verb: Verb,
    /// None if the verb runs a command, and else at least one. Only `explain`, `check` and `run` take more.
    pub files: Vec<String>,
    pub rules_file: Option<String>,
    pub settings: Settings,
    /// All that follows the verb, as it was given.
    pub words: Vec<String>,
    matches: ArgMatches,
}

/// The value of an `--arg` or of an `--input`.
pub enum GivenArgument<'a> {
    Attribute(&'a str),
    File(&'a str),
}

/// A switch that also takes a value, as in `--verify-each=false`.
fn flag(name: &'static str, help: &'static str) -> Arg {
    let arg = Arg::new(name).long(name).help(help).value_name("BOOL").hide_possible_values(true);
    arg.num_args(0..=1).require_equals(true).default_missing_value("true").value_parser(BoolishValueParser::new())
}

fn verb(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about).args_override_self(true).args([
        Arg::new("FILE").help("The input, or - for standard input").default_value(inputs::STDIN),
        flag("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
        Arg::new("behavior")
            .long("behavior")
            .help("Do what mlir-opt 22 does, or guard against its known defects")
            .value_parser(["mlir-22", "fixed"])
            .default_value("mlir-22"),
        Arg::new("fix")
            .long("fix")
            .value_name("ID")
            .help("Guard against one defect")
            .value_delimiter(',')
            .action(ArgAction::Append),
        files::max_errors(),
    ])
}

fn with_passes(command: Command) -> Command {
    let passes = api::passes().into_iter().map(|(name, summary)| {
        let arg = Arg::new(name).long(name).help(summary).help_heading("Passes").value_name("OPTIONS");
        arg.num_args(0..=1).require_equals(true).default_missing_value("").action(ArgAction::Append)
    });
    let pipeline =
        Arg::new("pass-pipeline").long("pass-pipeline").short('p').value_name("PIPELINE").action(ArgAction::Append);
    command.args(passes).args([
        pipeline.help("Passes in pipeline syntax: builtin.module(func.func(cse))").help_heading("Passes"),
        Arg::new("rules").long("rules").value_name("FILE").help("Rules of your own, in PDLL or as pdl.pattern ops"),
        Arg::new("disable-rule")
            .long("disable-rule")
            .value_name("NAME")
            .help("Never apply this rule, pattern or fold, such as 'fold(arith.addi)'")
            .action(ArgAction::Append),
        foreign::carrier(),
        flag("mlir-disable-threading", "Has no effect: Crease uses one thread"),
    ])
}

/// For the verbs that run functions.
fn with_call(command: Command) -> Command {
    command.args([
        Arg::new("entry").long("entry").value_name("NAME").help("The function that takes the arguments"),
        Arg::new("arg")
            .long("arg")
            .value_name("ATTRIBUTE")
            .help("The next argument, such as '300 : index'")
            .allow_hyphen_values(true)
            .action(ArgAction::Append),
        Arg::new("input")
            .long("input")
            .value_name("FILE")
            .help("The next arguments, from a .npy file or a file of attributes")
            .action(ArgAction::Append),
        Arg::new("fuel")
            .long("fuel")
            .value_name("AMOUNT")
            .help("How much work running and proving functions may take, such as 500M or 2e9")
            .value_parser(api::fuel::read),
        flag("no-proofs", "Only test the changed functions, and try no proof"),
    ])
}

fn several_files(file: Arg) -> Arg {
    file.num_args(1..)
        .help("The input, a dump log, both, a dump folder, or versions in their order; - is standard input")
}

fn command() -> Command {
    let json = || flag("json", "Print a JSON report");
    let explain =
        verb("explain", "Runs passes step by step or reads a dump log, and shows each step that breaks the IR");
    let explain = files::with_steps(files::with_readings(with_passes(with_call(explain)))).args([
        json(),
        flag("strict", "Exit with 3 for a break that healed, too"),
        Arg::new("inside")
            .long("inside")
            .value_name("STEP")
            .help("In a dump log, replay the pass of this step one rewrite at a time")
            .value_parser(value_parser!(u32))
            .conflicts_with("json"),
        flag("no-meaning", "Do not run the changed functions to compare their results")
            .conflicts_with_all(["arg", "input"]),
    ]);
    let run = with_passes(with_call(verb("run", "Interprets a function, checking each op's preconditions")))
        .mut_arg("FILE", several_files)
        .args([
            Arg::new("vscale")
                .long("vscale")
                .value_name("NUMBER")
                .help("What scalable dimensions are multiplied by")
                .default_value("1"),
            Arg::new("step")
                .long("step")
                .value_name("STEP")
                .help("Run the IR as it is after this step of a log or of the passes; 0 is the input")
                .value_parser(value_parser!(u32)),
            Arg::new("replay")
                .long("replay")
                .value_name("STEP[:FUNCTION]")
                .help("Run the input on which 'explain' finds that this step changes the results")
                .conflicts_with("vscale"),
        ]);
    Command::new("crease")
        .about("Names the rewrite that broke your MLIR")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            opt::command(),
            explain,
            files::with_many_files(verb(
                "check",
                "Verifies the input; ops of unknown dialects are carried along unchecked",
            ))
            .arg(json()),
            run,
            command::with_command(with_passes(with_call(verb(
                "reduce",
                "Prints a smallest input that has the same break",
            ))))
            .arg(
                Arg::new("format")
                    .long("format")
                    .help("Bare IR, a lit test or a bug report")
                    .value_parser(["mlir", "lit", "markdown"])
                    .default_value("mlir"),
            ),
            command::bisect(),
            Command::new("prove")
                .about("Proves or refutes each of your rules, with no input IR")
                .after_help("Exits with 0 if every rule is proved, 3 if one is wrong, 4 if one is not decided or there is none, and 1 for an error in the rules.")
                .args_override_self(true)
                .args([
                    Arg::new("FILE")
                        .value_name("RULES")
                        .help("The rules, in PDLL or as pdl.pattern ops, or - for standard input")
                        .default_value(inputs::STDIN),
                    json(),
                    files::max_errors(),
                ]),
            verb("translate", "Prints LLVM IR for a module of the llvm dialect"),
            verb("infer", "Shows declared beside inferred result types"),
        ])
}

/// Turns `-canonicalize` into `--canonicalize`, which clap would read as a row of short flags.
fn with_two_dashes(arg: OsString) -> OsString {
    let Some(flag) = arg.to_str().and_then(|text| text.strip_prefix('-')) else { return arg };
    let name = flag.split_once('=').map_or(flag, |(name, _)| name);
    let is_long = name.len() > 1 && name.starts_with(char::is_alphabetic);
    if is_long { [OsStr::new("-"), &arg].into_iter().collect() } else { arg }
}

/// Each value of a flag, with its position on the command line.
fn placed_values<'a>(matches: &'a ArgMatches, flag: &str) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
    let positions = matches.indices_of(flag).into_iter().flatten();
    positions.zip(matches.get_many(flag).into_iter().flatten().map(String::as_str))
}

/// The pass flags, in the order given.
fn pipeline(matches: &ArgMatches) -> String {
    let passes = api::passes().into_iter().map(|(name, _)| name);
    let mut flags: Vec<_> = foreign::passes(matches).collect();
    for name in passes.chain(["pass-pipeline"]) {
        // It is an error to ask for a flag that the verb does not have.
        let Ok(Some(values)) = matches.try_get_many::<String>(name) else { continue };
        let positions = matches.indices_of(name).into_iter().flatten();
        for (position, options) in positions.zip(values) {
            flags.push((position, format!("--{name}={{{options}}}")));
        }
    }
    flags.sort();
    let flags: Vec<_> = flags.into_iter().map(|(_, flag)| flag).collect();
    flags.join(" ")
}

impl Invocation {
    /// The first argument is the program's name. A request for the help or the version is an error too.
    pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Invocation, clap::Error> {
        let mut args: Vec<_> = args.into_iter().collect();
        for arg in args.iter_mut().take_while(|arg| *arg != "--") {
            *arg = with_two_dashes(std::mem::take(arg));
        }
        let words = args.iter().skip(2).map(|word| word.to_string_lossy().into()).collect();
        let is_bisect = args.get(1).is_some_and(|verb| verb == "bisect");
        let with_tip = |error| if is_bisect { command::with_tip_on_dashes(error) } else { error };
        let mut matches = foreign::parse(command, args).map_err(with_tip)?;
        let (verb, matches) = matches.remove_subcommand().expect("clap requires a verb");
        let mut invocation = Invocation {
            verb: Verb::named(&verb),
            files: Vec::new(),
            rules_file: None,
            settings: Settings::default(),
            words,
            matches,
        };
        invocation.settings = invocation.read_settings();
        invocation.read_files();
        invocation.read_command()?;
        Ok(invocation)
    }

    fn read_settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.pipeline = pipeline(&self.matches);
        settings.no_meaning = matches!(self.verb, Verb::Explain) && self.has("no-meaning");
        if let Ok(Some(names)) = self.matches.try_get_many::<String>("disable-rule") {
            settings.disabled_rules = names.cloned().collect();
        }
        if !matches!(self.verb, Verb::Bisect | Verb::Prove) {
            settings.behavior = if self.text("behavior") == Some("fixed") { Behavior::Fixed } else { Behavior::Mlir22 };
            settings.fixes = self.texts("fix");
        }
        if self.runs_functions() {
            settings.fuel = self.matches.get_one("fuel").copied();
            settings.no_proofs = self.has("no-proofs");
            settings.entry = self.text("entry").unwrap_or_default().into();
        }
        settings
    }

    fn runs_functions(&self) -> bool {
        matches!(self.verb, Verb::Explain | Verb::Run | Verb::Reduce | Verb::Bisect)
    }

    /// In the order given.
    pub fn arguments(&self) -> Vec<GivenArgument<'_>> {
        if !self.runs_functions() {
            return Vec::new();
        }
        let attributes =
            placed_values(&self.matches, "arg").map(|(place, text)| (place, GivenArgument::Attribute(text)));
        let files = placed_values(&self.matches, "input").map(|(place, file)| (place, GivenArgument::File(file)));
        let mut arguments: Vec<_> = attributes.chain(files).collect();
        arguments.sort_by_key(|(place, _)| *place);
        arguments.into_iter().map(|(_, argument)| argument).collect()
    }

    /// Among several files, one that is named like a file of rules needs no `--rules`.
    fn read_files(&mut self) {
        if matches!(self.verb, Verb::Bisect) {
            return;
        }
        self.files = self.texts("FILE");
        // Only the verbs that run passes have this flag.
        if let Ok(file) = self.matches.try_get_one("rules") {
            self.rules_file = file.cloned();
        }
        if self.rules_file.is_none()
            && !matches!(self.verb, Verb::Check)
            && self.files.len() > 1
            && let Some(index) = self.files.iter().position(|file| api::files::holds_rules(file))
        {
            self.rules_file = Some(self.files.remove(index));
        }
    }

    /// Like the other accessors, this panics in a debug build if the verb has no such flag.
    pub fn has(&self, flag: &str) -> bool {
        self.matches.get_one(flag) == Some(&true)
    }

    pub fn text(&self, flag: &str) -> Option<&str> {
        self.matches.get_one(flag).map(String::as_str)
    }

    pub fn texts(&self, flag: &str) -> Vec<String> {
        self.matches.get_many(flag).into_iter().flatten().cloned().collect()
    }

    pub fn number(&self, flag: &str) -> Option<u32> {
        self.matches.get_one(flag).copied()
    }

    pub fn file_name(&self) -> &str {
        self.files.first().map_or("", |file| inputs::shown_name(file))
    }

    /// `None` stands for standard output.
    pub fn output_file(&self) -> Option<&Path> {
        match self.verb {
            Verb::Opt => self.text("output").filter(|&file| file != "-").map(Path::new),
            _ => None,
        }
    }
}
