//! Pass pipelines: reading mlir-opt's two ways to write them, and running them.

use std::fmt;

use crate::define::{Pass, PassOptions, Traits};
use crate::ir::Op;
use crate::problem::{Fallible, suggestion};
use crate::rewrite::Rewriter;
use crate::{limits, registry};

enum Stage {
    Pass(&'static Pass, PassOptions),
    /// Runs on each op of that name, or on `any` isolated one, directly in the present op.
    Nested(String, Pipeline),
}

#[derive(Default)]
pub struct Pipeline(Vec<Stage>);

/// What reading a pipeline is given, and what it finds.
struct Context<'a> {
    /// Whether a name is that of one of the user's rules, which options may list beside the built-in ones.
    is_own_rule: &'a dyn Fn(&str) -> bool,
    missing: Vec<String>,
}

/// Told before and after each run of a pass. An error ends the pipeline.
pub type Observer<'a> = dyn FnMut(&mut Rewriter, &'static Pass, Op, Moment) -> Fallible + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Before,
    After,
}

/// Splits at separators that stand outside brackets and quotes.
pub fn split_outside_brackets(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let (mut depth, mut quote) = (0i32, None);
    let pieces = text.split(|c| {
        match (quote, c) {
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '{' | '<') => depth += 1,
            (None, ')' | '}' | '>') => depth -= 1,
            (None, _) => return depth <= 0 && is_separator(c),
        }
        false
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

fn unquoted(text: &str) -> &str {
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    inside('"', '"').or(inside('\'', '\'')).or(inside('{', '}')).unwrap_or(text)
}

/// The name and the value of `--name=value` or `-name`.
pub fn split_flag(flag: &str) -> (&str, &str) {
    let flag = unquoted(flag).trim_start_matches('-');
    flag.split_once('=').map_or((flag, ""), |(name, value)| (name, unquoted(value)))
}

impl Pipeline {
    /// From flags (`--cse --canonicalize='top-down=0'`) or pipeline syntax (`cse,canonicalize{top-down=0}`).
    pub fn parse(text: &str, is_own_rule: &dyn Fn(&str) -> bool) -> Result<Pipeline, String> {
        let (pipeline, missing) = Pipeline::parse_known(text, is_own_rule)?;
        let Some(name) = missing.first() else { return Ok(pipeline) };
        let names: Vec<_> = registry::passes().map(|pass| pass.name).collect();
        let hint = Some(suggestion(name, &mut names.iter().copied())).filter(|hint| !hint.is_empty());
        Err(format!("Crease has no pass '{name}'{}", hint.unwrap_or_else(|| format!("; it has {}", names.join(", ")))))
    }

    /// Leaves out the passes that Crease lacks, and gives their names.
    pub fn parse_known(text: &str, is_own_rule: &dyn Fn(&str) -> bool) -> Result<(Pipeline, Vec<String>), String> {
        let (mut pipeline, mut context) = (Pipeline::default(), Context { is_own_rule, missing: Vec::new() });
        if !text.trim_start().starts_with('-') {
            pipeline.add_top_level(text, &mut context)?;
            return Ok((pipeline, context.missing));
        }
        for flag in split_outside_brackets(text, char::is_whitespace) {
            match split_flag(flag) {
                ("pass-pipeline", value) => pipeline.add_top_level(value, &mut context)?,
                (name, options) => pipeline.add_pass(name, options, registry::ROOT.name, &mut context)?,
            }
        }
        Ok((pipeline, context.missing))
    }

    fn add_top_level(&mut self, text: &str, context: &mut Context) -> Result<(), String> {
        let inside = |anchor: &str| text.trim().strip_prefix(anchor)?.trim_start().strip_prefix('(')?.strip_suffix(')');
        let is_one_stage = split_outside_brackets(text, |c| c == ',').len() == 1;
        let stages = inside(registry::ROOT.name).or(inside("any")).filter(|_| is_one_stage).unwrap_or(text);
        self.add_stages(stages, registry::ROOT.name, 0, context)
    }

    fn add_stages(&mut self, text: &str, anchor: &str, depth: u32, context: &mut Context) -> Result<(), String> {
        if depth > limits::NESTING {
            return Err(format!("the pipeline is nested more than {} deep", limits::NESTING));
        }
        for stage in split_outside_brackets(text, |c| c == ',') {
            let (name, rest) = stage.split_at(stage.find(['(', '{']).unwrap_or(stage.len()));
            if let Some(inner) = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
                let mut nested = Pipeline::default();
                nested.add_stages(inner, name.trim(), depth + 1, context)?;
                self.0.extend((!nested.0.is_empty()).then(|| Stage::Nested(name.trim().into(), nested)));
            } else if rest.is_empty() || rest.starts_with('{') && rest.ends_with('}') {
                self.add_pass(name.trim(), unquoted(rest), anchor, context)?;
            } else {
                return Err(format!("the brackets after '{name}' in the pipeline do not match"));
            }
        }
        Ok(())
    }

    fn add_pass(&mut self, name: &str, text: &str, anchor: &str, context: &mut Context) -> Result<(), String> {
        let Some(pass) = registry::passes().find(|pass| pass.name == name) else {
            context.missing.push(name.into());
            return Ok(());
        };
        let mut options = PassOptions::default();
        for (key, value) in split_outside_brackets(text, char::is_whitespace).into_iter().map(split_flag) {
            let Some((_, test)) = pass.options.iter().find(|option| option.0 == key) else {
                let hint = suggestion(key, &mut pass.options.iter().map(|option| option.0));
                return Err(format!("'{name}' has no option '{key}'{hint}"));
            };
            let mut built_in = PassOptions::split(value);
            built_in.retain(|name| !(context.is_own_rule)(name));
            let tested = if key.ends_with("-patterns") { &built_in.join(",") } else { value };
            test(tested).map_err(|why| format!("in option '{key}' of '{name}': {why}"))?;
            options.0.push((key.into(), value.into()));
        }
        self.0.push(match pass.anchor.filter(|&own| own != anchor && anchor != "any") {
            Some(own) => Stage::Nested(own.into(), Pipeline(vec![Stage::Pass(pass, options)])),
            None => Stage::Pass(pass, options),
        });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, wanted: &Pass) -> bool {
        !self.without(&|pass| pass.name == wanted.name).1.is_empty()
    }

    pub fn start_with(&mut self, pass: &'static Pass) {
        self.0.insert(0, Stage::Pass(pass, PassOptions::default()));
    }

    /// Leaves out some passes, and gives their names.
    pub fn without(&self, is_unwanted: &dyn Fn(&Pass) -> bool) -> (Pipeline, Vec<&'static str>) {
        let (mut kept, mut left_out) = (Pipeline::default(), Vec::new());
        for stage in &self.0 {
            match stage {
                Stage::Pass(pass, _) if is_unwanted(pass) => left_out.push(pass.name),
                Stage::Pass(pass, options) => kept.0.push(Stage::Pass(pass, options.clone())),
                Stage::Nested(anchor, nested) => {
                    let (nested, names) = nested.without(is_unwanted);
                    kept.0.extend((!nested.is_empty()).then(|| Stage::Nested(anchor.clone(), nested)));
                    left_out.extend(names);
                }
            }
        }
        (kept, left_out)
    }

    /// Stops early if a step halts the run.
    pub fn run(&self, rw: &mut Rewriter, op: Op, observer: &mut Observer) -> Fallible {
        for stage in &self.0 {
            match stage {
                _ if rw.is_halted() => break,
                Stage::Pass(pass, options) => {
                    observer(rw, pass, op, Moment::Before)?;
                    crate::rewrite::reading::read_input(rw);
                    if !rw.is_halted() {
                        (pass.run)(rw, op, options).map_err(|problem| problem.or_at(rw.span(op)))?;
                    }
                    observer(rw, pass, op, Moment::After)?;
                }
                Stage::Nested(anchor, nested) => {
                    let fits =
                        |&child: &Op| rw.name(child) == anchor || anchor == "any" && rw.has(child, Traits::ISOLATED);
                    let children: Vec<_> = rw.children(op).filter(fits).collect();
                    children.into_iter().try_for_each(|child| nested.run(rw, child, observer))?;
                }
            }
        }
        Ok(())
    }
}

/// In pipeline syntax, without the outermost op.
impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stage = |stage: &Stage| match stage {
            Stage::Nested(anchor, nested) => format!("{anchor}({nested})"),
            Stage::Pass(pass, options) if options.0.is_empty() => pass.name.to_string(),
            Stage::Pass(pass, options) => {
                let option = |(key, value): &(String, String)| match value.contains(' ') {
                    _ if value.is_empty() => key.clone(),
                    true => format!("{key}={{{value}}}"),
                    false => format!("{key}={value}"),
                };
                format!("{}{{{}}}", pass.name, options.0.iter().map(option).collect::<Vec<_>>().join(" "))
            }
        };
        f.write_str(&self.0.iter().map(stage).collect::<Vec<_>>().join(","))
    }
}
