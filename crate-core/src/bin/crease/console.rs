//! The three standard streams, or a test's stand-ins for them.

use std::io::{IsTerminal, Read, Write};

use crease_core::api::Diagnostic;

use super::compiler::Interposer;
use super::playground::Playground;
use super::render::Renderer;
use super::status_line::StatusLine;

/// How many errors and warnings are shown, unless the user says otherwise.
pub const MOST_DIAGNOSTICS: usize = 20;

pub struct Console<'a> {
    pub stdin: &'a mut dyn Read,
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
    pub stdout_colour: Colour,
    pub stderr_colour: Colour,
    pub status_line: StatusLine,
    pub is_stdin_terminal: bool,
    pub interposer: Option<Interposer<'a>>,
    pub playground: Playground,
}

impl Console<'_> {
    pub fn complain(&mut self, text: &str) {
        self.status_line.clear();
        // There is nowhere to report a failure to write to standard error.
        let _ = self.stderr.write_all(text.as_bytes());
    }

    /// Shows diagnostics on standard error, each with its line of `source`.
    pub fn report(&mut self, file: &str, source: &str, diagnostics: &[Diagnostic]) {
        self.report_up_to(MOST_DIAGNOSTICS, file, source, diagnostics);
    }

    pub fn report_up_to(&mut self, most: usize, file: &str, source: &str, diagnostics: &[Diagnostic]) {
        // Making a renderer goes through the whole source.
        if diagnostics.is_empty() {
            return;
        }
        let mut renderer = Renderer::new(file, source, self.stderr_colour);
        renderer.diagnostics(diagnostics, most);
        self.complain(&renderer.out);
    }
}

#[derive(Clone, Copy)]
pub enum Colour {
    On,
    Off,
}

impl Colour {
    pub fn of(stream: &impl IsTerminal) -> Colour {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_wanted = is_set("CLICOLOR_FORCE") || stream.is_terminal();
        if is_wanted && !is_set("NO_COLOR") { Colour::On } else { Colour::Off }
    }
}
