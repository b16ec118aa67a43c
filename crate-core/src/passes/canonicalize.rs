//! The `canonicalize` and `fold` passes.

use crate::define::{Pass, PassOptions, PassTraits};
use crate::ir::Op;
use crate::problem::{Fallible, require};
use crate::registry;
use crate::rewrite::greedy::{Greedy, Simplification};
use crate::rewrite::{Rewriter, Rule, rule};

const LEVELS: [&str; 3] = ["disabled", "normal", "aggressive"];

pub static CANONICALIZE: Pass = Pass {
    name: "canonicalize",
    title: "Canonicalizer",
    summary: "Folds ops and applies their canonicalization patterns until nothing changes.",
    traits: PassTraits::EXACT,
    anchor: None,
    options: &[
        ("top-down", PassOptions::is_flag),
        ("region-simplify", |value| PassOptions::is_one_of(value, &LEVELS)),
        ("max-iterations", PassOptions::is_number),
        ("max-num-rewrites", PassOptions::is_number),
        ("test-convergence", PassOptions::is_flag),
        ("disable-patterns", are_rules),
        ("enable-patterns", are_rules),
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

fn canonicalize(rw: &mut Rewriter, root: Op, options: &PassOptions) -> Fallible {
    // Only -1 means no limit.
    let limit =
        |name, default| Some(options.number(name).unwrap_or(default)).filter(|&n| n != -1).map(|n| n.max(0) as u64);
    let greedy = Greedy {
        top_down: options.flag("top-down").unwrap_or(true),
        simplification: match options.text("region-simplify") {
            Some("disabled") => Simplification::Disabled,
            Some("aggressive") => Simplification::Aggressive,
            _ => Simplification::Normal,
        },
        max_iterations: limit("max-iterations", 10),
        max_rewrites: limit("max-num-rewrites", -1),
        patterns: &registry::patterns,
    };
    let outer = rw.disabled_rules.len();
    rw.disabled_rules.extend(options.list("disable-patterns").into_iter().map(String::from));
    let (enabled, own) = (options.list("enable-patterns"), rw.user_rules.clone());
    if !enabled.is_empty() {
        let built_in =
            rule::all().filter(|(rule, _)| matches!(rule, Rule::Pattern(_))).map(|(rule, def)| (rule, def.name));
        let patterns = built_in.chain(own.rules().iter().map(|own| (own.rule, "")));
        let others = patterns.filter(|(rule, op)| !enabled.iter().any(|given| rule.answers_to(op, given)));
        rw.disabled_rules.extend(others.map(|(rule, op)| rule.name(op)));
    }
    let converged = greedy.run_with(rw, root, if own.joins_canonicalize() { own.rules() } else { &[] });
    rw.disabled_rules.truncate(outer);
    let must_converge = options.flag("test-convergence") == Some(true) && !rw.is_halted();
    require!(converged || !must_converge, "no-convergence", "canonicalize was not done within max-iterations");
    Ok(())
}
