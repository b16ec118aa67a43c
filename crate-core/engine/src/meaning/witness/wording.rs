//! From what the search found to a [`Divergence`].

use super::alignment::Pair;
use super::outline::{BLOCK, Item, Role};
use super::parting::{Aspect, Counterparts, Parting};
use super::search::Finding;
use super::trace::Trace;
use super::{Side, Stage};
use crate::data::{Divergence, DivergenceKind, Site};
use crate::eval::compiled::watch::{Sample, Seen, loop_counters};
use crate::eval::{self, Datum};
use crate::ir::{Op, Value};
use crate::problem::counted;
use crate::syntax::value_names;
use crate::timeline::StateView;

const SHOWN_ELEMENTS: usize = 8;

/// What one state contributes.
struct Half {
    site: Site,
    counters: Vec<String>,
    index: Vec<i64>,
}

pub fn divergence(finding: Finding, traces: &[Trace; 2], pairs: &[Pair], stage: &mut Stage) -> Option<Divergence> {
    let [before, after] = traces;
    match finding {
        Finding::Parting(pair, parting) => of_parting(Counterparts::new(traces, pair), parting, stage),
        Finding::LoneEffect(side, index) => {
            let trace = &traces[side as usize];
            let item = &trace.outline.items[index];
            let Half { site, counters, .. } = half(&stage.view(side)?, item, trace.sample(item.probe, 0), None);
            let times = counted(trace.tally(item.probe).count as usize, "time");
            let mut found = Divergence { counters, ..blank(DivergenceKind::Control, 0) };
            if side == Side::Before {
                found.message = format!("'{}' ran {times}, and nothing stands for it now", site.op);
                found.before = Some(site);
            } else {
                found.message = format!("'{}' runs {times}, and nothing stood for it before", site.op);
                found.after = Some(site);
            }
            Some(found)
        }
        Finding::Fault => {
            let fault = after.fault.as_ref()?;
            let mut found = blank(DivergenceKind::Fault, fault.ordinal);
            if let Some(pair) = pairs.iter().find(|pair| after.outline.items[pair.new].op == fault.op) {
                let item = &before.outline.items[pair.old];
                let is_in_step = Counterparts::new(traces, *pair).are_in_step();
                let sample = if is_in_step { before.sample(item.probe, fault.ordinal) } else { None };
                let old = half(&stage.view(Side::Before)?, item, sample, None);
                found.counters = old.counters;
                found.before = Some(old.site);
            }
            let site = site(&stage.view(Side::After)?, fault.op, None);
            found.message = format!("'{}' faults{}: {}", site.op, when(&found, fault.ordinal > 0), fault.why);
            Some(Divergence { after: Some(site), ..found })
        }
    }
}

fn blank(kind: DivergenceKind, ordinal: u64) -> Divergence {
    Divergence {
        kind,
        iteration: ordinal + 1,
        counters: Vec::new(),
        index: Vec::new(),
        before: None,
        after: None,
        message: String::new(),
    }
}

