//! The steps of a log whose state before or after is missing or unreadable.

use rustc_hash::FxHashSet;

use super::{DumpStep, complaints, dump_at};
use crate::data::{Report, Unchecked};
use crate::log;
use crate::log::{Dump, Excerpt, Log, When};
use crate::timeline::Gap;

/// Whether a dump shows a pass's work on ops that the log has not shown before.
pub fn lacks_input(text: &str, Dump { header, extent, .. }: &Dump, step: &DumpStep) -> bool {
    // A module's first dump stands in for its own earlier state, but for the functions that were dumped alone.
    let is_own_op = |(offset, line): &(u32, &str)| *offset >= extent.op.start && log::opening(line).is_some();
    let has_unseen_ops =
        |earlier: &Excerpt| earlier.contains(extent.op.start) && earlier.lines(text).filter(is_own_op).nth(1).is_some();
    header.when != When::Before && !header.is_written() && step.earlier.as_ref().is_none_or(has_unseen_ops)
}

/// For each dump, whether a later one is compared with it.
fn seen_again(log: &Log, steps: &[DumpStep]) -> Vec<bool> {
    let mut is_seen_again = vec![false; steps.len()];
    for (index, step) in steps.iter().enumerate() {
        for span in step.earlier.iter().flat_map(Excerpt::spans) {
            if let Some(holder) = dump_at(log, span.start).filter(|&holder| holder < index) {
                is_seen_again[holder] = true;
            }
        }
    }
    is_seen_again
}

pub fn list(log: &Log, steps: &[DumpStep], report: &mut Report) {
    let is_seen_again = seen_again(log, steps);
    let failures = report.breaks.iter().filter(|one| complaints::is_failure(one));
    let failures: FxHashSet<_> = failures.map(|one| one.step as usize).collect();
    for (index, step) in steps.iter().enumerate().filter(|(index, _)| !failures.contains(&(index + 1))) {
        let header = &log.dumps[index].header;
        if let Some(gap) = &step.gap {
            report.unchecked.push(Unchecked::new(index + 1, step.title(log, index), None, gap));
        }
        if header.when == When::Before && !is_seen_again[index] {
            report.unchecked.push(Unchecked::new(index + 1, header.pass.clone(), None, &Gap::NoResult));
        }
    }
}
