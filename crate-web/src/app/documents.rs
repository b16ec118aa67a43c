//! Where documents come from and where they are kept.
//!
//! The user's own text is a draft. Until it is edited, an example or a link is kept in the address instead.

use crease_core::api::page::Response;
use crease_core::api::{INPUT_LIMIT, files};
use wasm_bindgen::JsValue;

use super::{App, call};
use crate::document::{Document, with_plain_breaks};
use crate::drafts::{self, Draft};
use crate::examples::Example;
use crate::host::window;
use crate::link;
use crate::model::{Notice, Status};

/// Browsers limit how often the address may change.
const REMEMBER_MS: u32 = 300;

/// Storing a longer text again would be felt, so it is not done just to keep the step.
const LARGE_SOURCE: usize = 256 << 10;

fn fragment() -> Option<String> {
    window().location().hash().ok().filter(|hash| !hash.is_empty())
}

fn set_fragment(fragment: &str) {
    let location = window().location();
    let address = location.pathname().unwrap_or_default() + &location.search().unwrap_or_default() + fragment;
    let _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address)));
}

impl App {
    /// An embedded playground leaves the address and the storage alone.
    fn keeps_documents(&self) -> bool {
        !self.services.options.compact
    }

    pub(super) fn open_first(&mut self) {
        let options = self.services.options.clone();
        if let Some(inline) = &options.inline {
            let mut document = Document::new(&inline.source);
            let refusals = inline.attributes.iter().filter_map(|(name, value)| document.configure(name, value).err());
            if let Some(refusal) = refusals.reduce(|all, next| format!("{all} {next}")) {
                self.warn(refusal);
            }
            return self.load(document, None, inline.attributes.contains_key("passes"));
        }
        let draft = self.keeps_documents().then(|| drafts::list().into_iter().next()).flatten();
        match (fragment().map(|fragment| link::decode(&fragment)), draft) {
            (Some(Ok(document)), draft) => {
                self.load(document, None, true);
                self.offer_way_back(draft);
            }
            (failure, draft) => {
                match draft {
                    Some(draft) => self.load(draft.document, Some(draft.id), true),
                    None if failure.is_some() => self.load(Document::new(""), None, true),
                    None => self.load(self.first_example(), None, true),
                }
                if let Some(Err(error)) = failure {
                    self.warn(error.message());
                }
            }
        }
    }

    fn first_example(&self) -> Document {
        let example = self.services.host.examples().first().and_then(|file| Example::parse(file));
        example.map_or_else(|| Document::new(""), |example| example.document)
    }

    pub(super) fn on_address_change(&mut self) {
        match fragment().map(|fragment| link::decode(&fragment)) {
            Some(Ok(document)) => self.open(document, None),
            Some(Err(error)) => self.warn(error.message()),
            None => {}
        }
    }

    fn load(&mut self, document: Document, draft_id: Option<String>, keep_pipeline: bool) {
        self.editor().open(&document.source);
        (self.edited, self.unsaved, self.keep_pipeline) = (false, false, keep_pipeline);
        let model = self.model();
        (model.document, model.draft_id) = (document, draft_id);
        (model.inspection, model.dialog, model.filter, model.function, model.arguments) = Default::default();
        model.user_rules.clear();
        self.reset_rules();
        self.clear_run();
        self.run();
    }

    /// Replaces the document, and offers a way back if the one before was the user's own.
    fn replace(&mut self, document: Document, draft_id: Option<String>, keep_pipeline: bool) {
        self.take_edits();
        let current = self.model.draft_id.clone().filter(|id| Some(id) != draft_id.as_ref());
        let previous = current.map(|id| Draft { id, saved: 0, document: self.model.snapshot() });
        if let Some(previous) = previous.as_ref().filter(|_| self.keeps_documents()) {
            drafts::save(&previous.id, &previous.document);
        }
        let offered = self.model().notice.take().and_then(|notice| notice.draft);
        self.offer_way_back(previous.or(offered.filter(|draft| Some(&draft.id) != draft_id.as_ref())));
        self.load(document, draft_id, keep_pipeline);
        self.remember();
    }

