//! From an edit or a change of settings to a run on the screen.

use std::rc::Rc;

use crease_core::api::page::{Overview, Request, Response, TypeHint};
use crease_core::api::{Break, Diagnostic, INPUT_LIMIT, Place, Settings, Verdict};
use js_sys::Function;
use serde::Serialize;
use wasm_bindgen::JsValue;

use super::App;
use super::address::Entry;
use crate::engine::Event;
use crate::host::json;
use crate::model::{Answer, Panel, Setting, Status};
use crate::parts::PartVerdicts;
use crate::views;

/// How long typing must pause before a run starts.
const TYPING_MS: u32 = 150;
const PIPELINE_TYPING_MS: u32 = 350;
/// How long a run may take before its progress replaces the last result.
pub(super) const SLOW_MS: u32 = 250;
/// The catalog is large, and must not hold up the first result.
const CATALOG_MS: u32 = 150;
/// Up to this length, a run costs so little that it may be started on a guess.
const SMALL_SOURCE: usize = 16 << 10;

/// Mirrors `Annotations` in static/src/editor/types.ts.
#[derive(Default, Serialize)]
struct Annotations<'a> {
    diagnostics: &'a [Diagnostic],
    breaks: &'a [Break],
    hints: &'a [TypeHint],
    unchecked: &'a [Place],
}

fn toggle(names: &mut Vec<String>, name: String) {
    match names.iter().position(|each| *each == name) {
        Some(index) => drop(names.remove(index)),
        None => names.push(name),
    }
}

fn apply(settings: &mut Settings, setting: Setting) {
    match setting {
        Setting::Pipeline(pipeline) => settings.pipeline = pipeline,
        Setting::Rules(text) => settings.rules = text,
        Setting::Behavior(behavior) => settings.behavior = behavior,
        Setting::ToggleFix(id) => toggle(&mut settings.fixes, id),
        Setting::ToggleRule(rule) => toggle(&mut settings.disabled_rules, rule),
        Setting::Part(index) => settings.part = Some(index),
        Setting::Fuel(fuel) => settings.fuel = fuel,
        Setting::Input { entry, arguments } => {
            settings.entry = entry;
            settings.input = arguments;
        }
    }
}

impl App {
    pub(super) fn on_edit(&mut self) {
        self.edited = true;
        self.run_after(TYPING_MS);
        self.save_edit();
    }

    pub(super) fn set(&mut self, setting: Setting) {
        let delay = if matches!(setting, Setting::Pipeline(_) | Setting::Rules(_)) { PIPELINE_TYPING_MS } else { 0 };
        let part = match setting {
            Setting::Part(index) => {
                self.model.inspection.as_ref().and_then(|inspection| inspection.parts.get(index as usize))
            }
            _ => None,
        };
        if !self.edited
            && !self.model.is_running()
            && let Some(part) = part
        {
            self.editor().scroll_to(part.place.from);
        }
        if matches!(&setting, Setting::Rules(rules) if *rules == self.model.document.settings.rules) {
            return;
        }
        apply(&mut self.chosen, setting.clone());
        apply(&mut self.model().document.settings, setting.clone());
        self.run_after(delay);
        match setting {
            // Links and drafts do not hold the user's data.
            Setting::Part(_) | Setting::Input { .. } => {}
            Setting::Rules(_) => self.save_edit(),
            _ if self.model.draft_id.is_some() => self.save_edit(),
            // An example or a link with other settings is still a link. A reload may come before the pause does.
            _ => self.write_address(Entry::Current),
        }
        self.write_address_soon();
    }

    fn run_after(&mut self, milliseconds: u32) {
        self.supersede(Status::Running);
        self.model().replayed = None;
        self.model().document.step = None;
        self.pending.start = self.after(milliseconds, App::run);
    }

