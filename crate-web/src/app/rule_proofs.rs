//! Proving the user's rules, one at a time. The answers do not depend on the IR, so they have a worker of their own,
//! which an edit of the IR leaves alone.

use std::rc::Rc;

use crease_core::api::Counterexample;
use crease_core::api::page::{Request, Response};

use super::App;
use super::side_worker::{DELAY_MS, LINGER_MS};
use crate::document::Document;
use crate::engine::Event;
use crate::model::Panel;
use crate::rule_proofs::{RuleProofs, RuleState};

impl App {
    /// For when the rules have been read. A text with an error has no names.
    pub(super) fn prove_rules(&mut self, names: &[String]) {
        let text = &self.model.document.settings.rules;
        if *self.model.rule_proofs.text != **text {
            self.model().rule_proofs = RuleProofs::new(text, names);
            self.release_prover();
            if !names.is_empty() {
                self.pending.prover = self.after(DELAY_MS, App::prove_next_rule);
            }
        }
    }

    fn prove_next_rule(&mut self) {
        let proofs = &self.model.rule_proofs;
        let Some(index) = proofs.next_waiting() else { return self.release_prover() };
        let request = Request::ProveRule { text: proofs.text.to_string(), name: proofs.answers[index].name.clone() };
        let prover = self.prover.take().unwrap_or_else(|| self.new_side_worker(App::on_prover_event));
        self.pending.prover = None;
        self.pending.rule_proof = Some(prover.engine.ask(request, self.reply(App::on_rule_proof)));
        self.prover = Some(prover);
    }

    fn on_rule_proof(&mut self, response: Response) {
        match response {
            Response::ProveRule(proof) => self.settle_rule(RuleState::Answered(Rc::new(proof))),
            Response::Refused(reason) => self.settle_rule(RuleState::GivenUp(reason)),
            _ => {}
        }
    }

    fn on_prover_event(&mut self, event: Event) {
        if let Event::Died(reason) = event {
            self.prover = None;
            if self.pending.rule_proof.is_some() {
                self.settle_rule(RuleState::GivenUp(format!("its engine stopped, since {reason}")));
            }
        }
    }

    fn settle_rule(&mut self, state: RuleState) {
        let proofs = &mut self.model().rule_proofs;
        if let Some(index) = proofs.next_waiting() {
            proofs.answers[index].state = state;
        }
        self.prove_next_rule();
    }

    pub(super) fn stop_proving_rules(&mut self) {
        for answer in &mut self.model().rule_proofs.answers {
            if matches!(answer.state, RuleState::Waiting) {
                answer.state = RuleState::GivenUp("you stopped the prover".into());
            }
        }
        self.release_prover();
    }

    pub(super) fn resume_proving_rules(&mut self) {
        for answer in &mut self.model().rule_proofs.answers {
            if matches!(answer.state, RuleState::GivenUp(_)) {
                answer.state = RuleState::Waiting;
            }
        }
        self.release_prover();
        self.prove_next_rule();
    }

    fn release_prover(&mut self) {
        self.pending.rule_proof = None;
        self.prover.take_if(|prover| !prover.engine.is_idle());
        self.pending.prover = self.after(LINGER_MS, |app| app.prover = None);
    }

    pub(super) fn open_counterexample(&mut self, rule: &str, example: &Counterexample) {
        let mut document = Document::new(&example.before);
        let settings = &mut document.settings;
        settings.pipeline = "apply-rules".into();
        settings.rules = self.model.rule_proofs.text.to_string();
        settings.disabled_rules = example.disabled_rules.clone();
        settings.input = example.input.iter().map(|value| value.as_str().into()).collect();
        self.open_derived(document, format!("This is IR on which {rule} is wrong."));
        self.model().panel = Panel::Diff;
    }
}
