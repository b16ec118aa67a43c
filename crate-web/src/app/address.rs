//! Following the address, and keeping it up to date.
//!
//! An example or a link is in the fragment until it is edited. A draft is named beside the fragment, in the state of
//! the history's entry. So each tab has its own, and a reload or Back leads to it.

use super::App;
use super::documents::{Arrival, Passes};
use crate::address::State;
use crate::document::Document;
use crate::examples::Example;
use crate::link;

/// Browsers limit how often the address may change.
const ADDRESS_MS: u32 = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Current,
    New,
}

impl App {
    pub(super) fn open_first(&mut self) {
        let address = self.services.host.address();
        let latest = self.drafts().latest();
        let fragment = address.fragment();
        if fragment.is_empty() {
            return self.open_unlinked();
        }
        match link::decode(&fragment) {
            Ok(document) if self.services.options.link_is_draft => {
                self.load(document, None, Passes::Given);
                self.keep_opened(None);
                self.write_address(Entry::Current);
            }
            Ok(document) => self.open_link(document),
            Err(error) => {
                match latest {
                    Some(id) => self.read_draft(id, Arrival::ByAddress),
                    None => self.load(Document::new(""), None, Passes::Given),
                }
                self.warn(error.message());
            }
        }
    }

    /// After Back, Forward, or a link that was followed in this tab.
    pub(super) fn on_address_change(&mut self) {
        // It was meant for the entry that has just been left.
        self.pending.address = None;
        let fragment = self.services.host.address().fragment();
        if fragment.is_empty() {
            self.model().notice = None;
            return self.open_unlinked();
        }
        match link::decode(&fragment) {
            Ok(document) => self.open_link(document),
            Err(error) => self.warn(error.message()),
        }
    }

    fn open_link(&mut self, document: Document) {
        let way_back = match self.services.host.address().state() {
            Some(state) => state.way_back(),
            None => self.model.draft_id.clone().or_else(|| self.drafts().latest()),
        };
        self.load(document, None, Passes::Given);
        self.offer_way_back(way_back);
        self.write_state(&self.services.host.address().fragment(), Entry::Current);
    }

    fn open_unlinked(&mut self) {
        let draft = match self.services.host.address().state() {
            Some(state) => state.draft(),
            None => self.drafts().latest(),
        };
        if let Some(id) = draft {
            return self.read_draft(id, Arrival::ByAddress);
        }
        self.open_default();
        // A reload must show this again, even if another tab has started a draft by then.
        self.write_state("", Entry::Current);
    }

    /// Opens an element's own text, or else the first example.
    fn open_default(&mut self) {
        let options = self.services.options.clone();
        let Some(inline) = &options.inline else {
            let example = self.services.host.examples().first().and_then(|file| Example::parse(file));
            let document = example.map_or_else(|| Document::new(""), |example| example.document);
            return self.load(document, None, Passes::Given);
        };
        let mut document = Document::new(&inline.source);
        let refusals = inline.attributes.iter().filter_map(|(name, value)| document.configure(name, value).err());
        if let Some(refusal) = refusals.reduce(|all, next| format!("{all} {next}")) {
            self.warn(refusal);
        }
        let passes = if inline.attributes.contains_key("passes") { Passes::Given } else { Passes::FromText };
        self.load(document, None, passes);
    }

    pub(super) fn write_address_soon(&mut self) {
        self.pending.address = self.after(ADDRESS_MS, |app| app.write_address(Entry::Current));
    }

    /// Does now what a pause would have done.
    pub(super) fn flush_address(&mut self) {
        if self.pending.address.is_some() {
            self.write_address(Entry::Current);
        }
    }

    pub(super) fn write_address(&mut self, entry: Entry) {
        let mut fragment = String::new();
        if self.model.draft_id.is_none() && !self.services.options.compact {
            match link::encode(&self.model.snapshot()) {
                Some(link) => fragment = link,
                None => self.keep_opened(None),
            }
        }
        self.write_state(&fragment, entry);
    }

    fn write_state(&mut self, fragment: &str, entry: Entry) {
        self.pending.address = None;
        let state = State::empty();
        let document = self.model.snapshot();
        state.set_draft(self.model.draft_id.as_deref());
        state.set_step(document.step);
        state.set_part(document.settings.part);
        state.set_way_back(self.offered_draft().as_deref());
        self.services.host.address().write(fragment, &state, entry == Entry::New);
    }
}
