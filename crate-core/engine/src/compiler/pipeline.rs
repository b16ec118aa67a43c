//! The passes that a command runs, and commands that run only some of them.

use super::{Case, Command, Observer};
use crate::define::MODULE;
use crate::limits;
use crate::passes::pipeline::{split_flag, split_outside_brackets};
use crate::timeline::Answer;

const PIPELINE_FLAGS: [&str; 3] = ["pass-pipeline", "p", "run-reproducer"];

#[derive(Clone, PartialEq)]
pub struct PipelinePass {
    /// The ops that it is nested on, from the outermost on.
    pub anchors: Vec<String>,
    pub name: String,
    /// Each is `name=value`.
    pub options: Vec<String>,
}

pub struct Pipeline {
    pub passes: Vec<PipelinePass>,
    /// The command without its passes.
    pub rest: Command,
}

impl PipelinePass {
    /// With some options set, in place of what they were.
    pub fn with_options(&self, options: &[&str]) -> PipelinePass {
        let mut pass = self.clone();
        pass.options.retain(|old| options.iter().all(|new| split_flag(new).0 != split_flag(old).0));
        pass.options.extend(options.iter().map(|option| option.to_string()));
        pass
    }
}

/// The options in `a=1 b=2`. MLIR prints those without a value, and cannot always read them back.
pub fn parse_options(text: &str) -> Vec<String> {
    let options = split_outside_brackets(text, char::is_whitespace).into_iter();
    options.filter(|option| !option.ends_with('=')).map(Into::into).collect()
}

fn parse_stages(text: &str, anchors: &[String], passes: &mut Vec<PipelinePass>) {
    for stage in split_outside_brackets(text, |c| c == ',') {
        let (name, rest) = stage.split_at(stage.find(['(', '{']).unwrap_or(stage.len()));
        let inside = |open, close| rest.strip_prefix(open)?.strip_suffix(close);
        match inside('(', ')') {
            Some(stages) if anchors.len() < limits::NESTING as usize => {
                parse_stages(stages, &[anchors, &[name.into()]].concat(), passes);
            }
            _ => {
                let options = parse_options(inside('{', '}').unwrap_or_default());
                passes.push(PipelinePass { anchors: anchors.to_vec(), name: name.into(), options });
            }
        }
    }
}

/// The passes that `--dump-pass-pipeline` prints. `None` if the compiler did not get so far, or lacks the flag.
fn dumped_passes(observer: &mut Observer, case: &Case) -> Answer<Option<Vec<PipelinePass>>> {
    let messages = observer.run(case, &["--dump-pass-pipeline"], None)?.messages;
    let Some((_, dump)) = messages.split_once("Pass Manager with ") else { return Ok(None) };
    let (_count, dump) = dump.split_once('\n').unwrap_or_default();
    // The pipeline ends at the first line break outside its brackets.
    let Some(pipeline) = split_outside_brackets(dump, |c| c == '\n').into_iter().next() else { return Ok(None) };
    let mut passes = Vec::new();
    parse_stages(pipeline, &[], &mut passes);
    Ok(Some(passes))
}

impl Pipeline {
    /// `None` for a compiler whose passes cannot be chosen on its command line.
    pub fn of(observer: &mut Observer, case: &Case) -> Answer<Option<Pipeline>> {
        // An empty input is quick, but a reproducer names its own passes, and one without a module is refused.
        let needs_input =
            case.command.flag_names().any(|name| ["run-reproducer", "no-implicit-module"].contains(&name));
        let input = if needs_input { case.input.clone() } else { Some(String::new()) };
        let mut passes_of =
            |command: &Command| dumped_passes(observer, &Case { command: command.clone(), input: input.clone() });
        let Some(passes) = passes_of(&case.command)? else { return Ok(None) };
        let is_pass = |name: &str| PIPELINE_FLAGS.contains(&name) || passes.iter().any(|pass| pass.name == name);
        let mut rest = case.command.without(&is_pass);
        let Some(mut left) = passes_of(&rest)? else { return Ok(None) };
        // The flag of a whole pipeline is none of its passes' names, so only leaving it out tells.
        for flag in rest.clone().flag_names() {
            let shorter = rest.without(&|name| name == flag);
            if !left.is_empty()
                && let Some(fewer) = passes_of(&shorter)?
                && fewer.len() < left.len()
            {
                rest = shorter;
                left = fewer;
            }
        }
        Ok(left.is_empty().then_some(Pipeline { passes, rest }))
    }

    /// The command that runs these passes in place of all.
    pub fn command(&self, passes: &[PipelinePass]) -> Command {
        self.rest.with(&[&format!("--pass-pipeline={}", text(passes))])
    }
}

/// In the syntax of `--pass-pipeline`.
fn text(passes: &[PipelinePass]) -> String {
    let mut text = String::new();
    let mut open: &[String] = &[];
    for PipelinePass { anchors, name, options } in passes {
        let shared = open.iter().zip(anchors).take_while(|(old, new)| old == new).count();
        text += &")".repeat(open.len() - shared);
        if !open.is_empty() {
            text.push(',');
        }
        text.extend(anchors[shared..].iter().map(|anchor| format!("{anchor}(")));
        text += name;
        if !options.is_empty() {
            text += &format!("{{{}}}", options.join(" "));
        }
        open = anchors;
    }
    if passes.is_empty() { format!("{}()", MODULE.name) } else { text + &")".repeat(open.len()) }
}
