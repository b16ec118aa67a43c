//! The user's rules, read and given their place among the passes.

use super::source::Source;
use crate::data::{Diagnostic, Severity, UsageError};
use crate::passes::CANONICALIZE;
use crate::passes::pipeline::Pipeline;
use crate::passes::user_rules::{APPLY_RULES, RuleSet};

pub fn read(text: &str) -> Result<RuleSet, Diagnostic> {
    RuleSet::read(text).map_err(|problem| Source::new(text).diagnostic(Severity::Error, &problem))
}

pub fn names(text: &str) -> Result<Vec<String>, Diagnostic> {
    Ok(read(text)?.rules.iter().map(|own| own.rule.name("")).collect())
}

/// The rules run in `apply-rules` if the pipeline has it, or else in `canonicalize`, or else before all other passes.
pub fn add_to_pipeline(text: &str, passes: &str, root: &str) -> Result<(RuleSet, Pipeline), UsageError> {
    let mut set = read(text).map_err(|Diagnostic { place, message, .. }| {
        format!("in your rules, at line {}, column {}: {message}", place.line, place.column)
    })?;
    let mut pipeline = Pipeline::parse_on(root, passes, &|name| set.has(name))?;
    if !set.rules.is_empty() && !pipeline.has(&APPLY_RULES) {
        set.joins_canonicalize = pipeline.has(&CANONICALIZE);
        if !set.joins_canonicalize {
            pipeline.start_with(&APPLY_RULES);
        }
    }
    Ok((set, pipeline))
}
