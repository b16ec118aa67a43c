//! Saying what a report covers, in the same words on the command line and in the page.

use super::views::LogSteps;
use super::{Report, Unchecked};
use crate::order;

/// How many stretches of steps, names and reasons one sentence lists.
const MOST_LISTED: usize = 4;

/// What the steps are called.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Step,
    /// In a log that has one dump after each pass.
    Pass,
}

fn unit(log: Option<&LogSteps>) -> Unit {
    if log.is_some_and(|log| log.is_one_dump_per_pass) { Unit::Pass } else { Unit::Step }
}

/// The gaps that have one reason.
pub struct GapGroup<'a> {
    /// The first of them.
    pub gap: &'a Unchecked,
    /// Such as `passes 9 to 14`.
    pub steps: String,
    /// Their rules or passes, and their functions.
    pub names: String,
}

#[derive(Clone, Copy)]
struct Stretch {
    first: u32,
    last: u32,
}

/// `a, b and c`, or `a, b, c, d, and 3 more`.
fn listed(shown: &[String], more: usize) -> String {
    match shown {
        _ if more > 0 => format!("{}, and {more} more", shown.join(", ")),
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

fn listed_names<'a>(names: impl Iterator<Item = &'a str>, prefix: &str) -> String {
    let mut names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    let mut shown = Vec::new();
    while shown.len() < MOST_LISTED
        && let Some(&first) = names.first()
    {
        shown.push(format!("{prefix}{first}"));
        names.retain(|&name| name != first);
    }
    listed(&shown, 0) + if names.is_empty() { "" } else { ", among others" }
}

/// For gaps in the order of their steps.
fn stretches<'a>(gaps: impl Iterator<Item = &'a Unchecked>) -> Vec<Stretch> {
    let mut stretches = Vec::<Stretch>::new();
    for gap in gaps.filter(|gap| gap.step > 0) {
        match stretches.last_mut() {
            Some(stretch) if gap.step <= stretch.last + 1 => stretch.last = stretch.last.max(gap.last_step),
            _ => stretches.push(Stretch { first: gap.step, last: gap.last_step }),
        }
    }
    stretches
}

fn step_count(stretches: &[Stretch]) -> usize {
    stretches.iter().map(|stretch| (stretch.last - stretch.first) as usize + 1).sum()
}

fn name_steps(stretches: &[Stretch], unit: Unit) -> String {
    let noun = match (step_count(stretches), unit) {
        (0, _) => return "the input".into(),
        (1, Unit::Step) => "step",
        (_, Unit::Step) => "steps",
        (1, Unit::Pass) => "pass",
        (_, Unit::Pass) => "passes",
    };
    let (shown, rest) = stretches.split_at(stretches.len().min(MOST_LISTED));
    let range = |Stretch { first, last }: &Stretch| {
        if first == last { first.to_string() } else { format!("{first} to {last}") }
    };
    format!("{noun} {}", listed(&Vec::from_iter(shown.iter().map(range)), step_count(rest)))
}

/// In the order of their first steps, with the suspects ahead of the rest.
pub fn groups<'a>(report: &'a Report, log: Option<&LogSteps>) -> Vec<GapGroup<'a>> {
    let unit = unit(log);
    let mut gaps: Vec<_> = report.unchecked.iter().collect();
    order::sort_by_key(&mut gaps, |gap| &gap.summary);
    let mut groups = Vec::new();
    for alike in gaps.chunk_by(|first, second| first.summary == second.summary) {
        let rules = listed_names(alike.iter().map(|gap| &*gap.rule), "");
        let functions = listed_names(alike.iter().filter_map(|gap| gap.function.as_deref()), "@");
        let names = if functions.is_empty() { rules } else { format!("{rules}, in {functions}") };
        groups.push(GapGroup { gap: alike[0], steps: name_steps(&stretches(alike.iter().copied()), unit), names });
    }
    order::sort_by_key(&mut groups, |group| (!group.gap.suspect, group.gap.step));
    groups
}

/// Such as `Passes 2 to 8 keep the results.` Beside a break, even one that healed, there is no such claim to make.
pub fn checked(report: &Report, log: Option<&LogSteps>) -> Option<String> {
    let mut left_out = stretches(report.unchecked.iter());
    let end = report.steps + 1;
    let without_pass = log.iter().flat_map(|log| &log.without_pass);
    left_out.extend(without_pass.chain([&end]).map(|&step| Stretch { first: step, last: step }));
    order::sort_by_key(&mut left_out, |stretch| stretch.first);
    let mut rest = Vec::new();
    let mut next = 1;
    for stretch in left_out {
        if next < stretch.first {
            rest.push(Stretch { first: next, last: stretch.first - 1 });
        }
        next = next.max(stretch.last + 1);
    }
    if rest.is_empty() || !report.breaks.is_empty() {
        return None;
    }
    let steps = name_steps(&rest, unit(log));
    let verb = if step_count(&rest) == 1 { "keeps" } else { "keep" };
    let kept = if report.meaning.is_some() { "the results" } else { "the IR valid" };
    Some(format!("{}{} {verb} {kept}.", steps[..1].to_ascii_uppercase(), &steps[1..]))
}

/// Such as `Not checked: pass 1 (the log lacks its input), passes 9 to 14 (…).`
pub fn not_checked(groups: &[GapGroup]) -> String {
    let (shown, rest) = groups.split_at(groups.len().min(MOST_LISTED));
    let told: Vec<_> = shown.iter().map(|group| format!("{} ({})", group.steps, group.gap.summary)).collect();
    let more = match rest.len() {
        0 => String::new(),
        1 => ", and more for one other reason".into(),
        count => format!(", and more for {count} other reasons"),
    };
    format!("Not checked: {}{more}.", told.join(", "))
}
