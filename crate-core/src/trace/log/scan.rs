//! Cutting a log into its dumps and the compiler's own messages.

use super::header::{self, Header, MARK, NOTE, When};
use super::outline::{Extent, extent, opening};
use super::{lines, lines_with, versions};
use crate::problem::Span;

/// How much of a compiler's message is kept, in characters.
const LONGEST_MESSAGE: usize = 600;
const CRASH_MARKS: [&str; 5] =
    ["Stack dump", "PLEASE submit a bug report", "Assertion `", "Assertion failed", "UNREACHABLE executed"];

pub struct Dump {
    pub header: Header,
    pub header_span: Span,
    pub extent: Extent,
    /// The compiler printed its result before this dump, and started over on another input.
    pub starts_over: bool,
}

/// An error or a crash that the compiler itself reports.
pub struct Complaint {
    pub span: Span,
    pub message: String,
    pub is_crash: bool,
    /// The name of the op in its note.
    pub op: Option<String>,
    /// How many dumps come before it.
    pub position: usize,
}

#[derive(Default)]
pub struct Log {
    pub dumps: Vec<Dump>,
    pub complaints: Vec<Complaint>,
}

/// What the text between dumps has said so far.
#[derive(Default)]
struct Between<'a> {
    op: &'a str,
    pattern: &'a str,
    has_result: bool,
}

pub(super) fn trimmed(text: &str, span: Span) -> Span {
    let line = &text[span.range()];
    let start = span.end as usize - line.trim_start().len();
    Span::new(start, start + line.trim().len())
}

impl Log {
    /// `None` for a text that is no log.
    pub fn scan(text: &str) -> Option<Log> {
        let mut marks: Vec<_> = lines_with(text, MARK).filter(|line| header::start(line.1).is_some()).collect();
        let has_headers = !marks.is_empty();
        if !has_headers {
            marks.extend(lines_with(text, NOTE).filter(|line| header::note_start(line.1).is_some()));
        }
        if marks.is_empty() {
            return versions::find(text).map(|dumps| Log { dumps, complaints: Vec::new() });
        }
        let (mut log, mut done) = (Log::default(), 0);
        for (index, &(span, line)) in marks.iter().enumerate() {
            let end = marks.get(index + 1).map_or(text.len(), |next| next.0.start as usize);
            let (mut header, start) = match line.split_once(NOTE).filter(|_| !has_headers) {
                Some((_, op)) => (Header::new(When::Note, "the compiler"), span.end as usize - op.len()),
                None => (Header::parse(line), span.end as usize),
            };
            let between =
                log.read_between(text, Span::new(done, if has_headers { span.start as usize } else { start }));
            if header.when == When::Rewrite {
                header.pass = between.rule(header.pass.ends_with("Folding"));
            }
            let extent = extent(text, Span::new(start, end));
            let starts_over = between.has_result && log.dumps.first().is_some_and(|it| it.header.pass == header.pass);
            // What broke a dump off is the compiler's last word.
            done = if extent.is_cut_off { start } else { extent.whole.end as usize };
            log.dumps.push(Dump { header, header_span: trimmed(text, span), extent, starts_over });
        }
        log.read_between(text, Span::new(done, text.len()));
        Some(log)
    }

    /// Whether the text is one op under a header, which can as well be the input of a run.
    pub fn is_bare_dump(&self, text: &str) -> bool {
        let [Dump { header, header_span, extent, .. }] = &self.dumps[..] else { return false };
        let is_alone =
            [&text[..header_span.start as usize], &text[extent.whole.end as usize..]].map(str::trim) == [""; 2];
        is_alone && !header.has_failed && !extent.is_cut_off
    }

    fn read_between<'a>(&mut self, text: &'a str, within: Span) -> Between<'a> {
        let (mut between, position) = (Between::default(), self.dumps.len());
        for (span, line) in lines(text, within) {
            let is_crash = CRASH_MARKS.iter().any(|mark| line.contains(mark));
            let latest = self.complaints.last_mut().filter(|latest| latest.position == position);
            if let Some(note) = line.find(NOTE) {
                let op = text[span.start as usize + note + NOTE.len()..].lines().find(|line| !line.trim().is_empty());
                if let Some(latest) = latest.filter(|latest| latest.op.is_none()) {
                    latest.op = op.and_then(opening).map(|opening| opening.0.into());
                }
            } else if is_crash && latest.is_none_or(|latest| !latest.is_crash) || is_error(line) {
                let message = line.trim().chars().take(LONGEST_MESSAGE).collect();
                self.complaints.push(Complaint { span: trimmed(text, span), message, is_crash, op: None, position });
            } else if let Some((_, op)) = line.split_once("Processing operation : '") {
                (between.op, between.pattern) = (op.split('\'').next().unwrap_or_default(), "");
            } else if let Some((_, pattern)) = line.split_once("* Pattern ") {
                between.pattern = pattern.split(": '").next().unwrap_or_default().trim();
            } else {
                between.has_result |= opening(line).is_some_and(|opening| opening.0 == crate::registry::ROOT.name);
            }
        }
        between
    }
}

fn is_error(line: &str) -> bool {
    let before = line.split_once("error:").map(|parts| parts.0.trim());
    before.is_some_and(|before| before.is_empty() || before.ends_with(':')) || line.contains("LLVM ERROR:")
}

impl Between<'_> {
    /// Named as in a run of Crease's own.
    fn rule(&self, is_fold: bool) -> String {
        match self.pattern {
            _ if is_fold => format!("fold({})", self.op),
            "" => format!("canonicalize({})", self.op),
            pattern => header::without_namespaces(pattern),
        }
    }
}
