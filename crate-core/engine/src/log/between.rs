//! The text between dumps: the compiler's errors and crashes, and what its debug output says of the next dump.

use super::annotation::Annotation;
use super::messages::{self, NOTE, Origin, Severity};
use super::outline::opening;
use super::{Line, header, lines, trimmed};
use crate::define::MODULE;
use crate::problem::Span;

/// How much of a compiler's message is kept, in characters.
const LONGEST_MESSAGE: usize = 600;

#[derive(Clone, Copy, PartialEq)]
pub enum Failure {
    Error,
    Crash,
    /// The compiler was stopped from outside, as it took too long.
    Hang,
    /// The exit status is all that tells of it.
    Silent,
}

/// An error or a crash that the log reports.
pub struct Complaint {
    pub span: Span,
    /// It is empty for a crash that does not tell its cause.
    pub message: String,
    pub failure: Failure,
    pub origin: Origin,
    /// The name of the op in its note.
    pub op: Option<String>,
    /// The pass that its note blames.
    pub pass: Option<String>,
    /// How many dumps come before it.
    pub position: usize,
}

#[derive(Default)]
pub struct Between<'a> {
    pub complaints: Vec<Complaint>,
    pub left_out: Vec<String>,
    /// `crease bisect` has told how the run ended, so each pass of it has its dumps.
    pub has_ending: bool,
    /// An annotation since the last dump has announced another input.
    pub has_new_input: bool,
    /// The op that the driver's debug output last spoke of.
    op: &'a str,
    /// The pattern that was last tried on that op.
    pattern: &'a str,
    /// A dialect conversion is at work, rather than the greedy driver.
    pub is_converting: bool,
    /// The compiler has printed a module since the last dump.
    pub has_result: bool,
    /// The latest diagnostic is a warning or a remark, and so are its notes.
    pub is_harmless: bool,
}

impl Complaint {
    /// Whether it leaves no doubt that the compiler ended here.
    pub fn is_fatal(&self) -> bool {
        self.failure != Failure::Error
    }
}

fn clipped(line: &str) -> String {
    line.trim().chars().take(LONGEST_MESSAGE).collect()
}

impl<'a> Between<'a> {
    /// `position` is the number of dumps so far.
    pub fn read(&mut self, text: &'a str, within: Span, position: usize) {
        self.pattern = "";
        self.has_result = false;
        self.has_new_input = false;
        for line in lines(text, within) {
            if let Some(annotation) = Annotation::parse(line.text) {
                self.read_annotation(annotation, trimmed(text, line.span), position);
            } else if !self.read_message(text, line, position) {
                self.read_debug_output(line.text);
            }
        }
    }

    fn read_annotation(&mut self, annotation: Annotation, span: Span, position: usize) {
        let (failure, message) = match annotation {
            Annotation::Part(_) => return,
            Annotation::NewInput => return self.has_new_input = true,
            Annotation::LeftOut(what) => return self.left_out.push(clipped(&what)),
            Annotation::Killed(signal) => (Failure::Crash, clipped(&signal)),
            Annotation::TimedOut(seconds) => (Failure::Hang, clipped(&seconds)),
            Annotation::Exited(status) => (Failure::Silent, clipped(&status)),
        };
        self.has_ending = true;
        let origin = Origin::Compiler;
        match self.complaints.last_mut() {
            // The crash has been told of already, though perhaps without a cause.
            Some(latest) if latest.position == position && latest.failure == Failure::Crash => {
                if latest.message.is_empty() && failure == Failure::Crash {
                    latest.message = message;
                    latest.span = span;
                }
            }
            _ => self.complaints.push(Complaint { span, message, failure, origin, op: None, pass: None, position }),
        }
    }

    /// Tells whether the line belongs to a message.
    fn read_message(&mut self, text: &str, Line { span, text: line }: Line, position: usize) -> bool {
        let severity = messages::severity(line);
        let is_crash = messages::is_crash(line);
        let latest = self.complaints.last_mut().filter(|latest| latest.position == position);
        match (severity, latest) {
            (Some(Severity::Harmless), _) => self.is_harmless = true,
            (Some(Severity::Note), Some(latest)) if !self.is_harmless => {
                latest.pass = latest.pass.take().or(messages::failed_pass(line).map(header::without_namespaces));
                if latest.op.is_none()
                    && let Some(note) = line.find(NOTE)
                {
                    let quoted = &text[span.start as usize + note + NOTE.len()..];
                    let op = quoted.lines().find(|line| !line.trim().is_empty());
                    latest.op = op.and_then(opening).map(|(name, ..)| name.into());
                    latest.origin = Origin::Compiler;
                }
            }
            (Some(Severity::Note), _) => {}
            // One crash prints many lines, which make one complaint.
            (_, Some(latest)) if latest.failure == Failure::Crash && (is_crash || messages::names_later_tool(line)) => {
                if !is_crash {
                    latest.origin = Origin::OtherProgram;
                } else if latest.message.is_empty() && messages::explains_crash(line) {
                    latest.message = clipped(line);
                }
            }
            (None, _) if !is_crash => return false,
            _ => {
                self.is_harmless = false;
                let message = if is_crash && !messages::explains_crash(line) { String::new() } else { clipped(line) };
                let origin = if is_crash { Origin::Compiler } else { messages::origin(line) };
                let span = trimmed(text, span);
                let failure = if is_crash { Failure::Crash } else { Failure::Error };
                self.complaints.push(Complaint { span, message, failure, origin, op: None, pass: None, position });
            }
        }
        true
    }

    fn start_on(&mut self, op: &'a str) {
        self.op = op;
        self.pattern = "";
    }

    /// Follows what the greedy driver and the dialect conversion print under `--debug`.
    fn read_debug_output(&mut self, line: &'a str) {
        let quoted = |text: &'a str, quote: char| text.split(quote).next().unwrap_or_default();
        if let Some((_, op)) = line.split_once("Processing operation : '") {
            self.start_on(quoted(op, '\''));
            self.is_converting = false;
        } else if let Some((_, op)) = line.split_once("Legalizing operation : '") {
            self.start_on(quoted(op, '\''));
            self.is_converting = true;
        } else if let Some((_, pattern)) = line.split_once("* Pattern ") {
            self.pattern = pattern.split(": '").next().unwrap_or_default().trim();
        } else if let Some((_, pattern)) = line.split_once("Trying to match \"") {
            self.pattern = quoted(pattern, '"');
        } else if let Some(rest) = line.trim_end().strip_suffix("\" result 1") {
            // A pattern may try others before it succeeds.
            self.pattern = rest.rsplit('"').next().unwrap_or_default();
        } else {
            self.has_result |= opening(line).is_some_and(|(name, ..)| name == MODULE.name);
        }
    }

    /// The name that a run of Crease's own gives to the latest fold.
    pub fn fold_name(&self) -> String {
        if self.op.is_empty() { "a fold".into() } else { format!("fold({})", self.op) }
    }

    /// The name that a run of Crease's own gives to the latest pattern.
    pub fn pattern_name(&self) -> String {
        match (self.pattern, self.op) {
            ("", "") => "a pattern without a name".into(),
            ("", op) if self.is_converting => format!("convert({op})"),
            ("", op) => format!("canonicalize({op})"),
            (pattern, _) => header::without_namespaces(pattern),
        }
    }
}
