//! The meaning check, which follows once a run or a log is on the screen. It goes in slices, and gives way to the
//! views.

use std::rc::Rc;

use crease_core::api::page::{Request, Response};

use super::App;
use crate::model::Move;

/// How often to look whether the views have all that they asked for.
pub(super) const IDLE_MS: u32 = 40;

impl App {
    pub(super) fn check_meaning_soon(&mut self) {
        if self.model.is_checking_meaning() {
            self.pending.start = self.after(IDLE_MS, App::check_meaning);
        } else {
            self.check_other_parts();
        }
    }

    fn check_meaning(&mut self) {
        if !self.services.engine.is_idle() {
            self.check_meaning_soon();
        } else if self.model.is_checking_meaning() {
            self.pending.meaning = self.ask(Request::AdvanceMeaning, |app, response| match response {
                Response::AdvanceMeaning(false) => app.check_meaning(),
                _ => app.pending.meaning = app.ask(Request::Meaning, App::on_meaning),
            });
        }
    }

    fn on_meaning(&mut self, response: Response) {
        let Response::Meaning(run) = response else { return };
        let has_new_break = run.report.breaks.len() > self.model.breaks().len();
        let first_break = run.report.breaks.first().map(|first| first.step);
        if has_new_break {
            self.annotate(&run);
        }
        let revision = self.model.revision();
        self.model().run = Some(Rc::new(run));
        if has_new_break
            && !self.has_navigated
            && let Some(step) = first_break
        {
            self.go(Move::To(step));
        }
        if self.model.revision() != revision {
            self.ask_detail();
        }
        self.check_other_parts();
    }
}
