//! The log of one run of the compiler, and the stretches of it that belong to a pass.

use super::{Ending, Reply};
use crate::data::{Break, INPUT_LIMIT};
use crate::log::annotation::Annotation;
use crate::log::messages::Origin;
use crate::log::{self, Header, Log, When};

pub struct Dumps {
    /// What the compiler printed, and an annotation on how it ended.
    pub text: String,
    pub log: Log,
    pub ending: Ending,
}

/// What came next after one dump.
#[derive(Clone, PartialEq)]
pub struct Sequel {
    /// All that stands between the two dumps, or after the last.
    pub messages: String,
    /// `None` if the compiler did not get as far as another dump.
    pub ir: Option<String>,
    pub has_failed: bool,
}

/// A header in the form of MLIR 22, for the pass and the op of another one.
pub fn header_line(when: When, of: &Header, has_failed: bool) -> String {
    let Header { pass, scope, .. } = of;
    let when = if when == When::Before { "Before" } else { "After" };
    let failed = if has_failed { " Failed" } else { "" };
    let scope = match scope {
        None => String::new(),
        Some(key) if key.symbol.is_empty() => format!(" ('{}' operation)", key.name),
        Some(key) => format!(" ('{}' operation: @{})", key.name, key.symbol),
    };
    format!("// -----// IR Dump {when} {pass}{failed} ({pass}){scope} //----- //\n")
}

/// The printer may die on what a pass left. Without the half of a dump, the death is that pass's.
fn without_cut_dump(text: &str, log: &Log) -> Option<String> {
    let last = log.dumps.iter().rfind(|dump| dump.header.when != When::Never)?;
    if !last.extent.is_cut_off || last.header.when != When::After {
        return None;
    }
    let crash = log.complaints.iter().find(|it| it.is_fatal() && it.span.start > last.header_span.end);
    let crash = crash.map_or("", |crash| &text[crash.span.start as usize..]);
    let above = &text[..last.header_span.start as usize];
    Some(format!("{above}// The compiler got no further than printing the IR after this pass.\n{crash}"))
}

impl Dumps {
    /// `input` is put above the dumps if those do not start with the whole module.
    pub fn new(Reply { mut messages, ending, .. }: Reply, input: Option<&str>) -> Dumps {
        if ending == Ending::CutShort {
            // This leaves room for what is added to the log.
            let end =
                messages.as_bytes()[..messages.len().min(INPUT_LIMIT / 2)].iter().rposition(|&byte| byte == b'\n');
            messages.truncate(end.unwrap_or(0));
        }
        if !messages.ends_with('\n') {
            messages.push('\n');
        }
        let mut bare = Log::scan(&messages).unwrap_or_default();
        if ending != Ending::CutShort
            && ending != Ending::Exited(0)
            && let Some(shorter) = without_cut_dump(&messages, &bare)
        {
            messages = shorter;
            bare = Log::scan(&messages).unwrap_or_default();
        }
        let is_final = |complaint: &log::Complaint| complaint.position == bare.dumps.len();
        let tells_of_failure = bare.dumps.iter().any(|dump| dump.header.has_failed)
            || bare.complaints.iter().any(|complaint| is_final(complaint) && complaint.origin == Origin::Compiler);
        let annotation = match &ending {
            Ending::Exited(status) if *status == 0 || tells_of_failure || bare.dumps.is_empty() => None,
            Ending::Exited(status) => Some(Annotation::Exited(status.to_string())),
            Ending::Killed(signal) => Some(Annotation::Killed(signal.clone())),
            Ending::TimedOut(seconds) => Some(Annotation::TimedOut(seconds.to_string())),
            Ending::CutShort => Some(Annotation::LeftOut("the compiler printed more than Crease can read".into())),
        };
        let lacks_module =
            bare.dumps.first().is_some_and(|dump| dump.header.when == When::Before && !dump.extent.key.is_module());
        let above = if lacks_module { input.map(|input| format!("{input}\n")) } else { None };
        if above.is_none() && annotation.is_none() {
            return Dumps { text: messages, log: bare, ending };
        }
        let below = annotation.map(|annotation| annotation.to_string());
        let text = above.unwrap_or_default() + &messages + &below.unwrap_or_default();
        Dumps { log: Log::scan(&text).unwrap_or_default(), text, ending }
    }

    /// Whether any pass began.
    pub fn has_pass(&self) -> bool {
        self.log.dumps.iter().any(|dump| dump.header.when == When::Before)
    }

    pub fn header(&self, index: usize) -> &Header {
        &self.log.dumps[index].header
    }

    pub fn ir(&self, index: usize) -> &str {
        &self.text[self.log.dumps[index].extent.whole.range()]
    }

    /// The offset at which a dump ends.
    pub fn end_of(&self, index: usize) -> usize {
        self.log.dumps[index].extent.whole.end as usize
    }

    /// The last dump before the work that led to a break. A pass that dies has its break at its *before* dump.
    pub fn last_before(&self, found: &Break) -> Option<usize> {
        let index = (found.step as usize).checked_sub(1)?;
        let is_end_of_run = self.header(index).when == When::Before && crate::timeline::is_failure(found);
        if is_end_of_run { Some(index) } else { index.checked_sub(1) }
    }

    /// The *before* dumps of the passes that are running after a dump, from the outermost on. One pass may run others.
    pub fn running_after(&self, index: usize) -> Vec<usize> {
        let mut running = Vec::new();
        for earlier in 0..=index {
            match self.header(earlier).when {
                When::Before => running.push(earlier),
                _ => _ = running.pop(),
            }
        }
        running
    }

    pub fn sequel_to(&self, index: usize) -> Sequel {
        let start = self.end_of(index);
        match self.log.dumps.get(index + 1) {
            Some(next) if !next.extent.is_cut_off => Sequel {
                messages: self.text[start..next.header_span.start as usize].into(),
                ir: Some(self.ir(index + 1).into()),
                has_failed: next.header.has_failed,
            },
            _ => Sequel { messages: self.text[start..].into(), ir: None, has_failed: false },
        }
    }

    /// The whole module as it is at a dump, which may show only one of its functions.
    pub fn module_at(&self, index: usize) -> Option<String> {
        log::module_at(&self.text, &self.log, index).map(|excerpt| excerpt.text(&self.text))
    }
}
