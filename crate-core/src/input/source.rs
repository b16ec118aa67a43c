//! The user's text: its parts, and places in it as users count them.

use std::cell::OnceCell;

use super::pasted::{self, Unwrapped};
use crate::data::{Diagnostic, INPUT_LIMIT, Note, Place, Settings, Severity};
use crate::problem::{Problem, Span, problem};
use crate::syntax::lexer::{TokenKind, token_at};

const SPLIT: &str = "// -----";

/// A file's text: UTF-8, or UTF-16 if it starts with a byte-order mark.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

#[derive(Clone)]
pub struct Source<'a> {
    pub text: std::borrow::Cow<'a, str>,
    /// Set if anything surrounds the IR.
    unwrapped: Option<Unwrapped>,
    /// Where each line starts, in bytes and in UTF-16 code units.
    lines: OnceCell<Vec<(u32, u32)>>,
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
        let without_ir = || {
            let problem = match self.unwrapped.as_ref()?.first_message {
                Some(span) => {
                    problem!("no-ir", "this is a compiler's message, not IR; give Crease the input or a dump log")
                        .at(span)
                }
                None => problem!("no-ir", "this text holds no IR"),
            };
            (!self.holds_code(self.whole())).then_some(problem)
        };
        let problem = pasted::wrong_form(&self.text).or_else(without_ir)?;
        Some(self.diagnostic(Severity::Error, &problem))
    }

    /// For an error in the input as it was written.
    pub fn input_error(&self, problem: &Problem) -> Diagnostic {
        if let Some(form) = pasted::wrong_form(&self.text) {
            return self.diagnostic(Severity::Error, &form);
        }
        let mut error = self.diagnostic(Severity::Error, problem);
        if let Some(cause) = pasted::cause(&self.text, problem.span.unwrap_or_default()) {
            error.message = cause;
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
        let filled = (0..).zip(&parts).filter(|part| self.holds_code(*part.1));
        let each: Vec<_> = filled.map(|(index, _)| Settings { part: Some(index), ..settings.clone() }).collect();
        if parts.len() > 1 && !each.is_empty() { each } else { vec![settings.clone()] }
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    pub fn size_problem(&self) -> Option<Diagnostic> {
        let message = format!("the input is larger than the limit of {} MiB", INPUT_LIMIT >> 20);
        let place = Place { line: 1, column: 1, from: 0, to: 0 };
        let (severity, code, notes) = (Severity::Error, "limit".into(), Vec::new());
        (self.text.len() > INPUT_LIMIT).then_some(Diagnostic { severity, code, place, message, notes })
    }

    /// The stretches between `// -----` lines, and between fenced blocks.
    pub fn parts(&self) -> Vec<Span> {
        let (code, mut parts, mut start) = (self.code(), Vec::new(), 0);
        let later_blocks = self.unwrapped.iter().flat_map(|unwrapped| unwrapped.block_starts.iter().skip(1));
        for end in later_blocks.copied().chain([code.len()]) {
            let first = start;
            for at in memchr::memmem::find_iter(&code.as_bytes()[first..end], SPLIT).map(|at| first + at) {
                let before = code[..at].trim_end_matches([' ', '\t', '\u{feff}']);
                let rest = &code[at + SPLIT.len()..end];
                if (before.is_empty() || before.ends_with('\n')) && !rest.starts_with('/') {
                    parts.push(Span::new(start, before.len().max(start)));
                    start = rest.find('\n').map_or(end, |line_end| at + SPLIT.len() + line_end + 1);
                }
            }
            parts.push(Span::new(start, end));
            start = end;
        }
        parts
    }

    fn lines(&self) -> &[(u32, u32)] {
        self.lines.get_or_init(|| {
            let mut lines = vec![(0, 0)];
            let mut at = (0, 0);
            for line in self.text.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
                at = (at.0 + line.len() as u32, at.1 + utf16_length(line));
                lines.push(at);
            }
            lines
        })
    }

    /// The line that holds an offset, counted from 0, and what stands before the offset on it.
    fn locate(&self, offset: u32) -> (usize, &str) {
        let line = self.lines().partition_point(|start| start.0 <= offset) - 1;
        (line, self.text.get(self.lines()[line].0 as usize..offset as usize).unwrap_or_default())
    }

    pub fn line(&self, span: Span) -> u32 {
        self.locate(span.start).0 as u32 + 1
    }

    pub fn place(&self, span: Span) -> Place {
        let (line, before) = self.locate(span.start);
        let from = self.lines()[line].1 + utf16_length(before);
        let to = from + utf16_length(self.text.get(span.range()).unwrap_or_default());
        Place { line: line as u32 + 1, column: before.chars().count() as u32 + 1, from, to }
    }

    /// The byte offset of one in UTF-16 code units.
    pub fn byte_offset(&self, units: u32) -> u32 {
        let (start, mut at) = self.lines()[self.lines().partition_point(|start| start.1 <= units) - 1];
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
