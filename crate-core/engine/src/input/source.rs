//! The user's text: its parts, and places in it as users count them.

use std::cell::OnceCell;

use super::pasted::{self, Unwrapped};
use super::run_lines;
use crate::data::opt::SPLIT;
use crate::data::{Diagnostic, INPUT_LIMIT, Note, Place, Settings, Severity};
use crate::problem::{Problem, Span, problem};
use crate::syntax::lexer::{TokenKind, token_at};

/// A file's text: UTF-8, or UTF-16 if it starts with a byte-order mark.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

#[derive(Clone)]
pub struct Source<'a> {
    pub text: std::borrow::Cow<'a, str>,
    /// It is set if anything surrounds the IR.
    unwrapped: Option<Unwrapped>,
    lines: OnceCell<Vec<LineStart>>,
}

/// The offset at which a line starts.
#[derive(Clone, Copy, Default)]
struct LineStart {
    bytes: u32,
    /// The editor counts in UTF-16 code units.
    utf16: u32,
}

fn utf16_length(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.encode_utf16().count() }) as u32
}

impl<'a> Source<'a> {
    pub fn new(text: impl Into<std::borrow::Cow<'a, str>>) -> Source<'a> {
        Source { text: text.into(), unwrapped: None, lines: OnceCell::new() }
    }

    /// For IR that may stand in an issue, an e-mail or a terminal's output.
    pub fn pasted(text: impl Into<std::borrow::Cow<'a, str>>) -> Source<'a> {
        let source = Source::new(text);
        Source { unwrapped: pasted::unwrapped(&source.text), ..source }
    }

    /// What the parser is to read. It has the offsets of `text`.
    pub fn code(&self) -> &str {
        self.unwrapped.as_ref().map_or(&self.text, |unwrapped| &unwrapped.code)
    }

    /// The error for a text that holds no op, if it holds something else.
    pub fn why_empty(&self) -> Option<Diagnostic> {
        if let Some(form) = pasted::wrong_form(&self.text) {
            return Some(self.diagnostic(Severity::Error, &form));
        }
        let unwrapped = self.unwrapped.as_ref()?;
        if self.holds_code(self.whole()) {
            return None;
        }
        let problem = match unwrapped.first_message {
            Some(span) => {
                problem!("no-ir", "this is a compiler's message, not IR; give Crease the input or a dump log").at(span)
            }
            None => problem!("no-ir", "this text holds no IR"),
        };
        Some(self.diagnostic(Severity::Error, &problem))
    }

    /// Reports an error in the input as it was written, with its cause if that is the form or the age of the text.
    pub fn input_error(&self, problem: &Problem) -> Diagnostic {
        if let Some(form) = pasted::wrong_form(&self.text) {
            return self.diagnostic(Severity::Error, &form);
        }
        let mut error = self.diagnostic(Severity::Error, problem);
        let at = problem.span.unwrap_or_default();
        if problem.code != "other-release" {
            error.message = pasted::cause(&self.text, at).unwrap_or(error.message);
        } else if let Some(old) = pasted::old_spelling_at(&self.text, at) {
            error.notes.push(Note { place: self.place(at), message: format!("in MLIR 22, {}", old.today) });
        }
        error
    }

    /// Whether a stretch has more than comments.
    pub fn holds_code(&self, span: Span) -> bool {
        token_at(&self.code()[span.range()], 0).kind != TokenKind::End
    }

    /// The settings for each part that holds anything, unless they pick one themselves.
    pub fn each_part(&self, settings: &Settings) -> Vec<Settings> {
        let parts = if settings.part.is_none() { self.parts() } else { Vec::new() };
        let filled = (0..).zip(&parts).filter(|&(_, &part)| self.holds_code(part));
        let each: Vec<_> = filled.map(|(index, _)| Settings { part: Some(index), ..settings.clone() }).collect();
        if parts.len() > 1 && !each.is_empty() { each } else { vec![settings.clone()] }
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    pub fn size_problem(&self) -> Option<Diagnostic> {
        if self.text.len() <= INPUT_LIMIT {
            return None;
        }
        Some(Diagnostic {
            severity: Severity::Error,
            code: "limit".into(),
            place: Place { line: 1, column: 1, from: 0, to: 0 },
            message: format!("the input is larger than the limit of {} MiB", INPUT_LIMIT >> 20),
            notes: Vec::new(),
        })
    }

    /// The stretches between `// -----` lines, or those of the marker that a RUN line names, and between fenced blocks.
    pub fn parts(&self) -> Vec<Span> {
        let code = self.code();
        let named = run_lines::split_marker(code);
        let marker = named.as_deref().map_or(SPLIT, str::trim_start);
        let mut parts = Vec::new();
        let mut start = 0;
        let later_blocks = self.unwrapped.iter().flat_map(|unwrapped| unwrapped.block_starts.iter().skip(1));
        for end in later_blocks.copied().chain([code.len()]) {
            let first = start;
            for at in memchr::memmem::find_iter(&code.as_bytes()[first..end], marker).map(|at| first + at) {
                let before = code[..at].trim_end_matches([' ', '\t', '\u{feff}']);
                let rest = &code[at + marker.len()..end];
                // The header of a dump, `// -----// IR Dump …`, starts like the marker.
                if (before.is_empty() || before.ends_with('\n')) && !rest.starts_with('/') {
                    parts.push(Span::new(start, before.len().max(start)));
                    start = rest.find('\n').map_or(end, |line_end| at + marker.len() + line_end + 1);
                }
            }
            parts.push(Span::new(start, end));
            start = end;
        }
        parts
    }

    fn lines(&self) -> &[LineStart] {
        self.lines.get_or_init(|| {
            let mut start = LineStart::default();
            let mut lines = vec![start];
            for line in self.text.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
                start.bytes += line.len() as u32;
                start.utf16 += utf16_length(line);
                lines.push(start);
            }
            lines
        })
    }

    /// The line that holds an offset, counted from 0, and what stands before the offset on it.
    fn locate(&self, offset: u32) -> (usize, &str) {
        let line = self.lines().partition_point(|start| start.bytes <= offset) - 1;
        (line, self.text.get(self.lines()[line].bytes as usize..offset as usize).unwrap_or_default())
    }

    pub fn line(&self, span: Span) -> u32 {
        let (line, _) = self.locate(span.start);
        line as u32 + 1
    }

    /// As MLIR counts them in a location.
    pub fn line_and_byte_column(&self, offset: u32) -> (u32, u32) {
        let (line, before) = self.locate(offset);
        (line as u32 + 1, before.len() as u32 + 1)
    }

    pub fn place(&self, span: Span) -> Place {
        let (line, before) = self.locate(span.start);
        let from = self.lines()[line].utf16 + utf16_length(before);
        let to = from + utf16_length(self.text.get(span.range()).unwrap_or_default());
        Place { line: line as u32 + 1, column: before.chars().count() as u32 + 1, from, to }
    }

    /// The byte offset of one in UTF-16 code units.
    pub fn byte_offset(&self, units: u32) -> u32 {
        let line = self.lines().partition_point(|start| start.utf16 <= units) - 1;
        let LineStart { bytes: start, utf16: mut at } = self.lines()[line];
        let before = self.text[start as usize..].chars().take_while(|c| {
            at += c.len_utf16() as u32;
            at <= units
        });
        start + before.map(|c| c.len_utf8() as u32).sum::<u32>()
    }

    pub fn diagnostic(&self, severity: Severity, problem: &Problem) -> Diagnostic {
        let note = |(span, message): &(Span, String)| Note { place: self.place(*span), message: message.clone() };
        Diagnostic {
            severity,
            code: problem.code.into(),
            place: self.place(problem.span.unwrap_or_default()),
            message: problem.message.clone(),
            notes: problem.notes.iter().map(note).collect(),
        }
    }
}