    pub(super) fn open(&mut self, document: Document, draft_id: Option<String>) {
        self.replace(document, draft_id, true);
    }

    pub(super) fn open_draft(&mut self, draft: Draft) {
        self.open(draft.document, Some(draft.id));
    }

    /// Opens a text that was made from the present one, with a notice and a way back.
    pub(super) fn open_derived(&mut self, document: Document, text: String) {
        let original = self.model.draft_id.is_none().then(|| self.model.snapshot());
        self.open(document, None);
        let notice = self.model().notice.get_or_insert_default();
        (notice.text, notice.original) = (text, original);
    }

    fn offer_way_back(&mut self, draft: Option<Draft>) {
        if draft.is_some() {
            self.model().notice = Some(Notice { text: "Your draft is set aside.".into(), draft, ..Notice::default() });
        }
    }

    pub(super) fn read_file(&mut self, file: web_sys::File) {
        if file.size() > INPUT_LIMIT as f64 {
            return self.warn(format!("{} is past the input limit of {} MiB.", file.name(), INPUT_LIMIT >> 20));
        }
        let link = self.link.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let buffer = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
            call(&link, move |app| {
                let Ok(buffer) = buffer else { return app.warn(format!("{} could not be read.", file.name())) };
                app.supersede(Status::Running);
                let reply =
                    app.reply(if files::holds_rules(&file.name()) { App::on_rules_file } else { App::on_file_text });
                app.pending.file = Some(app.services.engine.decode(js_sys::Uint8Array::new(&buffer), reply));
            });
        });
    }

    fn on_file_text(&mut self, response: Response) {
        self.with_text(response, |app, text| app.open_text(text, None));
    }

    /// Opens a file's text as a new draft. Unless it came with rules, it takes over the present ones.
    pub(super) fn open_text(&mut self, text: &str, rules: Option<String>) {
        let (mut document, present) = (Document::new(text), &self.model.document.settings);
        document.settings.pipeline = present.pipeline.clone();
        document.settings.rules = with_plain_breaks(rules.as_ref().unwrap_or(&present.rules)).into();
        document.settings.behavior = present.behavior;
        self.replace(document, Some(drafts::new_id()), false);
    }

    /// Brings the editor's text into the model. Copying it on every keystroke would be slow for a large one.
    pub(super) fn take_edits(&mut self) {
        if std::mem::take(&mut self.edited) {
            let source = self.editor().text().into();
            let model = self.model();
            model.document.source = source;
            model.draft_id.get_or_insert_with(drafts::new_id);
            // A large text takes a while to read and a while to store, and the page is drawn in between.
            if model.document.source.len() > LARGE_SOURCE { self.remember_soon() } else { self.remember() }
        }
    }

    pub(super) fn remember_step(&mut self) {
        if self.model.document.source.len() <= LARGE_SOURCE {
            self.remember_soon();
        }
    }

    pub(super) fn remember_soon(&mut self) {
        self.pending.remember = self.after(REMEMBER_MS, App::remember);
    }

    /// Does now what a pause would have done, since the page may be going away.
    pub(super) fn flush(&mut self) {
        self.take_edits();
        if self.pending.remember.is_some() {
            self.remember();
        }
    }

    fn remember(&mut self) {
        self.pending.remember = None;
        if !self.keeps_documents() {
            return;
        }
        let document = self.model.snapshot();
        let Some(id) = &self.model.draft_id else { return set_fragment(&link::encode(&document).unwrap_or_default()) };
        if fragment().is_some() {
            set_fragment("");
        }
        let unsaved = !drafts::save(id, &document);
        if unsaved && !self.unsaved {
            let draft = self.model().notice.take().and_then(|notice| notice.draft);
            let text = "The browser has no room for this text, so it will not survive a reload. \
                        Deleting old drafts, under Examples, makes room for about 5 MB.";
            self.model().notice = Some(Notice { text: text.into(), is_warning: true, draft, ..Notice::default() });
        }
        self.unsaved = unsaved;
    }
}
