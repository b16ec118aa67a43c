//! Dump logs: swapping two files, and stepping inside a pass.

use crease_core::api::files;
use crease_core::api::page::{Request, Response};

use super::App;
use crate::document::Document;

impl App {
    pub(super) fn swap_files(&mut self) {
        if let Some(source) = files::swapped(&self.model.document.source) {
            self.editor().replace_all(&source);
        }
    }

    pub(super) fn step_inside(&mut self) {
        self.pending.export = self.ask(Request::Inside { step: self.model.step }, |app, response| match response {
            Response::Inside(replay) if app.model.is_current() => {
                let mut document = Document::new(&replay.source);
                document.settings = app.model.document.settings.clone();
                // The replay's functions may have other signatures than the log's first ones.
                document.settings.input.clear();
                document.settings.entry.clear();
                document.settings.pipeline = replay.pipeline;
                let text = format!("Inside step {} of the log. {}", app.model.step, replay.message);
                app.open_derived(document, text);
                let notice = app.model().notice.get_or_insert_default();
                notice.is_warning = !replay.arrives;
                notice.way_back = Some("Back to the log");
            }
            Response::Refused(reason) => app.warn(format!("Cannot step inside: {reason}.")),
            _ => {}
        });
    }
}
