//! Running the compiler with dumps on, and finding the breaks in what it prints.

use std::rc::Rc;

use super::{ActionLog, Command, Compiler, Dumps, Ending, Job, Reply};
use crate::data::views::Progress;
use crate::data::{Break, BreakKind, Report, Settings, Unchecked};
use crate::ide::own_input;
use crate::input::source::Source;
use crate::log::Log;
use crate::meaning;
use crate::timeline::{Answer, ProgressListener, Timeline};

const DUMPS: [&str; 3] = ["--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "--mlir-disable-threading"];

/// A pass on functions prints the whole module twice for each of them. Past this many bytes, it prints only its function.
const MOST_BYTES_OF_A_PASS: usize = 2 << 20;

/// The flags that shorten a log ever further, until it fits.
const FORMATS: [&[&str]; 3] = [
    &["--mlir-print-ir-module-scope"],
    &[],
    &["--mlir-elide-elementsattrs-if-larger=1024", "--mlir-elide-resource-strings-if-larger=1024"],
];

/// What the compiler is given.
#[derive(Clone)]
pub struct Case {
    pub command: Command,
    /// It takes the place of the command's own input.
    pub input: Option<String>,
}

pub struct Observation {
    pub dumps: Dumps,
    pub report: Report,
}

pub struct Observer<'a> {
    pub compiler: &'a mut dyn Compiler,
    /// For the meaning check.
    pub settings: Settings,
    /// What the user is told is going on.
    pub phase: String,
    /// A difference on made-up values counts as a break, so that it can be followed as one.
    pub follows_suspects: bool,
    listener: ProgressListener,
    runs: u32,
}

impl<'a> Observer<'a> {
    pub fn new(compiler: &'a mut dyn Compiler, settings: &Settings, listener: ProgressListener) -> Observer<'a> {
        Observer {
            compiler,
            settings: settings.clone(),
            phase: "running the compiler".into(),
            follows_suspects: false,
            listener,
            runs: 0,
        }
    }

    /// The user's own command and input.
    pub fn given(&self) -> Case {
        Case { command: Command { words: self.compiler.command().to_vec() }, input: None }
    }

    pub fn run(&mut self, case: &Case, flags: &[&str], action_log: Option<ActionLog>) -> Answer<Reply> {
        self.runs += 1;
        (self.listener)(Progress::new(format!("{}, run {}", self.phase, self.runs), 0));
        let command = case.command.unhidden().with(flags).words;
        self.compiler.run(&Job { command, input: case.input.as_deref(), action_log })
    }

    pub fn dumps(&mut self, case: &Case, flags: &[&str]) -> Answer<Dumps> {
        let input = case.input.as_deref().or(self.compiler.input()).map(str::to_string);
        let bytes_of_a_pass = input.as_ref().map_or(0, |text| text.len().saturating_mul(text.matches("func").count()));
        let mut format = usize::from(bytes_of_a_pass > MOST_BYTES_OF_A_PASS);
        loop {
            let reply = self.run(case, &[&DUMPS, FORMATS[format], flags].concat(), None)?;
            format += 1;
            if reply.ending != Ending::CutShort || format == FORMATS.len() {
                return Ok(Dumps::new(reply, input.as_deref()));
            }
        }
    }

    /// `None` for a text that holds no dump and no crash.
    fn timeline<'t>(log: &'t str, settings: &Settings) -> Answer<Option<Timeline<'t>>> {
        let open = |scanned| Timeline::of_log(Source::new(log), scanned, settings, Rc::new(drop));
        Log::scan(log).map(open).transpose().map_err(|error| error.message)
    }

    /// What `explain` makes of a log.
    pub fn judge(&self, log: &str, settings: &Settings) -> Answer<Report> {
        let Some(mut timeline) = Observer::timeline(log, settings)? else { return Ok(Report::blank()) };
        if !settings.no_meaning {
            meaning::check(&mut timeline, &self.listener);
        }
        let mut report = timeline.into_session().report;
        if self.follows_suspects {
            report.breaks.extend(Vec::from_iter(report.suspects().map(Unchecked::as_break)));
        }
        Ok(report)
    }

    pub fn observe(&mut self, case: &Case) -> Answer<Observation> {
        let dumps = self.dumps(case, &[])?;
        // The user's arguments need fit only one part of a split input. If they fit none, the report says so.
        let has_call = !self.settings.input.is_empty() || !self.settings.entry.is_empty();
        if has_call
            && case.input.is_none()
            && dumps.has_pass()
            && let Some(mut timeline) = Observer::timeline(&dumps.text, &self.settings)?
        {
            own_input::require_fit(&mut timeline)?;
        }
        Ok(Observation { report: self.judge(&dumps.text, &self.settings)?, dumps })
    }

    /// The settings that find a break again at the least cost. The input that showed it is tried first, so no
    /// proof is needed.
    pub fn settings_for(&self, wanted: &Break) -> Settings {
        let mut settings = Settings { no_meaning: wanted.kind != BreakKind::Meaning, ..self.settings.clone() };
        if let Some(difference) = &wanted.difference {
            settings.no_proofs = true;
            settings.entry = difference.input.function.clone();
            settings.input = difference.input.arguments.iter().map(|argument| (&*argument.value).into()).collect();
        }
        settings
    }

    /// The whole module in generic syntax, in which Crease can take apart the ops of any dialect.
    pub fn generic_input(&mut self, case: &Case) -> Answer<Option<String>> {
        let flags = [&DUMPS, FORMATS[0], &["--mlir-print-op-generic"]].concat();
        let dumps = Dumps::new(self.run(case, &flags, None)?, None);
        Ok(dumps.has_pass().then(|| dumps.ir(0).into()))
    }
}

impl Observation {
    /// The first break that does not heal.
    pub fn first_break(&self) -> Option<&Break> {
        self.report.breaks.iter().find(|one| one.healed_at.is_none())
    }
}

/// Whether two breaks are one fault, though on other values, types or lines.
pub fn is_alike(first: &Break, second: &Break) -> bool {
    let is_same_problem = first.code == second.code && gist(&first.message).eq(gist(&second.message));
    first.kind == second.kind && (first.kind == BreakKind::Meaning || is_same_problem)
}

/// The words of a message that stay the same when the input shrinks.
fn gist(message: &str) -> impl Iterator<Item = &str> {
    // The compiler's own messages start with a location.
    let text = message.split_once("error:").map_or(message, |(_, text)| text);
    // What follows the first type or list may be more or less of it.
    let words = text.split_whitespace().take_while(|word| !word.contains(['<', '[']));
    words.filter(|word| !word.contains(|c: char| c.is_ascii_digit() || "%@".contains(c)))
}
