//! The `canonicalize` and `fold` passes.

use crate::define::{Pass, PassOption, PassOptions, PassTraits};
use crate::ir::Op;
use crate::problem::{Fallible, require};
use crate::registry;
use crate::rewrite::greedy::{Greedy, Simplification};
use crate::rewrite::{Rewriter, Rule, UserRule, rule};

const LEVELS: [&str; 3] = ["disabled", "normal", "aggressive"];

const DISABLE_PATTERNS: &str = "disable-patterns";
const ENABLE_PATTERNS: &str = "enable-patterns";

/// The options whose value is a list of rules. The user's own rules may stand in it too.
pub(super) const RULE_LIST_OPTIONS: [&str; 2] = [DISABLE_PATTERNS, ENABLE_PATTERNS];

const MAX_ITERATIONS: i64 = 10;

pub static CANONICALIZE: Pass = Pass {
    name: "canonicalize",
    title: "Canonicalizer",
    summary: "Folds ops and applies their canonicalization patterns until nothing changes.",
    traits: PassTraits::EXACT,
    anchor: None,
    options: &[
        PassOption::list(DISABLE_PATTERNS, are_rules),
        PassOption::list(ENABLE_PATTERNS, are_rules),
        PassOption::number("max-iterations", MAX_ITERATIONS),
        PassOption::number("max-num-rewrites", -1),
        PassOption::word("region-simplify", "normal", |value| PassOptions::is_one_of(value, &LEVELS)),
        PassOption::flag("test-convergence", false),
        PassOption::flag("top-down", true),
    ],
    run: canonicalize,
};

pub static FOLD: Pass = Pass {
    name: "fold",
    title: "Folder",
    summary: "Folds ops and erases dead ones, with no patterns and no region simplification.",
    traits: PassTraits::CREASE_ONLY,
    anchor: None,
    options: &[],
    run: |rw, root, _| {
        let simplification = Simplification::Disabled;
        Greedy { top_down: true, simplification, max_iterations: Some(10), max_rewrites: None, patterns: &|_| &[] }
            .run(rw, root);
        Ok(())
    },
};

fn are_rules(list: &str) -> Result<(), String> {
    PassOptions::split(list).into_iter().try_for_each(rule::check_exists)
}

/// Only -1 means no limit. Any other negative number allows nothing, so `max-iterations=-2` leaves the IR as it is.
fn limit(number: i64) -> Option<u64> {
    if number == -1 { None } else { Some(number.max(0) as u64) }
}

/// Switches off every pattern but those named. Folds go on, as they do under MLIR's `enable-patterns`.
fn enable_only(rw: &mut Rewriter, enabled: &[&str], user_rules: &[UserRule]) {
    let built_in = rule::all().filter(|(rule, _)| matches!(rule, Rule::Pattern(_))).map(|(rule, def)| (rule, def.name));
    let patterns = built_in.chain(user_rules.iter().map(|user_rule| (user_rule.rule, "")));
    let others = patterns.filter(|(rule, op)| !enabled.iter().any(|given| rule.answers_to(op, given)));
    rw.disabled_rules.extend(others.map(|(rule, op)| rule.name(op)));
}

/// Whether the options switch off one of the user's rules.
pub fn leaves_out(options: &PassOptions, rule: Rule) -> bool {
    let names_it = |option| options.list(option).iter().any(|given| rule.answers_to("", given));
    names_it(DISABLE_PATTERNS) || !options.list(ENABLE_PATTERNS).is_empty() && !names_it(ENABLE_PATTERNS)
}

fn canonicalize(rw: &mut Rewriter, root: Op, options: &PassOptions) -> Fallible {
    let greedy = Greedy {
        top_down: options.flag("top-down").unwrap_or(true),
        simplification: match options.text("region-simplify") {
            Some("disabled") => Simplification::Disabled,
            Some("aggressive") => Simplification::Aggressive,
            _ => Simplification::Normal,
        },
        max_iterations: limit(options.number("max-iterations").unwrap_or(MAX_ITERATIONS)),
        max_rewrites: options.number("max-num-rewrites").and_then(limit),
        patterns: &registry::patterns,
    };
    let outer = rw.disabled_rules.len();
    rw.disabled_rules.extend(options.list(DISABLE_PATTERNS).into_iter().map(String::from));
    let user_rules = rw.user_rules.clone();
    let enabled = options.list(ENABLE_PATTERNS);
    if !enabled.is_empty() {
        enable_only(rw, &enabled, user_rules.rules());
    }
    let joining = if user_rules.joins_canonicalize() { user_rules.rules() } else { &[] };
    let converged = greedy.run_with(rw, root, joining);
    rw.disabled_rules.truncate(outer);
    let must_converge = options.flag("test-convergence") == Some(true) && !rw.is_halted();
    require!(converged || !must_converge, "no-convergence", "canonicalize was not done within max-iterations");
    Ok(())
}
