//! The command line. Flags take one dash or two, as mlir-opt's do.

use clap::builder::BoolishValueParser;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use crease_core::api::{self, Behavior, OptOptions, Settings};

pub struct Invocation {
    pub verb: String,
    /// At least one. Only `explain` takes more.
    pub files: Vec<String>,
    pub rules_file: Option<String>,
    pub settings: Settings,
    pub matches: ArgMatches,
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    let arg = Arg::new(name).long(name).help(help).value_name("BOOL").hide_possible_values(true);
    arg.num_args(0..=1).require_equals(true).default_missing_value("true").value_parser(BoolishValueParser::new())
}

fn verb(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about).args_override_self(true).args([
        Arg::new("FILE").help("The input, or - for standard input").default_value("-"),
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
        flag("mlir-disable-threading", "Has no effect: Crease uses one thread"),
    ])
}

fn command() -> Command {
    let json = || flag("json", "Print a JSON report");
    let opt = with_passes(verb("opt", "Stands in for mlir-opt")).args([
        Arg::new("output").short('o').value_name("FILE").help("Write the result here"),
        flag("split-input-file", "Treat the parts between '// -----' lines as separate inputs"),
        flag("verify-each", "Verify after each pass [default: true]"),
        flag("verify-diagnostics", "Hold errors to the expected-error comments, by line"),
        flag("mlir-print-op-generic", "Print generic syntax"),
        flag("mlir-print-debuginfo", "Print locations"),
        flag("mlir-print-local-scope", "Print no aliases"),
        flag("mlir-print-ir-before-all", "Print the IR to standard error before each pass"),
        flag("mlir-print-ir-after-all", "Print the IR to standard error after each pass"),
        Arg::new("elide")
            .long("mlir-elide-elementsattrs-if-larger")
            .value_name("COUNT")
            .help("Leave out literals with more elements than this")
            .value_parser(value_parser!(u64)),
    ]);
    let explain = with_passes(verb(
        "explain",
        "Runs passes step by step or reads a dump log, and shows each step that breaks the IR",
    ))
    .mut_arg("FILE", |file| {
        file.num_args(1..)
            .help("The input, a dump log, both, a dump folder, or versions in their order; - is standard input")
    })
    .args([
        json(),
        flag("strict", "Exit with 3 for a break that healed, too"),
        Arg::new("inside")
            .long("inside")
            .value_name("STEP")
            .help("In a dump log, replay the pass of this step one rewrite at a time")
            .value_parser(value_parser!(u32))
            .conflicts_with("json"),
        flag("no-meaning", "Do not run the changed functions to compare their results"),
    ]);
    Command::new("crease")
        .about("Names the rewrite that broke your MLIR")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            opt,
            explain,
            verb("check", "Verifies the input; ops of unknown dialects are carried along unchecked").arg(json()),
            verb("run", "Interprets a function, checking each op's preconditions").args([
                Arg::new("entry")
                    .long("entry")
                    .value_name("NAME")
                    .help("The function; needed unless there is only one"),
                Arg::new("arg")
                    .long("arg")
                    .value_name("ATTRIBUTE")
                    .help("The next argument, such as '300 : index'")
                    .allow_hyphen_values(true)
                    .action(ArgAction::Append),
            ]),
            with_passes(verb("reduce", "Prints a smallest input that has the same break")).arg(
                Arg::new("format")
                    .long("format")
                    .help("Bare IR, a lit test or a bug report")
                    .value_parser(["mlir", "lit", "markdown"])
                    .default_value("mlir"),
            ),
            verb("translate", "Prints LLVM IR for a module of the llvm dialect"),
            verb("infer", "Shows declared beside inferred result types"),
        ])
}

fn with_two_dashes(arg: std::ffi::OsString) -> std::ffi::OsString {
    let name = arg.to_str().and_then(|text| text.strip_prefix('-')).and_then(|rest| rest.split('=').next());
    let is_long = name.is_some_and(|name| name.len() > 1 && name.starts_with(char::is_alphabetic));
    if is_long { [std::ffi::OsStr::new("-"), &arg].into_iter().collect() } else { arg }
}

/// The pass flags, in the order given.
fn pipeline(matches: &ArgMatches) -> String {
    let mut flags = Vec::new();
    for name in api::passes().into_iter().map(|pass| pass.0).chain(["pass-pipeline"]) {
        if let Ok(Some(values)) = matches.try_get_many::<String>(name) {
            let places = matches.indices_of(name).into_iter().flatten();
            flags.extend(places.zip(values).map(|(place, value)| (place, format!("--{name}={{{value}}}"))));
        }
    }
    flags.sort();
    flags.into_iter().map(|flag| flag.1).collect::<Vec<_>>().join(" ")
}

impl Invocation {
    /// Exits with 2 on wrong usage.
    pub fn from_env() -> Invocation {
        let parsed = command().try_get_matches_from(std::env::args_os().map(with_two_dashes));
        let mut matches = parsed.unwrap_or_else(|mut error| {
            if let Some(flag) =
                error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)
            {
                let tip =
                    format!("if '{flag}' is a pass of mlir-opt, Crease does not have it; --help lists those it has");
                error.insert(ContextKind::Suggested, clap::error::ContextValue::StyledStrs(vec![tip.into()]));
            }
            error.exit()
        });
        let (verb, matches) = matches.remove_subcommand().unwrap_or_default();
        let text = |name| matches.get_one::<String>(name).cloned().unwrap_or_default();
        let mut settings = Settings::default();
        settings.pipeline = pipeline(&matches);
        settings.behavior = if text("behavior") == "fixed" { Behavior::Fixed } else { Behavior::Mlir22 };
        settings.no_meaning = matches!(matches.try_get_one("no-meaning"), Ok(Some(true)));
        settings.fixes = matches.get_many("fix").into_iter().flatten().cloned().collect();
        let mut files: Vec<String> = matches.get_many("FILE").into_iter().flatten().cloned().collect();
        let mut rules_file = matches.try_get_one::<String>("rules").ok().flatten().cloned();
        if let Some(index) = files.iter().position(|file| api::files::holds_rules(file))
            && files.len() > 1
            && rules_file.is_none()
        {
            rules_file = Some(files.remove(index));
        }
        Invocation { verb, files, rules_file, settings, matches }
    }

    pub fn has(&self, flag: &str) -> bool {
        self.matches.get_one(flag) == Some(&true)
    }

    pub fn file_name(&self) -> &str {
        crate::inputs::shown_name(&self.files[0])
    }

    pub fn opt_options(&self) -> OptOptions {
        let mut options = OptOptions::default();
        options.allow_unregistered_dialect = self.has("allow-unregistered-dialect");
        options.split_input_file = self.has("split-input-file");
        options.verify_each = self.matches.get_one("verify-each") != Some(&false);
        options.verify_diagnostics = self.has("verify-diagnostics");
        options.print_op_generic = self.has("mlir-print-op-generic");
        options.print_debuginfo = self.has("mlir-print-debuginfo");
        options.print_local_scope = self.has("mlir-print-local-scope");
        options.print_ir_before_all = self.has("mlir-print-ir-before-all");
        options.print_ir_after_all = self.has("mlir-print-ir-after-all");
        options.elide_elementsattrs_if_larger = self.matches.get_one("elide").copied();
        options.file_name = self.file_name().into();
        options
    }
}