    /// Calls off all that belongs to the run so far, so that none of its answers can arrive.
    pub(super) fn supersede(&mut self, status: Status) {
        let pending = &mut self.pending;
        pending.run = None;
        pending.detail = None;
        pending.export = None;
        pending.start = None;
        pending.rules = None;
        pending.inspection = None;
        pending.referral = None;
        pending.prefetched.clear();
        pending.symbols.clear();
        self.release_checker();
        self.services.engine.stop_unwanted_work();
        self.stop_playing();
        self.early_progress = None;
        let model = self.model();
        model.status = status;
        model.progress = None;
        if model.status != Status::Running {
            self.clear_run();
        }
    }

    pub(super) fn clear_run(&mut self) {
        let model = self.model();
        model.run = None;
        model.replayed = None;
        model.step = 0;
        model.forget_step();
        self.editor().annotate(&json(&Annotations::default()));
        self.editor().mark_step(None);
    }

    pub(super) fn run(&mut self) {
        self.supersede(Status::Running);
        self.take_edits();
        let source = &self.model.document.source;
        if source.len() > INPUT_LIMIT {
            return self
                .supersede(Status::Refused(format!("The text is past the limit of {} MiB.", INPUT_LIMIT >> 20)));
        }
        self.pending.slow = self.after(SLOW_MS, |app| {
            app.model().status = Status::Slow;
            app.model().progress = app.early_progress.take();
            app.clear_run();
        });
        let source = source.to_string();
        let is_small = source.len() <= SMALL_SOURCE;
        self.read_rules();
        self.pending.inspection = self.ask(Request::Inspect { source }, App::on_inspection);
        // The inspection seldom changes the settings of a document that came with them.
        if self.keep_pipeline && is_small {
            self.ask_run();
        }
    }

    fn ask_run(&mut self) {
        self.pending.run = self.ask(self.model.document.run_request(), App::on_run);
        // A large run is made in both workers at once, or the verdict would wait for it twice.
        if self.model.document.source.len() > SMALL_SOURCE {
            self.repeat_run_in_checker();
        }
    }

    pub(super) fn cancel(&mut self) {
        self.take_edits();
        self.supersede(Status::Cancelled);
    }

    fn on_inspection(&mut self, response: Response) {
        let Response::Inspect(inspection) = response else { return self.on_run(response) };
        let keep_pipeline = std::mem::take(&mut self.keep_pipeline);
        let is_own_draft = self.model.draft_id.as_ref().is_some_and(|id| self.drafts().owns(id));
        let model = self.model();
        let settings = &mut model.document.settings;
        let old_part = settings.part;
        // The text's passes are taken when they change, so that they do not undo the user's choice on every keystroke.
        let asked_before = model.inspection.as_ref().and_then(|last| last.pipeline.as_ref());
        let asked = inspection.pipeline.as_ref().filter(|&asked| !keep_pipeline && Some(asked) != asked_before);
        let has_new_passes = asked.is_some_and(|asked| *asked != settings.pipeline);
        if let Some(asked) = asked {
            settings.pipeline = asked.clone();
        }
        let parts = inspection.parts.len() as u32;
        let first_filled = inspection.parts.iter().position(|part| !part.is_blank).unwrap_or(0) as u32;
        settings.part = (parts > 1).then(|| settings.part.filter(|&part| part < parts).unwrap_or(first_filled));
        let has_new_part = settings.part != old_part;
        let kept = model.part_verdicts.take().filter(|verdicts| verdicts.hold_for(&model.document));
        model.part_verdicts =
            (parts > 1).then(|| kept.unwrap_or_else(|| PartVerdicts::new(&model.document, &inspection.parts)));
        model.inspection = Some(Rc::new(inspection));
        if has_new_part || self.pending.run.is_none() {
            self.ask_run();
        }
        if has_new_passes && is_own_draft {
            self.save_edit();
        }
    }

    fn on_run(&mut self, response: Response) {
        self.pending.slow = None;
        match response {
            Response::Run(run) => self.show_run(run),
            Response::Refused(reason) => {
                self.supersede(Status::Refused(reason));
                let pipeline = self.model.document.settings.pipeline.clone();
                self.pending.referral = self.ask(Request::Referral { pipeline }, App::on_referral);
            }
            _ => {}
        }
        if self.model.catalog.is_none() {
            let ask = |app: &mut App| app.pending.catalog = app.ask(Request::Catalog, App::on_catalog);
            self.pending.catalog_delay = self.after(CATALOG_MS, ask);
        }
    }

