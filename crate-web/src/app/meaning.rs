//! The meaning check, which follows once a run or a log is on the screen.
//!
//! Nothing can interrupt a worker, and one run of a function may take seconds. So the check has a worker of its own,
//! which repeats the run first. The views' worker stays free for them, and is handed the report twice: after
//! the tests, and after the proofs.

use std::rc::Rc;

use crease_core::api::page::{Progress, Request, Response};

use super::App;
use super::runs::SLOW_MS;
use super::side_worker::{DELAY_MS, LINGER_MS};
use crate::engine::{Event, Ticket};
use crate::model::{Check, Move};

impl App {
    pub(super) fn check_soon(&mut self) {
        self.model().check = Check::Started;
        self.note_verdict_of_part();
        if self.model.is_checking() {
            self.pending.start = self.after(DELAY_MS, App::start_check);
        } else {
            self.release_checker();
        }
    }

    pub(super) fn repeat_run_in_checker(&mut self) {
        self.pending.linger = None;
        self.pending.check_run = self.ask_checker(self.model.document.run_request(), |_, _| {});
    }

    fn start_check(&mut self) {
        self.pending.slow = self.after(SLOW_MS, |app| app.model().check = Check::Slow(None));
        if self.pending.check_run.is_none() {
            self.repeat_run_in_checker();
        }
        self.go_on_checking();
    }

    fn go_on_checking(&mut self) {
        if self.model.is_testing() {
            self.pending.meaning = self.ask_checker(Request::Meaning, App::on_meaning);
        } else if self.model.is_proving() {
            self.pending.meaning = self.ask_checker(Request::Proofs, App::on_meaning);
        } else {
            self.check_next_part();
        }
    }

    pub(super) fn ask_checker(&mut self, request: Request, handler: fn(&mut App, Response)) -> Option<Ticket> {
        let checker = self.checker.take().unwrap_or_else(|| self.new_side_worker(App::on_check_event));
        let ticket = checker.engine.ask(request, self.reply(handler));
        self.checker = Some(checker);
        Some(ticket)
    }

    fn on_check_event(&mut self, event: Event) {
        match event {
            Event::Progress(Progress { fuel: Some(fuel), .. }) => {
                // The page is drawn anew only for a change that shows.
                if let Check::Slow(shown) = self.model.check
                    && shown.is_none_or(|shown| shown.percent() != fuel.percent())
                {
                    self.model().check = Check::Slow(Some(fuel));
                }
            }
            Event::Progress(_) => {}
            Event::Died(reason) => {
                self.checker = None;
                self.pending.check_run = None;
                self.stop_check(format!("its engine stopped, since {reason}"));
            }
        }
    }

    /// The timeline stays.
    pub(super) fn stop_check(&mut self, reason: String) {
        if self.model.is_checking() {
            self.pending.start = None;
            self.model().check = Check::Stopped(reason);
            self.release_checker();
        }
    }

    /// For when the check has ended, in whatever way.
    pub(super) fn release_checker(&mut self) {
        self.pending.slow = None;
        self.pending.check_run = None;
        self.pending.meaning = None;
        self.checker.take_if(|checker| !checker.engine.is_idle());
        self.pending.linger = self.after(LINGER_MS, |app| app.checker = None);
    }

    fn on_meaning(&mut self, response: Response) {
        match response {
            Response::Meaning(run) | Response::Proofs(run) => {
                self.pending.meaning = self.ask(Request::Adopt { report: run.report }, App::on_adoption);
            }
            Response::Refused(reason) => self.stop_check(reason),
            _ => {}
        }
    }

    fn on_adoption(&mut self, response: Response) {
        let Response::Adopt(run) = response else { return self.on_meaning(response) };
        let has_new_break = run.report.breaks != self.model.breaks();
        let finding = match run.report.breaks.first() {
            Some(first) => has_new_break.then_some(first.step),
            None => run.report.suspects().next().map(|first| first.step),
        };
        if has_new_break {
            self.annotate(&run);
            // The differences now stand at other positions.
            self.model().replayed = None;
        }
        let revision = self.model.revision();
        let model = self.model();
        model.has_proofs = model.is_proving();
        model.run = Some(Rc::new(run));
        if let Check::Slow(burnt) = &mut model.check {
            *burnt = None;
        }
        if !self.has_navigated
            && let Some(step) = finding
        {
            self.go(Move::To(step));
        }
        if self.model.revision() != revision {
            self.ask_detail();
        }
        self.note_verdict_of_part();
        self.go_on_checking();
    }
}
