//! Cutting a log into its input, its dumps and the compiler's own messages.

use super::annotation::Annotation;
use super::between::{Between, Complaint};
use super::header::{self, Header, MARK, When};
use super::messages::{self, NOTE, Origin};
use super::outline::{Extent, extent};
use super::{Excerpt, Line, input, lines, lines_with, trimmed, versions};
use crate::data::files;
use crate::problem::Span;

pub struct Dump {
    pub header: Header,
    pub header_span: Span,
    pub extent: Extent,
    /// The compiler was done with one input before this dump, and started over on another.
    pub starts_over: bool,
}

#[derive(Default)]
pub struct Log {
    /// The IR above the first dump, which the compiler started from.
    pub input: Option<Span>,
    /// What stands above the first dump is several inputs, and so is not used.
    pub has_split_input: bool,
    pub dumps: Vec<Dump>,
    pub complaints: Vec<Complaint>,
    /// What `crease bisect` says that it left out.
    pub left_out: Vec<String>,
    /// Every pass that began has a dump.
    shows_each_start: bool,
    /// The text has no header: it is only a compiler's errors, or its crash.
    pub is_only_messages: bool,
}

impl Dump {
    /// The empty dump of a pass that failed or died. It stands at the message that tells of the failure.
    fn never_printed(pass: &str, message: Span) -> Dump {
        let nothing = Span { end: message.start, ..message };
        let extent = Extent { whole: nothing, op: nothing, is_cut_off: true, ..Extent::default() };
        Dump { header: Header::new(When::Never, pass), header_span: message, extent, starts_over: false }
    }
}

impl Log {
    /// `None` for a text that is no log.
    pub fn scan(text: &str) -> Option<Log> {
        // Standard output may have stopped in the middle of a header's line, so a header starts where its comment does.
        let header_in =
            |line: Line| Some(Span { start: line.span.start + header::start(line.text)? as u32, ..line.span });
        let headers: Vec<_> = lines_with(text, MARK).filter_map(header_in).collect();
        let mut log = if !headers.is_empty() {
            Log::of_dumps(text, &headers)
        } else if let Some(dumps) = versions::find(text) {
            Log { dumps, ..Log::default() }
        } else {
            Log::of_messages(text)?
        };
        log.add_unnamed_failure();
        if log.dumps.is_empty() { None } else { Some(log) }
    }

    fn of_dumps(text: &str, headers: &[Span]) -> Log {
        let mut dumps = Vec::<Dump>::new();
        let mut between = Between::default();
        let mut done = 0;
        for (index, &span) in headers.iter().enumerate() {
            between.read(text, Span { start: done, end: span.start }, index);
            let mut body =
                Span::new(span.end as usize, headers.get(index + 1).map_or(text.len(), |it| it.start as usize));
            let mut header = Header::parse(&text[span.range()]);
            let first_line = lines(text, body).next();
            if let Some(line) = first_line
                && let Some(Annotation::Part(part)) = Annotation::parse(line.text)
            {
                header.part = Some(part);
                body.start = line.span.end;
            }
            if header.when == When::Rewrite {
                // MLIR's header says only "Successful Folding" or "Pattern Application". The lines above name the rule.
                let is_fold = header.pass.ends_with("Folding");
                header.pass = if is_fold { between.fold_name() } else { between.pattern_name() };
                header.is_mid_conversion = between.is_converting;
            } else {
                between.is_converting = false;
            }
            header.is_whole_file = first_line.is_some_and(|line| files::marked_path(line.text).is_some());
            let extent = if header.is_whole_file { input::of_file(text, body) } else { input::of_dump(text, body) };
            let is_first_pass = dumps.first().is_some_and(|it| it.header.pass == header.pass);
            let starts_over = between.has_new_input || between.has_result && is_first_pass;
            // A dump that is cut off may hold the message of the crash that cut it, so its lines are read again.
            done = if extent.is_cut_off { span.end } else { extent.whole.end };
            dumps.push(Dump { header, header_span: trimmed(text, span), extent, starts_over });
        }
        between.read(text, Span::new(done as usize, text.len()), dumps.len());
        mark_split_inputs(text, &mut dumps);
        let above = Span { start: 0, end: headers[0].start };
        let input = input::above(text, above, &dumps);
        let has_split_input = input.is_none() && input::is_split(text, above);
        let Between { complaints, left_out, has_ending, .. } = between;
        Log {
            input,
            has_split_input,
            dumps,
            complaints,
            left_out,
            shows_each_start: has_ending,
            is_only_messages: false,
        }
    }

