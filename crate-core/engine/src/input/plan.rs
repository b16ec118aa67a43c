//! Settings, checked and resolved.

use std::rc::Rc;

use super::source::Source;
use super::user_rules;
use crate::data::{Behavior, Settings, UsageError};
use crate::define::{Guards, MODULE};
use crate::ir::Ir;
use crate::passes::pipeline::Pipeline;
use crate::passes::user_rules::RuleSet;
use crate::passes::{CANONICALIZE, leaves_out};
use crate::problem::{Span, counted, suggestion};
use crate::registry;
use crate::rewrite::{Rewriter, Rule, Trace, rule};

pub struct Plan {
    pub pipeline: Pipeline,
    pub guards: Guards,
    pub disabled_rules: Vec<String>,
    pub user_rules: Rc<RuleSet>,
    pub part: Span,
}

impl Plan {
    pub fn new(settings: &Settings, source: &Source) -> Result<Plan, UsageError> {
        Plan::on(MODULE.name, settings, source)
    }

    /// For a top-level op of that name.
    pub fn on(root: &str, settings: &Settings, source: &Source) -> Result<Plan, UsageError> {
        let defect = |id: &String| {
            registry::defects().find(|defect| defect.id == id).ok_or_else(|| {
                let hint = suggestion(id, &mut registry::defects().map(|defect| defect.id));
                format!("the catalogue has no defect '{id}'{hint}")
            })
        };
        let fixes = settings.fixes.iter().map(defect).collect::<Result<Vec<_>, _>>()?;
        let (user_rules, pipeline) = user_rules::add_to_pipeline(&settings.rules, &settings.pipeline, root)?;
        for name in settings.disabled_rules.iter().filter(|name| !user_rules.has(name)) {
            rule::check_exists(name)?;
        }
        let part = |index: u32| {
            let parts = source.parts();
            let missing =
                || format!("there is no part {index}, counting from 0: the input has {}", counted(parts.len(), "part"));
            parts.get(index as usize).copied().ok_or_else(missing)
        };
        Ok(Plan {
            pipeline,
            user_rules: Rc::new(user_rules),
            guards: match settings.behavior {
                Behavior::Fixed => Guards::All,
                Behavior::Mlir22 if fixes.is_empty() => Guards::None,
                Behavior::Mlir22 => Guards::Some(fixes),
            },
            disabled_rules: settings.disabled_rules.clone(),
            part: settings.part.map_or(Ok(source.whole()), part)?,
        })
    }

    /// Whether one of the user's rules is disabled wherever it would run.
    pub fn switches_off(&self, rule: Rule) -> bool {
        let mut is_left_out = self.user_rules.joins_canonicalize;
        self.pipeline.edited(&mut |pass, options| {
            is_left_out &= pass.name != CANONICALIZE.name || leaves_out(options, rule);
            false
        });
        is_left_out || self.disabled_rules.iter().any(|given| rule.answers_to("", given))
    }

    pub fn rewriter(&self, ir: Ir, trace: Trace) -> Rewriter {
        Rewriter::new(ir, self.guards.clone(), self.disabled_rules.clone(), self.user_rules.clone(), trace)
    }
}
