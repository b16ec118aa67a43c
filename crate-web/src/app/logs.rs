//! Dump logs: opening several files as one, and stepping inside a pass.

use crease_core::api::files::{self, File, Order};
use crease_core::api::page::{Request, Response};
use js_sys::{Array, Promise};
use wasm_bindgen::JsCast;

use super::{App, call};
use crate::document::Document;

impl App {
    /// The promise is of pairs of a path and a text.
    pub(super) fn read_files(&mut self, files: Promise) {
        let link = self.link.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let files = wasm_bindgen_futures::JsFuture::from(files).await;
            call(&link, move |app| match files {
                Ok(files) => {
                    let part = |file: &Array, index| file.get(index).as_string().unwrap_or_default();
                    let files = files.unchecked_into::<Array>().into_iter().map(JsCast::unchecked_into::<Array>);
                    app.open_files(files.map(|file| File { path: part(&file, 0), text: part(&file, 1) }).collect());
                }
                Err(error) => app.warn(error.unchecked_into::<js_sys::Error>().message().into()),
            });
        });
    }

    fn open_files(&mut self, mut all: Vec<File>) {
        let rules: Vec<_> = all.extract_if(.., |file| files::holds_rules(&file.path)).map(|file| file.text).collect();
        let rules = (!rules.is_empty()).then(|| rules.join("\n"));
        let is_unordered = files::put_in_order(&mut all) == Order::AsGiven;
        let names: Vec<_> = all.iter().map(|file| files::base_name(&file.path)).collect();
        let warning =
            format!("The names do not tell the order of the files. It was taken to be: {}.", names.join(", "));
        match all.len() {
            0 => return rules.into_iter().for_each(|rules| self.on_rules_file(Response::Text(rules))),
            1 => self.open_text(&all[0].text, rules),
            _ => self.open_text(&files::joined(all), rules),
        }
        if is_unordered {
            let notice = self.model().notice.get_or_insert_default();
            (notice.text, notice.is_warning) = (warning, true);
        }
    }

    pub(super) fn swap_files(&mut self) {
        if let Some(source) = files::swapped(&self.model.document.source) {
            let document = Document { source: source.into(), step: None, ..self.model.document.clone() };
            self.open(document, self.model.draft_id.clone());
        }
    }

    pub(super) fn step_inside(&mut self) {
        self.pending.export = self.ask(Request::Inside { step: self.model.step }, |app, response| match response {
            Response::Inside(replay) if app.model.is_current() => {
                let mut document = Document::new(&replay.source);
                document.settings = app.model.document.settings.clone();
                document.settings.pipeline = replay.pipeline;
                let text = format!("Inside step {} of the log. {}", app.model.step, replay.message);
                app.open_derived(document, text);
                let notice = app.model().notice.get_or_insert_default();
                (notice.is_warning, notice.way_back) = (!replay.arrives, Some("Back to the log"));
            }
            Response::Refused(reason) => app.warn(format!("Cannot step inside: {reason}.")),
            _ => {}
        });
    }
}
