//! Everything that draws. A view takes a [`Ui`], and is a component only if it keeps state or asks the engine.

mod assurance;
mod background;
mod call;
mod code;
mod conformance;
mod dialogs;
mod diff;
mod difference;
mod drafts;
mod execution;
mod fuel;
mod gallery;
mod graph;
mod graph_layout;
mod header;
mod inspector;
mod log;
mod meaning;
mod notice;
mod parts;
mod problems;
mod reduction;
mod referral;
mod release;
mod rule_proofs;
mod share;
mod splitter;
mod step;
mod strip;
mod timeline;
mod translation;
mod unchecked;
mod user_rules;
mod verdict;
mod virtual_list;
mod widgets;

use std::rc::Rc;

use crease_core::api::page::{Request, Response};
use yew::prelude::*;

use crate::Options;
use crate::engine::Engine;
use crate::host::Host;
use crate::model::{Action, Answer, Model};

pub struct Services {
    pub host: Host,
    pub options: Rc<Options>,
    pub engine: Rc<Engine>,
    pub send: Callback<Action>,
}

#[derive(Clone, Properties)]
pub struct Ui {
    pub model: Rc<Model>,
    pub services: Rc<Services>,
}

impl PartialEq for Ui {
    fn eq(&self, other: &Ui) -> bool {
        Rc::ptr_eq(&self.model, &other.model)
    }
}

impl Ui {
    fn send(&self, action: Action) {
        self.services.send.emit(action);
    }

    /// A handler that sends the same action on every event.
    fn on<E: 'static>(&self, action: Action) -> Callback<E> {
        self.services.send.reform(move |_| action.clone())
    }

    fn is_compact(&self) -> bool {
        self.services.options.compact
    }
}

/// What the views will ask for when they first show a run, unless the user has scrolled or chosen another panel.
pub fn first_requests(model: &Model) -> Vec<Request> {
    let diff = (model.step > 0).then(|| diff::request(step::comparison(model), Vec::new(), 0));
    [timeline::request(model, 0)].into_iter().chain(diff).collect()
}

/// Asks about the current run. The last answer stays until the next comes, but never outlives its run.
#[hook]
fn use_answer(ui: &Ui, request: Request) -> Option<Rc<Answer>> {
    let latest = use_mut_ref(|| None::<Rc<Answer>>);
    let redraw = use_force_update();
    let model = &ui.model;
    let run_id = ui.model.run_id;
    // Not an effect, which would ask only once the browser has drawn a frame.
    use_memo((model.revision(), model.is_current(), request), |(revision, is_current, request)| {
        if let Some(known) =
            model.prefetched.iter().find(|known| known.revision == *revision && known.request == *request)
        {
            latest.replace(Some(known.clone()));
            return None;
        }
        let latest = latest.clone();
        let revision = *revision;
        let asked = request.clone();
        let reply = move |response| {
            latest.replace(Some(Rc::new(Answer { revision, request: asked.clone(), response })));
            redraw.force_update();
        };
        is_current.then(|| ui.services.engine.ask(request.clone(), reply))
    });
    latest.borrow().clone().filter(|answer| answer.revision.run_id == run_id)
}

/// What to draw in place of an answer that has not come, or is a refusal.
fn unanswered(answer: Option<&Answer>) -> Html {
    match answer.map(|answer| &answer.response) {
        Some(Response::Refused(reason)) => widgets::empty(reason),
        _ => Html::default(),
    }
}

pub fn layout(ui: &Ui, editor: Html) -> Html {
    let model = &ui.model;
    let mut state = classes!("crease", ui.is_compact().then_some("compact"), (!model.is_current()).then_some("stale"));
    // This goes by the texts and not by the run, so that the layout stays while a half-typed rule has an error.
    if model.document.source.trim().is_empty() && !model.document.settings.rules.trim().is_empty() {
        state.push("without-ir");
    }
    let source = html! {
        <section class="source" aria-label="Source">
            { parts::bar(ui) }
            <div class="editors">
                { editor }
                <user_rules::UserRules ..ui.clone() />
            </div>
        </section>
    };
    let toast = html!(<div class="toast" role="status">{ model.toast.clone() }</div>);
    if ui.is_compact() {
        return html! {
            <div class={state}>
                { notice::view(ui) }
                { log::file_order(ui) }
                { source }
                { verdict::banner(ui) }
                { release::view(ui) }
                { referral::view(ui) }
                { timeline::controls(ui) }
                { step::view(ui) }
                { header::compact_footer(ui) }
                { dialogs::view(ui) }
                { toast }
            </div>
        };
    }
    html! {
        <div class={state}>
            { header::view(ui) }
            <main>
                <div class="summary">{ notice::unstored(ui) }{ notice::view(ui) }{ log::file_order(ui) }{ header::overrides(ui) }{ verdict::banner(ui) }{ release::view(ui) }{ referral::view(ui) }</div>
                { source }
                <splitter::Splitter />
                { timeline::view(ui) }
                { step::view(ui) }
            </main>
            { dialogs::view(ui) }
            { toast }
        </div>
    }
}
