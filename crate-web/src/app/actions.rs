//! What the user asks for through the views and the keys.

use crease_core::api::page::{Request, Response};

use super::{App, input};
use crate::model::{Action, Move, Panel};

const PLAY_MS: u32 = 800;
const TOAST_MS: u32 = 2500;

impl App {
    pub(super) fn act(&mut self, action: Action) {
        self.has_navigated |= matches!(
            action,
            Action::Go(_)
                | Action::TogglePlay
                | Action::CompareWith(_)
                | Action::Select(_)
                | Action::Show(_)
                | Action::Replay(_)
        );
        match action {
            Action::Open(document) => self.open(document),
            Action::OpenDraft(id) => self.open_draft(id),
            Action::DeleteDraft(id) => self.delete_draft(&id),
            Action::OpenReduced(document) => self.open_derived(document, "This is the reduced input.".into()),
            Action::OpenCounterexample { rule, example } => self.open_counterexample(&rule, &example),
            Action::StopProvingRules => self.stop_proving_rules(),
            Action::ResumeProvingRules => self.resume_proving_rules(),
            Action::OpenFiles(files) => self.read_files(files),
            Action::Set(setting) => self.set(setting),
            Action::Run => self.run(),
            Action::Cancel => self.cancel(),
            Action::Show(panel) => self.model().panel = panel,
            Action::ShowRules(is_shown) => self.model().shows_rules = is_shown,
            Action::Unified(unified) => self.model().unified = unified,
            Action::Copy { what, text } => self.copy(what, &text),
            Action::Download { name, text } => self.services.host.download(name, &text),
            Action::PickFunction(name) => self.model().function = Some(name),
            Action::SetField(field) => self.set_field(field),
            Action::LoadField { key, file } => self.load_field(key, &file),
            Action::ClearField(key) => self.model().fields.retain(|field| field.key != key),
            Action::DismissNotice => {
                self.model().notice = None;
                self.write_address_soon();
            }
            Action::ToggleTheme => input::toggle_theme(),
            Action::Dialog(dialog) => {
                self.take_edits();
                self.model().dialog = dialog;
            }
            Action::Filter(filter) => {
                self.model().filter = filter;
                self.ask_detail();
            }
            // The rest are about the run on the screen, whose steps and places mean nothing once it is stale.
            _ if !self.model.is_current() => {}
            Action::Go(movement) => {
                self.stop_playing();
                self.go(movement);
            }
            Action::TogglePlay if self.model.playing => self.stop_playing(),
            Action::TogglePlay => {
                if self.model.step == self.model.steps() {
                    self.go(Move::To(0));
                }
                self.play();
            }
            Action::CompareWith(state) => {
                let model = self.model();
                model.compare_with = state.map(|state| state.min(model.steps()));
                model.panel = Panel::Diff;
            }
            Action::StopCheck => self.stop_check("you stopped it".into()),
            Action::RestartCheck => self.check_soon(),
            Action::SwapFiles => self.swap_files(),
            Action::StepInside => self.step_inside(),
            Action::Select(selection) => self.model().selection = selection,
            Action::ShowSource(place) => self.editor().select(place.from, place.to),
            Action::ReplaceSource(places, text) => self.editor().replace(&crate::host::json(&places), &text),
            Action::Replay(replay) => {
                self.model().replayed = replay.map(|replay| replay.difference);
                if let Some(replay) = replay {
                    self.stop_playing();
                    self.go(Move::To(replay.state));
                    self.model().panel = Panel::Run;
                }
            }
            Action::DownloadReport => {
                if let Some(run) = &self.model.run {
                    self.services.host.download("report.json", &crate::host::json(&run.report));
                }
            }
            Action::CopyIr => self.export(|app, response| app.with_text(response, |app, ir| app.copy("IR", ir))),
            Action::DownloadIr => self.export(|app, response| app.with_text(response, App::download)),
        }
    }

    pub(super) fn go(&mut self, movement: Move) {
        if let Some(step) = self.model.destination(movement) {
            let model = self.model();
            model.step = step;
            if matches!(model.panel, Panel::Problems | Panel::Unchecked | Panel::RuleProofs) {
                model.panel = Panel::Diff;
            }
            self.ask_detail();
            self.write_address_soon();
        }
    }

    /// Takes a step, and goes on until the end or a break.
    fn play(&mut self) {
        self.go(Move::Forward);
        let at_break = self.model.breaks().iter().any(|each| each.step == self.model.step);
        let playing = self.model.step < self.model.steps() && !at_break;
        self.model().playing = playing;
        self.pending.play = if playing { self.after(PLAY_MS, App::play) } else { None };
    }

    pub(super) fn stop_playing(&mut self) {
        self.model().playing = false;
        self.pending.play = None;
    }

    fn export(&mut self, handler: fn(&mut App, Response)) {
        self.pending.export = self.ask(Request::Text { state: self.model.step }, handler);
    }

    fn with_text(&mut self, response: Response, handler: fn(&mut App, &str)) {
        match response {
            Response::Text(text) => handler(self, &text),
            Response::Refused(reason) => self.warn(reason),
            _ => {}
        }
    }

    fn download(&mut self, ir: &str) {
        self.services.host.download(&format!("step-{}.mlir", self.model.step), ir);
    }

    fn copy(&mut self, what: &'static str, text: &str) {
        self.once_settled(self.services.host.copy(text), move |app, copied| {
            app.model().toast = Some(match copied {
                Ok(_) => format!("Copied the {what}."),
                Err(_) => format!("The browser did not let Crease copy the {what}."),
            });
            app.pending.toast = app.after(TOAST_MS, |app| app.model().toast = None);
        });
    }
}
