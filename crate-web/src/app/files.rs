//! Opening the files that the user drops or picks.

use crease_core::api::files::{self, File, Order};
use crease_core::api::{Argument, INPUT_LIMIT};
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::JsCast;

use super::App;
use super::address::Entry;
use super::documents::Passes;
use crate::document::{Document, with_plain_breaks};
use crate::drafts::content_id;
use crate::model::Field;

impl App {
    /// The promise is of pairs of a path and a text.
    pub(super) fn read_files(&mut self, files: Promise) {
        self.once_settled(files, |app, files| match files {
            Ok(files) => {
                let part = |file: &Array, index| file.get(index).as_string().unwrap_or_default();
                let files = files.unchecked_into::<Array>().into_iter().map(JsCast::unchecked_into::<Array>);
                app.open_files(files.map(|file| File { path: part(&file, 0), text: part(&file, 1) }).collect());
            }
            Err(error) => app.warn(error.unchecked_into::<js_sys::Error>().message().into()),
        });
    }

    pub(super) fn set_field(&mut self, field: Field) {
        let fields = &mut self.model().fields;
        fields.retain(|other| other.key != field.key);
        fields.push(field);
    }

    pub(super) fn load_field(&mut self, key: String, file: &web_sys::File) {
        let name = file.name();
        if file.size() > INPUT_LIMIT as f64 {
            return self.warn(format!("{name} is past the input limit of {} MiB.", INPUT_LIMIT >> 20));
        }
        self.once_settled(file.array_buffer(), move |app, buffer| match buffer {
            Ok(buffer) => {
                let bytes = Uint8Array::new(&buffer).to_vec().into();
                app.set_field(Field { key, value: Argument::File { name, bytes } });
            }
            Err(_) => app.warn(format!("{name} could not be read.")),
        });
    }

    fn open_files(&mut self, mut all: Vec<File>) {
        if let Some(array) = all.iter().find(|file| file.path.ends_with(".npy")) {
            let name = files::base_name(&array.path);
            return self.warn(format!("{name} holds data, not IR. Choose it beside an argument in the Run panel."));
        }
        let rules: Vec<_> = all.extract_if(.., |file| files::holds_rules(&file.path)).map(|file| file.text).collect();
        let rules = (!rules.is_empty()).then(|| with_plain_breaks(&rules.join("\n")).into_owned());
        let is_unordered = all.len() > 1 && files::put_in_order(&mut all) == Order::AsGiven;
        let names: Vec<_> = all.iter().map(|file| files::base_name(&file.path)).collect();
        let warning =
            format!("The names do not tell the order of the files. It was taken to be: {}.", names.join(", "));
        let name = match &*names {
            [] => return rules.into_iter().for_each(|rules| self.open_rules(rules)),
            [only] => only.to_string(),
            [first, others @ ..] => format!("{first} and {} more", others.len()),
        };
        let is_log = all.len() > 1 || all[0].is_log();
        let text = if all.len() > 1 { files::joined(all) } else { all.remove(0).text };

        // Only what the user chose goes on to the next file. An example's rules would break IR that is correct.
        let chosen = self.chosen.clone();
        let mut document = Document::new(&text);
        document.settings.behavior = chosen.behavior;
        document.settings.fuel = chosen.fuel;
        // A log says itself which passes ran, and they are another compiler's.
        if !is_log {
            document.settings.pipeline = chosen.pipeline.clone();
            document.settings.rules = chosen.rules.clone();
        }
        if let Some(rules) = rules {
            document.settings.rules = rules;
        }
        let id = content_id(&document);
        self.replace(document, Some(id), Passes::FromText);
        self.chosen = chosen;
        self.keep_opened(Some(&name));
        self.write_address(Entry::New);
        if is_unordered {
            let notice = self.model().notice.get_or_insert_default();
            notice.text = warning;
            notice.is_warning = true;
        }
    }
}
