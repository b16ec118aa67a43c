//! Checking the parts of a split text that are not on show, one at a time and once the rest is done.

use crease_core::api::Verdict;
use crease_core::api::page::{Request, Response};

use super::App;
use crate::model::Status;

impl App {
    /// Of the part on show, if that is its last verdict.
    pub(super) fn note_verdict_of_part(&mut self) {
        if !self.model.is_checking_meaning()
            && let (Some(part), Some(run)) = (self.model.document.settings.part, &self.model.run)
        {
            self.set_verdict_of(part, run.report.verdict);
        }
    }

    pub(super) fn check_next_part(&mut self) {
        match self.waiting_part() {
            Some(part) => self.pending.meaning = self.ask_checker(Request::OtherPart { part }, App::on_other_part),
            None => self.release_checker(),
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
