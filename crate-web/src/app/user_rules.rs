//! Keeping up with the text of the user's rules.

use crease_core::api::page::{Request, Response};

use super::App;
use super::address::Entry;
use crate::model::{Notice, Setting};

impl App {
    /// The engine answers in order, so this is known before the run that follows starts.
    pub(super) fn read_rules(&mut self) {
        let text = self.model.document.settings.rules.clone();
        if !text.is_empty() || !self.model.user_rules.is_empty() || self.model.rules_error.is_some() {
            self.pending.rules = self.ask(Request::UserRules { text }, App::on_rules);
        } else {
            self.prove_rules(&[]);
        }
    }

    fn on_rules(&mut self, response: Response) {
        let (Response::UserRules(outcome), Some(_)) = (response, self.pending.rules.take()) else { return };
        self.prove_rules(outcome.as_deref().unwrap_or_default());
        let model = self.model();
        model.rules_error = outcome.as_ref().err().cloned();
        let Ok(names) = outcome else { return };
        // A rule that was switched off and then renamed or deleted would make the settings wrong.
        let gone = std::mem::replace(&mut model.user_rules, names);
        model.document.settings.disabled_rules.retain(|name| !gone.contains(name) || model.user_rules.contains(name));
    }

    /// Has the rules editor start afresh on the document's rules.
    pub(super) fn reset_rules(&mut self) {
        let model = self.model();
        model.shows_rules = !model.document.settings.rules.is_empty();
        model.rules_error = None;
        model.rules_revision += 1;
    }

    /// Takes a file of rules. A draft whose rules they would replace is set aside, and its text goes on in another.
    pub(super) fn open_rules(&mut self, rules: String) {
        let present = &self.model.document.settings.rules;
        let replaces_others = !present.trim().is_empty() && *present != rules;
        if replaces_others && let Some(displaced) = self.model.draft_id.clone() {
            self.flush_address();
            let id = self.drafts().branch(Some(&displaced), &self.model.document.header(), self.editor());
            self.model().draft_id = Some(id);
            let text = "The file's rules have replaced yours, which are set aside.".into();
            self.model().notice = Some(Notice { text, draft: Some(displaced), ..Notice::default() });
            self.write_address(Entry::New);
        }
        // They are the user's choice even if the document has the same ones already.
        self.chosen.rules = rules.clone();
        self.set(Setting::Rules(rules));
        let model = self.model();
        model.shows_rules = true;
        model.rules_files += 1;
    }
}