    /// Reads a log without headers. The op that an error is about stands for a dump.
    fn of_messages(text: &str) -> Option<Log> {
        let notes: Vec<_> = lines_with(text, NOTE).filter(|line| header::note_start(line.text).is_some()).collect();
        let is_of_files = files::starts(text).len() > 1;
        if notes.is_empty() && !is_of_files && !messages::may_hold_crash(text) {
            return None;
        }
        let mut dumps = Vec::new();
        let mut between = Between::default();
        let mut done = 0;
        for (index, &Line { span, text: line }) in notes.iter().enumerate() {
            let (_, quoted) = line.split_once(NOTE)?;
            let start = span.end as usize - quoted.len();
            let end = notes.get(index + 1).map_or(text.len(), |next| next.span.start as usize);
            between.read(text, Span::new(done, start), dumps.len());
            let extent = extent(text, Span::new(start, end));
            done = if extent.is_cut_off { start } else { extent.whole.end as usize };
            if !between.is_harmless {
                let header = Header::new(When::Note, "the compiler");
                dumps.push(Dump { header, header_span: trimmed(text, span), extent, starts_over: false });
            }
        }
        between.read(text, Span::new(done, text.len()), dumps.len());
        let mut log = Log { dumps, complaints: between.complaints, is_only_messages: !is_of_files, ..Log::default() };
        log.shows_each_start = between.has_ending;
        // An error alone may be about an input that does not parse. Given beside an input, it is the compiler's log.
        if is_of_files && log.dumps.is_empty() && !log.complaints.iter().any(Complaint::is_fatal) {
            log.dumps.push(Dump::never_printed(header::UNNAMED, log.complaints.first()?.span));
        }
        Some(log)
    }

    /// A pass that fails after the last dump has ended has none of its own, so it gets an empty one.
    fn add_unnamed_failure(&mut self) {
        let is_last = |complaint: &&Complaint| complaint.position == self.dumps.len();
        let final_complaints = self.complaints.iter().filter(is_last).filter(|it| it.origin == Origin::Compiler);
        let has_failed = self.dumps.iter().any(|dump| dump.header.has_failed);
        // Under threading, the errors of a pass that is marked as failed come after all dumps.
        let is_fatal = |complaint: &&Complaint| complaint.is_fatal() || !has_failed && !self.dumps.is_empty();
        let Some(first) = final_complaints.clone().find(is_fatal) else { return };
        if self.dumps.last().is_some_and(|dump| dump.header.when == When::Before) {
            return;
        }
        let pass = final_complaints.clone().find_map(|complaint| complaint.pass.as_deref());
        let stand_in = if self.shows_each_start { header::NO_PASS } else { header::UNNAMED };
        self.dumps.push(Dump::never_printed(pass.unwrap_or(stand_in), first.span));
    }

    /// Whether the text is one op under a header, which can as well be the input of a run.
    pub fn is_bare_dump(&self, text: &str) -> bool {
        let [Dump { header, header_span, extent, .. }] = &self.dumps[..] else { return false };
        let around = [&text[..header_span.start as usize], &text[extent.whole.end as usize..]];
        let is_alone = around.iter().all(|text| text.trim_start_matches('\u{feff}').trim().is_empty());
        is_alone && !header.has_failed && !extent.is_cut_off
    }

    /// Whether a state starts in the input, rather than in a dump.
    pub fn is_of_input(&self, state: &Excerpt) -> bool {
        self.input.is_some_and(|input| state.spans().iter().any(|span| span.start < input.end))
    }
}

/// Standard output is buffered, so the results of `--split-input-file` come late. But their splits tell how many inputs
/// there were, and the pipeline is the same for each.
fn mark_split_inputs(text: &str, dumps: &mut [Dump]) {
    let above_dumps = dumps[0].header_span.start;
    let splits =
        lines_with(text, "// -----").filter(|line| line.text.trim() == "// -----" && line.span.start > above_dumps);
    let inputs = splits.count() + 1;
    let first = dumps[0].header.clone();
    let is_like_first = |dump: &Dump| dump.header.pass == first.pass && dump.header.when == first.when;
    let count = dumps.iter().filter(|dump| is_like_first(dump)).count();
    if inputs > 1 && count % inputs == 0 && dumps[0].extent.key.is_module() {
        for (index, dump) in dumps.iter_mut().filter(|dump| is_like_first(dump)).enumerate() {
            dump.starts_over = index > 0 && index % (count / inputs) == 0;
        }
    }
}
