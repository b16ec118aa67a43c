//! Events that belong to no one view: keys, dropped files, the address and the theme.

use crease_core::api::INPUT_LIMIT;
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, Element, EventTarget, KeyboardEvent};

use super::App;
use crate::host::{storage, window};
use crate::model::{Action, Dialog, Move};

const THEME_KEY: &str = "crease.theme";

fn shortcut(event: &KeyboardEvent) -> Option<Action> {
    let target: Element = event.composed_path().get(0).dyn_into().ok()?;
    let has_own_keys = target.closest("input, textarea, select, dialog, .cm-editor").ok()?.is_some();
    if has_own_keys || event.default_prevented() || event.ctrl_key() || event.meta_key() || event.alt_key() {
        return None;
    }
    Some(match &*event.key() {
        "ArrowLeft" | "k" => Action::Go(Move::Back),
        "ArrowRight" | "j" => Action::Go(Move::Forward),
        "Home" => Action::Go(Move::To(0)),
        "End" => Action::Go(Move::To(u32::MAX)),
        "n" => Action::Go(Move::NextBreak),
        "N" => Action::Go(Move::PreviousBreak),
        "p" => Action::TogglePlay,
        "Escape" => Action::Select(None),
        "?" => Action::Dialog(Some(Dialog::Keys)),
        _ => return None,
    })
}

fn dragged_files(event: &web_sys::Event) -> Option<web_sys::DataTransfer> {
    let transfer = event.dyn_ref::<DragEvent>()?.data_transfer()?;
    transfer.types().includes(&"Files".into(), 0).then_some(transfer)
}

fn page() -> Option<Element> {
    window().document()?.document_element()
}

fn restore_theme() -> Option<()> {
    page()?.set_attribute("data-theme", &storage()?.get_item(THEME_KEY).ok()??).ok()
}

pub fn toggle_theme() {
    let Some(page) = page() else { return };
    let prefers_dark =
        window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches());
    let is_dark = page.get_attribute("data-theme").map_or(prefers_dark, |theme| theme == "dark");
    let theme = if is_dark { "light" } else { "dark" };
    let _ = page.set_attribute("data-theme", theme);
    if let Some(storage) = storage() {
        // Choosing the system's theme goes back to following the system.
        let _ =
            if is_dark == prefers_dark { storage.set_item(THEME_KEY, theme) } else { storage.remove_item(THEME_KEY) };
    }
}

impl App {
    fn on(
        &mut self,
        target: &EventTarget,
        name: &'static str,
        handler: impl Fn(&web_sys::Event) -> Option<Action> + 'static,
    ) {
        let send = self.services.send.clone();
        let options = EventListenerOptions::enable_prevent_default();
        self.listeners.push(EventListener::new_with_options(target, name, options, move |event| {
            if let Some(action) = handler(event) {
                event.prevent_default();
                send.emit(action);
            }
        }));
    }

    fn call_on(&mut self, target: &EventTarget, name: &'static str, handler: fn(&mut App)) {
        let link = self.link.clone();
        self.listeners.push(EventListener::new(target, name, move |_| link.call(handler)));
    }

    pub(super) fn listen(&mut self, root: &Element) {
        let options = self.services.options.clone();
        let target: EventTarget = if options.inline.is_some() { root.clone().into() } else { window().into() };
        self.on(&target, "keydown", |event| shortcut(event.dyn_ref()?));
        if !options.read_only {
            let host = self.services.host.clone();
            self.on(&target, "drop", move |event| {
                Some(Action::OpenFiles(host.dropped_files(&dragged_files(event)?, INPUT_LIMIT)))
            });
            // Without `dragenter`, a file let go on an element that the pointer has just entered is refused.
            for name in ["dragenter", "dragover"] {
                self.on(&target, name, |event| {
                    dragged_files(event)?;
                    event.prevent_default();
                    None
                });
            }
        }
        if options.inline.is_some() {
            // Documentation sites bind keys too: mdBook turns the page on an arrow, and searches on an `s`.
            for name in ["keydown", "keypress", "keyup"] {
                self.listeners.push(EventListener::new(root, name, web_sys::Event::stop_propagation));
            }
        } else {
            self.call_on(&window(), "popstate", App::on_address_change);
        }
        if options.compact {
            // "Open in playground" must have the last keys by the time that it is clicked.
            self.call_on(root, "focusout", App::take_edits);
        } else {
            restore_theme();
        }
    }
}
