//! The runs that a test's RUN lines ask for. The IR is followed through pipes and temporary files.

mod script;
mod tool;

use self::tool::{Kind, PIPELINE, Tool};
pub use self::tool::{MLIR_OPT, may_be_pass};
use crate::data::referral::{INPUT, Referral};
use crate::data::views::{AskedRun, Expected};
use crate::limits;
use crate::passes::pipeline::{Pipeline, no_such_passes};

const SPLIT_FLAG: &str = "split-input-file";

/// The tools that the IR goes through, one after the other.
#[derive(Clone)]
struct Chain {
    line: u32,
    tools: Vec<Tool>,
}

/// Runs that would do the same are given once. One without passes is given only if there is no other.
pub fn runs(text: &str) -> Vec<AskedRun> {
    let all = match script::commands(text).and_then(chains) {
        Ok(chains) => chains.iter().map(Chain::run).collect(),
        Err(line) => vec![past_limit(line)],
    };
    let has_passes = all.iter().any(AskedRun::has_passes);
    let mut runs = Vec::<AskedRun>::new();
    for run in all {
        let is_repeat = runs.iter().any(|other| other.pipeline == run.pipeline && other.referral == run.referral);
        if !is_repeat && run.has_passes() == has_passes {
            runs.push(run);
        }
    }
    runs
}

/// The first that a RUN line gives to `--split-input-file`.
pub fn split_marker(text: &str) -> Option<String> {
    memchr::memmem::find(text.as_bytes(), b"-split-input-file=")?;
    let mut tools = script::commands(text).ok()?.into_iter().filter_map(Tool::of);
    tools.find_map(|tool| tool.flag(SPLIT_FLAG)?.value.clone().filter(|marker| !marker.trim().is_empty()))
}

fn past_limit(line: u32) -> AskedRun {
    let referral = Referral { why: "the RUN lines are too many or too long".into(), commands: Vec::new() };
    AskedRun { line: Some(line), referral: Some(referral), ..AskedRun::of(MLIR_OPT) }
}

/// Each ends with a tool that compiles or verifies. The error is the line at which one grows past the limit.
fn chains(commands: Vec<script::Command>) -> Result<Vec<Chain>, u32> {
    let mut found = Vec::<Chain>::new();
    let mut piped = None::<Flow>;
    let mut files = Vec::<(String, Flow)>::new();
    let mut is_outdone = Vec::new();
    for command in commands {
        let line = command.line;
        let upstream = if command.is_piped { piped.take() } else { None };
        let Some(mut tool) = Tool::of(command) else { continue };
        let output = tool.output.take();
        let source = match &tool.input {
            Some(input) => files.iter().rfind(|(file, _)| file == input).map(|(_, flow)| flow.clone()),
            None => upstream,
        };
        let mut flow = source.unwrap_or(Flow { chain: Chain { line, tools: Vec::new() }, latest: None });
        let is_first = flow.chain.tools.is_empty();
        let is_run = tool.kind == Kind::Compiler
            || tool.passes().next().is_some()
            || tool.kind == Kind::Opt && (is_first || tool.unknown_substitution().is_some())
            || is_first && tool.flag("verify-diagnostics").is_some();
        let only_copies = ["cat", "tee"].contains(&&*tool.name) && (!is_first || tool.input.as_deref() == Some(INPUT));
        if !only_copies {
            flow.chain.tools.push(tool);
        }
        if flow.chain.tools.len() > limits::SCRIPT_PIPE {
            return Err(line);
        }
        if is_run {
            if let Some(earlier) = flow.latest.replace(found.len()) {
                is_outdone[earlier] = true;
            }
            found.push(flow.chain.clone());
            is_outdone.push(false);
        }
        files.extend(output.map(|file| (file, flow.clone())));
        piped = Some(flow);
    }
    Ok(found.into_iter().zip(is_outdone).filter(|(_, is_outdone)| !is_outdone).map(|(chain, _)| chain).collect())
}

