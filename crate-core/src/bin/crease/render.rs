//! Text for a terminal: styles, counts, JSON, and diagnostics with their source lines.

use std::fmt::Write;

use clap::builder::styling::{AnsiColor, Style};
use crease_core::api::files::{self, FileStart};
use crease_core::api::{Diagnostic, Place, Severity};

use super::console::Colour;

/// How many characters of a long line are shown on each side of the place.
const CONTEXT: usize = 100;

/// How many notes of one diagnostic are shown.
const MOST_NOTES: usize = 4;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("reports are plain data") + "\n"
}

pub struct Renderer<'a> {
    pub out: String,
    file: &'a str,
    /// Where the source was joined from several files.
    files: Vec<FileStart>,
    lines: Vec<&'a str>,
    colour: Colour,
}

impl<'a> Renderer<'a> {
    pub fn new(file: &'a str, source: &'a str, colour: Colour) -> Renderer<'a> {
        Renderer { out: String::new(), file, files: files::starts(source), lines: source.lines().collect(), colour }
    }

    /// Control characters in the user's text must not reach the terminal.
    pub fn put(&mut self, style: Style, text: &str) -> &mut Self {
        let style = match self.colour {
            Colour::On => style,
            Colour::Off => Style::new(),
        };
        let text = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}");
        let _ = write!(self.out, "{style}{text}{style:#}");
        self
    }

    pub fn plain(&mut self, text: &str) -> &mut Self {
        self.put(Style::new(), text)
    }

    /// Shows the first `most`, with errors chosen before warnings, and counts the rest.
    pub fn diagnostics(&mut self, diagnostics: &[Diagnostic], most: usize) {
        let is_error = |one: &Diagnostic| one.severity == Severity::Error;
        let errors = diagnostics.iter().filter(|one| is_error(one)).count();
        let warnings = diagnostics.len() - errors;
        let shown_errors = errors.min(most);
        let shown_warnings = warnings.min(most - shown_errors);
        let mut room_for_errors = shown_errors;
        let mut room_for_warnings = shown_warnings;
        for one in diagnostics {
            let room = if is_error(one) { &mut room_for_errors } else { &mut room_for_warnings };
            if *room > 0 {
                *room -= 1;
                self.diagnostic(one);
            }
        }
        let rest = [(errors - shown_errors, "more error"), (warnings - shown_warnings, "more warning")];
        let rest: Vec<_> =
            rest.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count as u32, noun)).collect();
        if !rest.is_empty() {
            self.plain(&format!("crease: {} not shown; --max-errors=0 shows all\n", rest.join(" and ")));
        }
    }

    /// Shows what a compiler printed up to its error number `most`, and counts the errors after that.
    pub fn compiler_messages(&mut self, messages: &str, most: usize) -> &mut Self {
        let mut errors = 0;
        for line in messages.split_inclusive('\n') {
            errors += usize::from(line.contains(": error: "));
            if errors <= most {
                self.plain(line);
            }
        }
        if errors > most {
            self.plain(&format!("crease: {} not shown\n", counted((errors - most) as u32, "more error")));
        }
        self
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.message(diagnostic.severity, diagnostic.place, &diagnostic.message);
        // An input that is not text has no line worth showing.
        if diagnostic.code != "not-text" {
            self.excerpt(diagnostic.place);
        }
        for note in diagnostic.notes.iter().take(MOST_NOTES) {
            self.message(Severity::Note, note.place, &note.message);
            if note.place != diagnostic.place {
                self.excerpt(note.place);
            }
        }
        if diagnostic.notes.len() > MOST_NOTES {
            self.put(DIM, &format!("  ⋯ {}\n", counted((diagnostic.notes.len() - MOST_NOTES) as u32, "more note")));
        }
    }

    pub fn message(&mut self, severity: Severity, place: Place, message: &str) {
        let (style, label) = match severity {
            Severity::Error => (RED, "error: "),
            Severity::Warning => (YELLOW, "warning: "),
            _ => (DIM, "note: "),
        };
        let (file, line) = match files::locate(&self.files, place.line) {
            Some((start, line)) => (&*start.path, line),
            None => (self.file, place.line),
        };
        self.put(BOLD, &format!("{file}:{line}:{}: ", place.column));
        self.put(style.bold(), label).plain(message).plain("\n");
    }

    pub fn line_name(&self, place: Place) -> String {
        files::line_name(&self.files, place.line)
    }

    /// Such as `7`, or `b.mlir:2`.
    pub fn short_place(&self, line: u32) -> String {
        match files::locate(&self.files, line) {
            Some((start, line)) => format!("{}:{line}", files::base_name(&start.path)),
            None => line.to_string(),
        }
    }

    /// The source line, with the place marked below it.
    pub fn excerpt(&mut self, place: Place) {
        let Some(line) = self.lines.get(place.line as usize - 1).copied() else { return };
        let column = place.column as usize - 1;
        let skipped = column.saturating_sub(CONTEXT);
        let shown: String = line.chars().skip(skipped).take(column - skipped + CONTEXT).collect();
        // Tabs are kept, so that the mark lines up however wide the terminal draws them.
        let indent: String = shown.chars().take(column - skipped).map(|c| if c == '\t' { c } else { ' ' }).collect();
        let room = shown.chars().count().saturating_sub(indent.len());
        let length = room.min((place.to - place.from) as usize);
        self.plain(&shown).plain("\n").plain(&indent);
        self.put(GREEN, &format!("^{}", "~".repeat(length.saturating_sub(1)))).plain("\n");
    }
}