    fn on_referral(&mut self, response: Response) {
        if let Response::Referral(referral) = response {
            self.model().referral = referral.map(Rc::new);
        }
    }

    pub(super) fn annotate(&self, Overview { report, hints, unchecked, .. }: &Overview) {
        let annotations = Annotations { diagnostics: &report.diagnostics, breaks: &report.breaks, hints, unchecked };
        self.editor().annotate(&json(&annotations));
    }

    fn show_run(&mut self, run: Overview) {
        let run = Rc::new(run);
        self.has_navigated = self.model.document.step.is_some();
        let model = self.model();
        let report = &run.report;
        let first_break = report.breaks.first().map(|first| first.step);
        model.step = model.document.step.or(first_break).unwrap_or(1).min(report.steps);
        if report.verdict == Verdict::InvalidInput {
            // The picker must stay in reach when a target makes validation refuse the input.
            if model.panel != Panel::Conformance || report.steps == 0 {
                model.panel = Panel::Problems;
            }
        } else if model.panel == Panel::Problems {
            model.panel = Panel::Diff;
        }
        model.forget_step();
        model.status = Status::Done;
        model.referral = None;
        model.run = Some(run.clone());
        model.run_id += 1;
        model.has_proofs = false;
        model.prefetched.clear();
        self.ask_detail();
        if self.model.document.source.len() <= SMALL_SOURCE {
            views::first_requests(&self.model).into_iter().for_each(|request| self.prefetch(request));
        }
        self.annotate(&run);
        self.check_soon();
    }

    /// The page is not redrawn until these are answered, so that a small run appears whole, in one frame.
    fn prefetch(&mut self, request: Request) {
        let revision = self.model.revision();
        let asked = request.clone();
        let reply = self.reply(move |app, response| {
            app.pending.prefetched.pop_front();
            app.model().prefetched.push(Rc::new(Answer { revision, request: asked, response }));
        });
        self.pending.prefetched.push_back(self.services.engine.ask(request, reply));
    }

    fn on_catalog(&mut self, response: Response) {
        if let Response::Catalog(catalog) = response {
            self.editor().set_ops(&json(&catalog.ops));
            self.model().catalog = Some(Rc::new(catalog));
        }
    }

    pub(super) fn ask_detail(&mut self) {
        if !self.model.is_current() {
            return;
        }
        if self.model.step == 0 {
            self.model().detail = None;
            self.pending.detail = None;
            return self.editor().mark_step(None);
        }
        let request = Request::Step { step: self.model.step, filter: self.model.filter.clone() };
        self.pending.detail = self.ask(request, |app, response| {
            if let Response::Step(detail) = response {
                app.editor().mark_step(Some(detail.place.from));
                app.model().detail = Some(Rc::new(detail));
            }
        });
    }

    /// Answers the editor with JSON.
    pub(super) fn look_up(&mut self, offset: u32, resolve: Function) {
        let answer = move |response| {
            let symbol = if let Response::Symbol(symbol) = response { symbol } else { None };
            let _ = resolve.call1(&JsValue::NULL, &json(&symbol).into());
        };
        if !self.model.is_current() {
            return answer(Response::Symbol(None));
        }
        // One each for a hover, a jump and the cursor. Any older one is out of date.
        self.pending.symbols.truncate(2);
        self.pending.symbols.push_front(self.services.engine.ask(Request::Symbol { offset }, answer));
    }

    pub(super) fn on_engine_event(&mut self, event: Event) {
        match event {
            Event::Progress(progress) if self.model.status == Status::Running => self.early_progress = Some(progress),
            Event::Progress(progress) => self.model().progress = Some(progress),
            Event::Died(reason) => {
                self.take_edits();
                self.supersede(Status::Died(reason));
            }
        }
    }
}
