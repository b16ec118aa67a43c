//! Dump logs: opening a dropped folder as one, and stepping inside a pass.

use crease_core::api::page::{self, Request, Response};
use js_sys::{Array, Promise};
use wasm_bindgen::JsCast;

use super::{App, call};
use crate::document::Document;

impl App {
    /// The promise is of pairs of a path and a text.
    pub(super) fn read_dumps(&mut self, files: Promise) {
        let link = self.link.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let files = wasm_bindgen_futures::JsFuture::from(files).await;
            call(&link, move |app| match files {
                Ok(files) => {
                    let part = |file: &Array, index| file.get(index).as_string().unwrap_or_default();
                    let files = files.unchecked_into::<Array>().into_iter().map(JsCast::unchecked_into::<Array>);
                    let log = page::joined(files.map(|file| (part(&file, 0), part(&file, 1))).collect());
                    app.on_file_text(Response::Text(log));
                }
                Err(error) => app.warn(error.unchecked_into::<js_sys::Error>().message().into()),
            });
        });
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
