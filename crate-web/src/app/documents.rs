//! Putting one document in place of another, and keeping the user's own as drafts.

use std::rc::Rc;

use wasm_bindgen::{JsCast, JsValue};

use super::App;
use super::address::Entry;
use crate::document::Document;
use crate::drafts::{self, Drafts, Stored};
use crate::host::window;
use crate::link;
use crate::model::{Notice, Status};

/// Where a document's passes come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Passes {
    /// They were chosen along with the text.
    Given,
    /// The text's `// RUN:` line overrides them.
    FromText,
}

/// How the user came to a draft.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    ByAddress,
    ByChoice,
}

impl App {
    pub(super) fn drafts(&self) -> Drafts {
        self.services.host.drafts()
    }

    pub(super) fn load(&mut self, document: Document, draft_id: Option<String>, passes: Passes) {
        self.editor().open(&document.source);
        self.edited = false;
        self.keep_pipeline = passes == Passes::Given;
        self.pending.draft = None;
        // An embed has no field for passes, and its settings are what its author put it there to show.
        self.chosen =
            if self.services.options.compact { document.settings.clone() } else { Document::new("").settings };
        let model = self.model();
        model.document = document;
        model.draft_id = draft_id;
        model.inspection = None;
        model.referral = None;
        model.dialog = None;
        model.filter.clear();
        model.function = None;
        model.fields.clear();
        model.user_rules.clear();
        self.reset_rules();
        self.clear_run();
        self.run();
    }

    /// As [`App::load`], with a way back if the document before was the user's own. The caller writes the address.
    pub(super) fn replace(&mut self, document: Document, draft_id: Option<String>, passes: Passes) {
        self.flush_address();
        let way_back = self.model.draft_id.clone().or_else(|| self.offered_draft());
        self.load(document, draft_id, passes);
        self.offer_way_back(way_back);
    }

    pub(super) fn open(&mut self, document: Document) {
        self.replace(document, None, Passes::Given);
        self.write_address(Entry::New);
    }

    /// Opens a text that was made from the present one, with a notice and a way back.
    pub(super) fn open_derived(&mut self, document: Document, text: String) {
        let original = self.model.draft_id.is_none().then(|| self.model.snapshot());
        self.open(document);
        let notice = self.model().notice.get_or_insert_default();
        notice.text = text;
        notice.original = original;
    }

    pub(super) fn offered_draft(&self) -> Option<String> {
        self.model.notice.as_ref()?.draft.clone()
    }

    pub(super) fn offer_way_back(&mut self, draft: Option<String>) {
        let draft = draft.filter(|id| self.drafts().has(id) && Some(id) != self.model.draft_id.as_ref());
        self.model().notice = draft.map(|id| Notice { draft: Some(id), ..Notice::default() });
    }

    pub(super) fn open_draft(&mut self, id: String) {
        if Some(&id) == self.model.draft_id.as_ref() {
            self.model().dialog = None;
        } else {
            self.read_draft(id, Arrival::ByChoice);
        }
    }

    pub(super) fn read_draft(&mut self, id: String, arrival: Arrival) {
        // The text on show is on its way out, so its verdict must not be taken for the draft's.
        self.supersede(Status::Running);
        let wanted = Rc::new(());
        let is_wanted = Rc::downgrade(&wanted);
        self.pending.draft = Some(wanted);
        self.once_settled(self.drafts().read(&id), move |app, found| {
            if is_wanted.strong_count() > 0 {
                app.pending.draft = None;
                app.on_draft(id, found.unwrap_or(JsValue::UNDEFINED), arrival);
            }
        });
    }

    fn on_draft(&mut self, id: String, found: JsValue, arrival: Arrival) {
        let found: Option<Stored> = found.is_object().then(|| found.unchecked_into());
        let document = found.as_ref().and_then(|found| Document::from_stored(&found.stored()));
        let (Some(found), Some(mut document)) = (found, document) else { return self.on_missing_draft(arrival) };
        let passes = if found.edited() { Passes::Given } else { Passes::FromText };
        if arrival == Arrival::ByChoice {
            self.replace(document, Some(id), passes);
            return self.write_address(Entry::New);
        }
        if let Some(state) = self.services.host.address().state().filter(|state| state.draft().as_ref() == Some(&id)) {
            document.step = state.step();
            document.settings.part = state.part();
        }
        self.load(document, Some(id), passes);
        self.write_address(Entry::Current);
        // An iframe that is reloaded would otherwise give no way to its author's text.
        if self.services.options.compact && self.services.options.inline.is_none() {
            let original = link::decode(&window().location().hash().unwrap_or_default()).ok();
            self.model().notice = Some(Notice { text: "You have edited this.".into(), original, ..Notice::default() });
        }
    }

    fn on_missing_draft(&mut self, arrival: Arrival) {
        if arrival == Arrival::ByAddress {
            self.load(Document::new(""), None, Passes::Given);
        } else {
            self.model().dialog = None;
            self.run();
        }
        self.warn("Crease cannot find that draft. It was deleted, or the browser did not store it.".into());
    }

    pub(super) fn delete_draft(&mut self, id: &str) {
        self.once_settled(self.drafts().delete(id), |app, _| app.model().drafts_revision += 1);
        if self.offered_draft().as_deref() == Some(id) {
            self.model().notice = None;
        }
        if self.model.draft_id.as_deref() == Some(id) {
            let dialog = self.model.dialog;
            self.load(Document::new(""), None, Passes::Given);
            self.model().dialog = dialog;
            self.write_address(Entry::Current);
        }
    }

    /// Makes a draft of a document that was not typed here: a file, or a text that the address cannot hold.
    pub(super) fn keep_opened(&mut self, file_name: Option<&str>) {
        let id = self.model.draft_id.clone().unwrap_or_else(|| drafts::content_id(&self.model.document));
        let header = self.model.document.header();
        self.drafts().keep(&id, file_name.unwrap_or_default(), file_name.is_none(), &header, self.editor());
        self.model().draft_id = Some(id);
    }

    /// Stores the editor's text and the settings, at once, since the next thing that the user does may be to reload.
    pub(super) fn save_edit(&mut self) {
        let header = self.model.snapshot().header();
        let id = self.drafts().edit(self.model.draft_id.as_deref(), &header, self.editor());
        if self.model.draft_id.as_ref() == Some(&id) {
            self.write_address_soon();
        } else {
            self.model().draft_id = Some(id);
            self.write_address(Entry::Current);
        }
    }

    /// Brings the editor's text into the model. Copying it on every keystroke would be slow for a large one.
    pub(super) fn take_edits(&mut self) {
        if std::mem::take(&mut self.edited) {
            self.model().document.source = self.editor().text().into();
        }
    }
}
