//! The line that shows the progress of long work on a terminal.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use crease_core::api::page::Progress;

use super::render::counted;

/// Quick work shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);
const ERASE_LINE: &str = "\r\x1b[K";
/// These turn wrapping off and on. In a narrow window, a line that had wrapped could not be erased.
const NO_WRAP: &str = "\x1b[?7l";
const WRAP: &str = "\x1b[?7h";

/// The default one shows nothing.
#[derive(Clone, Default)]
pub struct StatusLine(Option<Rc<RefCell<Line>>>);

struct Line {
    next_update: Instant,
    is_shown: bool,
    /// Which of several files is being worked on.
    subject: Option<String>,
    /// The latest, which may have come too soon to be shown.
    phase: String,
}

impl StatusLine {
    /// On standard error, if that is a terminal that can erase a line.
    pub fn on_terminal() -> StatusLine {
        if !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
            return StatusLine::default();
        }
        StatusLine(Some(Rc::new(RefCell::new(Line {
            next_update: Instant::now() + DELAY,
            is_shown: false,
            subject: None,
            phase: String::new(),
        }))))
    }

    pub fn listener(&self) -> impl Fn(Progress) + use<> {
        let line = self.0.clone();
        move |progress| {
            if let Some(line) = &line {
                line.borrow_mut().show(&progress);
            }
        }
    }

    /// Shows `subject`, which also stands before all further progress.
    pub fn start(&self, subject: &str) {
        if let Some(line) = &self.0 {
            let mut line = line.borrow_mut();
            line.subject = Some(subject.into());
            line.update(|| None);
        }
    }

    /// Shows how long the latest phase has waited for another program.
    pub fn wait(&self, time: Duration) {
        if let Some(line) = &self.0 {
            let mut line = line.borrow_mut();
            let detail = format!("{}: {} s", line.phase, time.as_secs());
            line.update(|| Some(detail));
        }
    }

    pub fn clear(&self) {
        if let Some(line) = &self.0
            && std::mem::take(&mut line.borrow_mut().is_shown)
        {
            write(ERASE_LINE);
        }
    }
}

impl Line {
    fn show(&mut self, progress: &Progress) {
        self.phase.clone_from(&progress.phase);
        self.update(|| match progress.fuel {
            Some(fuel) => Some(format!("{}: {fuel}", progress.phase)),
            None if progress.steps == 0 => Some(progress.phase.clone()),
            None => Some(format!("{}: {}", progress.phase, counted(progress.steps, "step"))),
        });
    }

    fn update(&mut self, detail: impl FnOnce() -> Option<String>) {
        let now = Instant::now();
        if now < self.next_update {
            return;
        }
        self.next_update = now + INTERVAL;
        self.is_shown = true;
        let pieces: Vec<_> = self.subject.clone().into_iter().chain(detail()).collect();
        // They may hold the name of a file, or of a pass in a log.
        let text = pieces.join(": ").replace(char::is_control, " ");
        write(&format!("{ERASE_LINE}{NO_WRAP}crease: {text}{WRAP}"));
    }
}

fn write(text: &str) {
    // There is nowhere to report a failure to write to standard error.
    let _ = io::stderr().write_all(text.as_bytes());
}
