//! The user's own rules. PDLL and `pdl.pattern` ops are read into one form, which is matched and applied as MLIR's PDL
//! interpreter does.

mod apply;
pub mod builtins;
pub mod included;
pub mod item;
mod matcher;
pub mod miss;
mod order;
mod pdl;
mod pdll;
pub mod program;
pub mod terms;

use crate::define::{Guards, Match, Pass, PassTraits};
use crate::ir::{ConstantOwner, Ir, Op};
use crate::limits;
use crate::problem::{Fallible, Span, problem, require};
use crate::rewrite::greedy::{Greedy, Simplification};
use crate::rewrite::{Rewriter, Rule, UserRule, UserRules};
use crate::syntax::AttrParser;
use item::{Bindings, Quirks};
use miss::{Miss, Reason};
use program::Program;

/// These are the defaults of MLIR's `GreedyRewriteConfig`, which a pass of a few patterns usually keeps.
pub const DRIVER: Greedy = Greedy {
    top_down: false,
    simplification: Simplification::Aggressive,
    max_iterations: Some(10),
    max_rewrites: None,
    patterns: &|_| &[],
};

pub static APPLY_RULES: Pass = Pass {
    name: "apply-rules",
    title: "UserRules",
    summary: "Applies your own rules, with folds but no built-in pattern, until nothing changes.",
    traits: PassTraits::CREASE_ONLY,
    anchor: None,
    options: &[],
    run: |rw, root, _| {
        let set = rw.user_rules.clone();
        DRIVER.run_with(rw, root, set.rules());
        Ok(())
    },
};

#[derive(Default)]
pub struct RuleSet {
    /// The rules, in the order in which they are tried.
    pub rules: Vec<UserRule>,
    /// What each of `rules` matches and builds.
    pub programs: Vec<Program>,
    /// The first token of each.
    pub spans: Vec<Span>,
    pub joins_canonicalize: bool,
    text: String,
    /// The rules hold attributes that are in no IR.
    _constants: ConstantOwner,
}

/// A pattern as a reader gives it.
struct Parsed<'a> {
    /// Its first token.
    span: Span,
    name: Option<&'a str>,
    benefit: u16,
    program: Program,
}

fn line_of(text: &str, span: Span) -> usize {
    text.bytes().take(span.start as usize).filter(|&byte| byte == b'\n').count() + 1
}

/// The comment right above a pattern, and where the pattern stands.
fn summary(text: &str, span: Span) -> String {
    let above = text[..span.start as usize].trim_end_matches([' ', '\t']).lines().rev();
    let comment = above.map_while(|line| line.trim().strip_prefix("//"));
    let comment = comment.fold(String::new(), |below, line| format!("{} {below}", line.trim_start_matches('/').trim()));
    format!("{comment}(Your rule, line {}.)", line_of(text, span))
}

fn benefit(p: &mut AttrParser) -> Fallible<u16> {
    let span = p.span();
    let benefit = i16::try_from(p.integer()?).ok().and_then(|number| number.try_into().ok());
    benefit.ok_or_else(|| problem!("benefit", "a benefit lies between 0 and {}", i16::MAX).at(span))
}

impl RuleSet {
    pub fn read(text: &str) -> Fallible<RuleSet> {
        require!(
            text.len() <= limits::RULES_BYTES,
            "limit",
            "the rules are longer than {} KiB",
            limits::RULES_BYTES >> 10
        );
        let reader = AttrParser::new(text, Span::new(0, text.len()), true);
        let all = if pdl::is_next(&reader) { pdl::read(reader)? } else { pdll::read(text, reader)? };
        if let Some(extra) = all.get(limits::RULES) {
            return Err(problem!("limit", "there may be at most {} patterns", limits::RULES).at(extra.span));
        }
        let mut rules = Vec::<UserRule>::new();
        let mut programs = Vec::new();
        let mut spans = Vec::new();
        for order::Ranked { number, parsed, .. } in order::in_trial_order(all) {
            let Parsed { span, name, benefit, program } = parsed;
            let name = name.map_or_else(|| format!("pattern-{number}"), String::from);
            if rules.iter().any(|other| other.rule.name("") == name) {
                return Err(problem!("redefined", "two patterns are named '{name}'").at(span));
            }
            rules.push(UserRule {
                rule: Rule::user(rules.len() as u32, name, summary(text, span)),
                benefit,
                root: program.op_name(program.root),
            });
            programs.push(program);
            spans.push(span);
        }
        Ok(RuleSet {
            _constants: ConstantOwner::of_pending(),
            rules,
            programs,
            spans,
            joins_canonicalize: false,
            text: text.into(),
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.rules.iter().position(|user_rule| user_rule.rule.answers_to("", name))
    }

    /// Says at which part a rule gave up, and why.
    pub fn describe(&self, ir: &Ir, program: &Program, miss: &Miss) -> String {
        let span = program.nodes[miss.at].span;
        let words: Vec<_> = self.text[span.range()].split_whitespace().collect();
        let line = line_of(&self.text, span);
        let part = item::shortened(words.join(" "));
        let found = miss.found.as_ref().map_or_else(String::new, |item| format!(" (found {})", item.describe(ir)));
        format!("at '{part}' on line {line}, {}{found}", miss.reason)
    }
}

impl UserRules for RuleSet {
    fn rules(&self) -> &[UserRule] {
        &self.rules
    }

    fn joins_canonicalize(&self) -> bool {
        self.joins_canonicalize
    }

    fn apply(&self, rw: &mut Rewriter, index: u32, op: Op) -> Match {
        match_and_rewrite(rw, &self.programs[index as usize], op).map(drop).map_err(|miss| {
            if let Reason::Unknown(unknown) = miss.reason {
                rw.cannot_decide(unknown);
            }
            miss.reason.limit().map_or(miss.reason.why(), |limit| rw.past_limit(limit))
        })
    }

    fn why_not(&self, rw: &mut Rewriter, index: u32, op: Op) -> Option<String> {
        let program = &self.programs[index as usize];
        let mut detail = None;
        let outcome = rw.would_apply(self.rules[index as usize].rule, op, &mut |rw| {
            match_and_rewrite(rw, program, op).map(drop).map_err(|miss| {
                detail = Some(self.describe(rw, program, &miss));
                miss.reason.why()
            })
        });
        outcome.err().map(|why| detail.unwrap_or_else(|| why.into()))
    }
}

/// Gives what each node of the rule stood for.
pub fn match_and_rewrite<'a>(rw: &mut Rewriter, program: &'a Program, op: Op) -> Result<Bindings<'a>, Miss> {
    let quirks = if matches!(rw.all_guards(), Guards::All) { Quirks::Fixed } else { Quirks::AsMlir };
    let bindings = matcher::find(rw, program, op, quirks)?;
    apply::rewrite(rw, bindings)
}