/// What a pipe or a temporary file holds.
#[derive(Clone)]
struct Flow {
    chain: Chain,
    /// The index of the run that made it. A run that goes on from there takes that one's place.
    latest: Option<usize>,
}

impl Chain {
    fn run(&self) -> AskedRun {
        let first = &self.tools[0];
        let mut run = AskedRun { line: Some(self.line), ..AskedRun::of(&first.name) };
        run.splits = first.flag(SPLIT_FLAG).is_some();
        if self.tools.iter().any(|tool| tool.is_to_fail) {
            run.expected = Expected::Failure;
        } else if first.flag("verify-diagnostics").is_some() {
            run.expected = Expected::MarkedErrors;
        }
        let passes: String = self.tools.iter().map(Tool::pipeline).collect();
        let lack = take_passes(&mut run, &passes);
        run.referral = self.obstacle().or(lack).map(|why| Referral { why, commands: self.commands() });
        run
    }

    /// What keeps Crease from following the chain, apart from its passes.
    fn obstacle(&self) -> Option<String> {
        if let Some(file) = self.tools[0].input.as_ref().filter(|&file| file != INPUT) {
            return Some(format!("it reads another file, {file}"));
        }
        if let Some(compiler) = self.tools.iter().find(|tool| tool.kind == Kind::Compiler) {
            return Some(format!("Crease does not have the passes of {}", compiler.name));
        }
        let (_, earlier) = self.tools.split_last()?;
        if let Some(filter) = earlier.iter().find(|tool| tool.kind == Kind::Other) {
            return Some(format!("the IR goes through {} first", filter.name));
        }
        let word = self.tools.iter().find_map(Tool::unknown_substitution)?;
        Some(format!("Crease does not know what {word} stands for"))
    }

    fn commands(&self) -> Vec<Vec<String>> {
        let input = self.tools[0].input.as_deref().unwrap_or(INPUT);
        let is_made_by_lit = input.starts_with("%t") || input.starts_with("%T");
        if is_made_by_lit || self.tools.iter().any(|tool| tool.unknown_substitution().is_some()) {
            return Vec::new();
        }
        let mut commands = Vec::<Vec<String>>::new();
        let mut last = None::<&Tool>;
        let mut lacks_passes = false;
        for tool in &self.tools {
            // Passes that are flags of one tool can as well stand in one command, all of which is then searched.
            let is_of_flags = |tool: &Tool| tool.kind == Kind::Opt && tool.flag(PIPELINE).is_none();
            let joins = is_of_flags(tool) && last.is_some_and(|last| is_of_flags(last) && last.name == tool.name);
            match commands.last_mut() {
                Some(words) if joins => {
                    for word in tool.words().into_iter().skip(1) {
                        let name = word.trim_start_matches('-').split('=').next().unwrap_or_default();
                        if may_be_pass(name) || !words.contains(&word) {
                            words.push(word);
                        }
                    }
                }
                // Only the last command is searched, so that must be the one with passes that Crease lacks.
                _ if lacks_passes => break,
                _ => commands.push(tool.words()),
            }
            lacks_passes |=
                tool.kind == Kind::Compiler || take_passes(&mut AskedRun::of(""), &tool.pipeline()).is_some();
            last = Some(tool);
        }
        for (index, words) in commands.iter_mut().enumerate() {
            words.push(if index == 0 { input } else { "-" }.into());
        }
        commands
    }
}

/// Gives the run those of the passes that Crease has, and says why if that is not all of them.
pub fn take_passes(run: &mut AskedRun, passes: &str) -> Option<String> {
    let (pipeline, missing) = match Pipeline::parse_known(passes, &|_| false) {
        Ok(parsed) => parsed,
        Err(why) => return Some(why),
    };
    run.pipeline = pipeline.to_string();
    run.missing_passes = missing;
    if run.missing_passes.is_empty() { None } else { Some(no_such_passes(&run.missing_passes)) }
}
