//! Parsing mlir-opt's two ways to write a pipeline: flags, and the syntax of `--pass-pipeline`.

use super::{ANY, Pipeline, Spelling, Stage};
use crate::define::{MODULE, Pass, PassOption, PassOptions};
use crate::passes::canonicalize::RULE_LIST_OPTIONS;
use crate::problem::suggestion;
use crate::{limits, registry};

/// What parsing a pipeline is given, and what it finds.
struct Context<'a> {
    /// Whether a name is that of one of the user's rules, which options may list beside the built-in ones.
    is_user_rule: &'a dyn Fn(&str) -> bool,
    /// The names of the passes that Crease lacks.
    missing: Vec<String>,
    /// The name of the top-level op.
    root: &'a str,
    spelling: Spelling,
}

/// Splits at separators that stand outside brackets and quotes.
pub fn split_outside_brackets(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0i32;
    let mut quote = None;
    let pieces = text.split(|c| {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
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

/// The two pieces of `anchor(stages)`, if that is the whole text.
pub fn split_anchor(text: &str) -> Option<(&str, &str)> {
    let [stage] = split_outside_brackets(text, |c| c == ',')[..] else { return None };
    let (anchor, stages) = stage.strip_suffix(')')?.split_once('(')?;
    Some((anchor.trim(), stages))
}

/// mlir-opt wants the name of the top-level op, or `any`, around the stages. Crease also takes them bare.
pub fn outermost_stages<'a>(text: &'a str, root: &str) -> &'a str {
    match split_anchor(text) {
        Some((anchor, stages)) if anchor == root || anchor == ANY => stages,
        _ => text,
    }
}

/// The message for one or more passes that Crease lacks.
pub fn no_such_passes(missing: &[String]) -> String {
    let first = &missing[0];
    let others = match &missing[1..] {
        [] => String::new(),
        [second] => format!(" or '{second}'"),
        rest => format!(", nor {} more of these passes", rest.len()),
    };
    let hint = suggestion(first, &mut registry::passes().map(|pass| pass.name));
    format!("Crease has no pass '{first}'{others}{hint}")
}

impl Pipeline {
    /// From flags (`--cse --canonicalize='top-down=0'`) or pipeline syntax (`cse,canonicalize{top-down=0}`).
    pub fn parse(text: &str, is_user_rule: &dyn Fn(&str) -> bool) -> Result<Pipeline, String> {
        Pipeline::parse_on(MODULE.name, text, is_user_rule)
    }

    /// For a top-level op of that name.
    pub fn parse_on(root: &str, text: &str, is_user_rule: &dyn Fn(&str) -> bool) -> Result<Pipeline, String> {
        let (pipeline, missing) = Pipeline::parse_known_on(root, text, is_user_rule)?;
        if missing.is_empty() { Ok(pipeline) } else { Err(no_such_passes(&missing)) }
    }

    /// Leaves out the passes that Crease lacks, and gives their names.
    pub fn parse_known(text: &str, is_user_rule: &dyn Fn(&str) -> bool) -> Result<(Pipeline, Vec<String>), String> {
        Pipeline::parse_known_on(MODULE.name, text, is_user_rule)
    }

    fn parse_known_on(
        root: &str,
        text: &str,
        is_user_rule: &dyn Fn(&str) -> bool,
    ) -> Result<(Pipeline, Vec<String>), String> {
        let mut pipeline = Pipeline::default();
        let mut context = Context { is_user_rule, missing: Vec::new(), root, spelling: Spelling::default() };
        if text.trim_start().starts_with('-') {
            for flag in split_outside_brackets(text, char::is_whitespace) {
                match split_flag(flag) {
                    ("pass-pipeline", value) => pipeline.add_top_level(value, &mut context)?,
                    (name, options) => pipeline.add_pass(name, options, root, &mut context)?,
                }
            }
        } else if !text.trim().is_empty() {
            pipeline.add_top_level(text, &mut context)?;
        }
        pipeline.spelling = context.spelling;
        Ok((pipeline, context.missing))
    }

    fn add_top_level(&mut self, text: &str, context: &mut Context) -> Result<(), String> {
        context.spelling.has_pipeline_syntax = true;
        if let Some((anchor, _)) = split_anchor(text) {
            context.spelling.anchor = Some(anchor.into());
        }
        self.add_stages(outermost_stages(text, context.root), context.root, 0, context)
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
                self.nest(name.trim(), nested);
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
            if context.missing.iter().all(|known| known != name) {
                context.missing.push(name.into());
            }
            return Ok(());
        };
        let stage = Stage::Pass(pass, parse_options(pass, text, context)?);
        match pass.anchor {
            // As with mlir-opt's flags, a pass for another kind of op is nested implicitly.
            Some(wanted) if wanted != anchor && anchor != ANY => {
                context.spelling.implicitly_nested.get_or_insert(pass);
                self.nest(wanted, Pipeline { stages: vec![stage], ..Pipeline::default() });
            }
            _ => self.stages.push(stage),
        }
        Ok(())
    }
}

fn parse_options(pass: &Pass, text: &str, context: &Context) -> Result<PassOptions, String> {
    let name = pass.name;
    let mut options = PassOptions::default();
    for (key, value) in split_outside_brackets(text, char::is_whitespace).into_iter().map(split_flag) {
        let Some(PassOption { test, .. }) = pass.options.iter().find(|known| known.name == key) else {
            let hint = suggestion(key, &mut pass.options.iter().map(|known| known.name));
            return Err(format!("'{name}' has no option '{key}'{hint}"));
        };
        let outcome = if RULE_LIST_OPTIONS.contains(&key) {
            // The option's own test knows only the built-in rules.
            let mut built_in = PassOptions::split(value);
            built_in.retain(|rule| !(context.is_user_rule)(rule));
            test(&built_in.join(","))
        } else {
            test(value)
        };
        outcome.map_err(|why| format!("in option '{key}' of '{name}': {why}"))?;
        options.0.push((key.into(), value.into()));
    }
    Ok(options)
}