fn of_parting(both: Counterparts, Parting { aspect, ordinal, .. }: Parting, stage: &mut Stage) -> Option<Divergence> {
    let element = if let Aspect::Value(element) = aspect { element } else { None };
    let mut half_of = |side, trace: &Trace, item: &Item, skipped: i64| {
        let probe = item.access.filter(|_| aspect == Aspect::Address).map_or(item.probe, |access| access.probe);
        let sample = trace.sample(probe, ordinal);
        let mut half = half(&stage.view(side)?, item, sample, element);
        if aspect == Aspect::Address
            && let Some(address) = sample?.address
        {
            half.site.name = None;
            half.site.value = Some((address.offset - skipped).to_string());
        }
        Some(half)
    };
    let old = half_of(Side::Before, both.before, both.old, 0)?;
    let new = half_of(Side::After, both.after, both.new, both.skipped_bytes().unwrap_or(0))?;

    let kind = match aspect {
        Aspect::Value(_) if both.new.role == Role::Value => DivergenceKind::Value,
        Aspect::Value(_) => DivergenceKind::Operand,
        Aspect::Address => DivergenceKind::Address,
        Aspect::Count => DivergenceKind::Control,
    };
    let counters = if new.counters.is_empty() { old.counters } else { new.counters };
    let mut found = Divergence { counters, index: new.index, ..blank(kind, ordinal) };
    let counts = [both.before.tally(both.old.probe).count, both.after.tally(both.new.probe).count];
    let when = when(&found, counts != [1, 1]);
    let at = if found.index.is_empty() { String::new() } else { format!(" at {:?}", found.index) };
    let [was, is] = [&old.site, &new.site].map(|site| site.value.clone().unwrap_or_default());
    let [old_subject, new_subject] =
        [(&old.site, both.old), (&new.site, both.new)].map(|(site, item)| match &site.name {
            Some(name) if item.label.name == BLOCK => format!("the block argument {name}"),
            Some(name) if kind == DivergenceKind::Value => format!("{name} of '{}'", site.op),
            None if item.is_argument => format!("the element that '{}' reads", site.op),
            _ => format!("'{}'", site.op),
        });
    let it = if old_subject == new_subject { "it" } else { &old_subject };
    found.message = match kind {
        DivergenceKind::Value => format!("{new_subject} is {is}{at}{when}, where {it} was {was}"),
        DivergenceKind::Operand => format!("{new_subject} takes {is}{at}{when}, where {it} took {was}"),
        DivergenceKind::Address => {
            format!("{new_subject} writes at byte {is} of its buffer{when}, where {it} wrote at {was}")
        }
        _ => {
            let [were, are] = counts.map(|count| counted(count as usize, "time"));
            format!("{new_subject} is reached {are}, where {it} was reached {were}")
        }
    };
    Some(Divergence { before: Some(old.site), after: Some(new.site), ..found })
}

/// Such as ` in iteration 7 (%i = 1, %j = 2)`.
fn when(found: &Divergence, is_repeated: bool) -> String {
    match &found.counters[..] {
        [] if !is_repeated => String::new(),
        [] => format!(" in iteration {}", found.iteration),
        counters => format!(" in iteration {} ({})", found.iteration, counters.join(", ")),
    }
}

fn half(view: &StateView, item: &Item, sample: Option<&Sample>, element: Option<usize>) -> Half {
    let ir = view.ir;
    // The syntax of a named op leaves its region out.
    let is_implicit = item.is_argument && item.is_read && item.value.and_then(|value| ir.name_span(value)).is_none();
    let named = if is_implicit { None } else { item.value };
    let argument = if item.is_argument { named } else { None };
    let name_of = value_names(ir, view.naming());
    let site = Site { name: named.and_then(&name_of), ..site(view, item.op, argument) };
    let mut half = Half { site, counters: Vec::new(), index: Vec::new() };
    let Some(sample) = sample else { return half };
    let counter = |(value, number)| Some(format!("{} = {number}", name_of(value)?));
    half.counters = loop_counters(ir, item.block).into_iter().zip(&sample.counters).filter_map(counter).collect();
    half.site.value = match (&sample.seen, element) {
        (Seen::Datum(datum), Some(position)) => {
            half.index = eval::index_at(datum.shape().unwrap_or_default(), position);
            Some(eval::spell(datum.elements().get(position).unwrap_or(&Datum::Poison), item.ty, None))
        }
        (Seen::Datum(datum), None) => Some(eval::spell(datum, item.ty, Some(SHOWN_ELEMENTS))),
        _ => None,
    };
    half
}

/// It stands at `argument`, if that is given.
fn site(view: &StateView, op: Op, argument: Option<Value>) -> Site {
    let ir = view.ir;
    let span = argument.map_or(ir.span(op), |argument| ir.value_span(argument));
    Site {
        op: ir.name(op).into(),
        place: view.source.place(span),
        name: None,
        block_argument: argument.is_some(),
        value: None,
        key: (view.key)(ir, op),
    }
}
