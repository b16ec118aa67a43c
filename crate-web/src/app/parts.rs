//! Checking the parts of a split text that are not on show, one at a time and once the rest is done.

use crease_core::api::Verdict;
use crease_core::api::page::{Request, Response};

use super::App;
use super::meaning::IDLE_MS;
use crate::model::Status;

impl App {
    /// For when the part on show has its last verdict.
    pub(super) fn check_other_parts(&mut self) {
        let (Some(part), Some(run)) = (self.model.document.settings.part, &self.model.run) else { return };
        self.set_verdict_of(part, run.report.verdict);
        self.pending.start = self.after(IDLE_MS, App::check_next_part);
    }

    fn check_next_part(&mut self) {
        let Some(part) = self.waiting_part() else { return };
        if self.services.engine.is_idle() {
            self.pending.meaning = self.ask(Request::OtherPart { part }, App::on_other_part);
        } else {
            self.pending.start = self.after(IDLE_MS, App::check_next_part);
        }
    }

    fn on_other_part(&mut self, response: Response) {
        match (response, self.waiting_part()) {
            (Response::OtherPart(verdict), Some(part)) => {
                self.set_verdict_of(part, verdict);
                self.check_next_part();
            }
            (Response::Refused(reason), _) => self.supersede(Status::Refused(reason)),
            _ => {}
        }
    }

    fn waiting_part(&self) -> Option<u32> {
        self.model.part_verdicts.as_ref()?.next_waiting()
    }

    fn set_verdict_of(&mut self, part: u32, verdict: Verdict) {
        if let Some(verdicts) = &mut self.model().part_verdicts {
            verdicts.set(part, verdict);
        }
    }
}
