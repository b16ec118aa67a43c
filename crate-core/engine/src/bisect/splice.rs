//! Writing the rewrites that were found into the compiler's log, each as a step of its own.

use std::ops::Range;

use crate::compiler::{Dumps, header_line};
use crate::log::When;
use crate::log::annotation::{Annotation, Part, Rewrite};

/// One rewrite, and the IR on either side of it.
#[derive(Clone)]
pub struct Finding {
    pub rewrite: Rewrite,
    /// `None` for the IR as the pass found it.
    pub before: Option<String>,
    /// `None` if the compiler died.
    pub after: Option<String>,
}

/// What takes the place of a stretch of a log.
pub struct Splice {
    range: Range<usize>,
    text: String,
}

impl Splice {
    /// `findings` are in order, and follow the dump at index `last`. The last of them brings the break.
    pub fn new(dumps: &Dumps, last: usize, findings: &[Finding]) -> Option<Splice> {
        let header = dumps.header(dumps.running_after(last).pop()?);
        let dump = |when, has_failed, part, ir: &str| {
            format!("{}{}{ir}\n", header_line(when, header, has_failed), Annotation::Part(part))
        };
        let real = dumps.sequel_to(last);
        let mut text = String::from("\n");
        let mut latest = dumps.ir(last);
        for (index, Finding { rewrite, before, after }) in findings.iter().enumerate() {
            if let Some(before) = before.as_deref().filter(|&before| before != latest) {
                text += &dump(When::After, false, Part::Earlier, before);
                latest = before;
            }
            latest = after.as_deref().unwrap_or(latest);
            let part = Part::Rewrite(rewrite.clone());
            // The messages of the first run are kept, as their locations are in the user's own file.
            text += &match real.ir {
                _ if index + 1 < findings.len() => dump(When::After, false, part, latest),
                None => dump(When::Before, false, part, latest) + &real.messages,
                Some(_) if real.has_failed => real.messages.clone() + &dump(When::After, true, part, latest),
                Some(_) => dump(When::After, false, part, latest),
            };
        }
        let start = dumps.end_of(last);
        let end = match &real.ir {
            None => dumps.text.len(),
            Some(ir) if real.has_failed || ir == latest && dumps.header(last + 1).when == When::After => {
                dumps.end_of(last + 1)
            }
            Some(_) => start,
        };
        Some(Splice { range: start..end, text })
    }
}

/// `splices` are in the order of the log.
pub fn spliced(log: &str, splices: &[Splice]) -> String {
    let mut text = String::new();
    let mut done = 0;
    for Splice { range, text: inserted } in splices {
        text += &log[done..range.start];
        text += inserted;
        done = range.end;
    }
    text + &log[done..]
}
