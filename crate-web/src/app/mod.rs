//! The app. It owns the model, the editor and the engine; views only send it actions.

mod actions;
mod address;
mod documents;
mod files;
mod input;
mod logs;
mod meaning;
mod parts;
mod root;
mod rule_proofs;
mod runs;
mod side_worker;
mod user_rules;

use std::collections::VecDeque;
use std::rc::Rc;

use crease_core::api::Settings;
use crease_core::api::page::{Progress, Request, Response};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use yew::Callback;

use self::root::Link;
pub use self::root::{Props, Root};
use self::side_worker::SideWorker;
use crate::document::Document;
use crate::engine::{Engine, Ticket};
use crate::host::Editor;
use crate::model::{Model, Notice};
use crate::views::Services;

/// Below this width in pixels, diffs start out unified.
const NARROW: i32 = 800;

/// The editor, and the callbacks that must live as long as it does.
struct Mounted {
    editor: Editor,
    _on_edit: Closure<dyn Fn()>,
    _lookup: Closure<dyn Fn(u32) -> Promise>,
    _on_refusal: Closure<dyn Fn(Array)>,
}

impl Mounted {
    fn new(Props { host, options, root }: &Props, link: &Link) -> Mounted {
        let edits = link.clone();
        let lookups = link.clone();
        // The editor reports its own edits, also those that the app asked for, and these wait for their turn.
        let on_edit = Closure::new(move || edits.call(App::on_edit));
        let lookup = Closure::new(move |offset| {
            Promise::new(&mut |resolve: Function, _| lookups.call(move |app| app.look_up(offset, resolve)))
        });
        let editor = host.create_editor(root, options.read_only, &on_edit, &lookup);
        let refusals = link.clone();
        let on_refusal = Closure::new(move |ids: Array| {
            refusals.call(move |app| app.model().unstored = ids.iter().filter_map(|id| id.as_string()).collect());
        });
        // An embed promises to store nothing.
        if !options.compact {
            host.drafts().on_refusal(&on_refusal);
        }
        Mounted { editor, _on_edit: on_edit, _lookup: lookup, _on_refusal: on_refusal }
    }
}

/// A timeout that, once dropped, does nothing even if its call is already waiting for the app.
struct Timer {
    _timeout: Timeout,
    _wanted: Rc<()>,
}

/// What is under way. Dropping one of these calls it off.
#[derive(Default)]
struct Pending {
    catalog: Option<Ticket>,
    rules: Option<Ticket>,
    inspection: Option<Ticket>,
    referral: Option<Ticket>,
    run: Option<Ticket>,
    /// The checker's copy of the run.
    check_run: Option<Ticket>,
    /// Of the part on show, and then of the others.
    meaning: Option<Ticket>,
    rule_proof: Option<Ticket>,
    detail: Option<Ticket>,
    /// A draft that is being read.
    draft: Option<Rc<()>>,
    export: Option<Ticket>,
    prefetched: VecDeque<Ticket>,
    symbols: VecDeque<Ticket>,
    /// Of a run, or of its meaning check.
    start: Option<Timer>,
    slow: Option<Timer>,
    linger: Option<Timer>,
    /// Starts the prover of rules, or ends it once it has lingered.
    prover: Option<Timer>,
    catalog_delay: Option<Timer>,
    play: Option<Timer>,
    toast: Option<Timer>,
    address: Option<Timer>,
}

pub struct App {
    link: Link,
    services: Rc<Services>,
    model: Rc<Model>,
    /// What is drawn: the model, except while prefetched answers are on their way.
    shown: Rc<Model>,
    mounted: Mounted,
    pending: Pending,
    /// Tests and proves the steps.
    checker: Option<SideWorker>,
    /// Proves the user's rules.
    prover: Option<SideWorker>,
    /// The editor has text that the model lacks.
    edited: bool,
    /// The default settings, with the changes that the user has made since an example, a link or a draft was opened.
    chosen: Settings,
    /// The passes were chosen along with the text, so its `// RUN:` line does not override them.
    keep_pipeline: bool,
    /// The user, or a link, chose what to look at in this run, so a break that is found later must not move it.
    has_navigated: bool,
    /// Of a run that is not yet slow enough to show it.
    early_progress: Option<Progress>,
    listeners: Vec<EventListener>,
}

type Settled = dyn FnOnce(&mut App, Result<JsValue, JsValue>);

impl App {
    fn new(props: &Props, link: Link) -> App {
        let Props { host, options, root } = props;
        let events = link.clone();
        let actions = link.clone();
        let on_event = Callback::from(move |event| events.call(|app| app.on_engine_event(event)));
        let send = Callback::from(move |action| actions.call(|app| app.act(action)));
        let engine = Engine::new(host.clone(), on_event);
        let model = Rc::new(Model::new(options.compact || root.client_width() < NARROW));
        let mut app = App {
            services: Rc::new(Services { host: host.clone(), options: options.clone(), engine, send }),
            shown: model.clone(),
            model,
            mounted: Mounted::new(props, &link),
            link,
            pending: Pending::default(),
            checker: None,
            prover: None,
            edited: false,
            chosen: Document::new("").settings,
            keep_pipeline: false,
            has_navigated: false,
            early_progress: None,
            listeners: Vec::new(),
        };
        app.listen(root);
        // The engine then works while the page is first drawn.
        app.open_first();
        app.shown = app.model.clone();
        app
    }

    fn model(&mut self) -> &mut Model {
        Rc::make_mut(&mut self.model)
    }

    fn editor(&self) -> &Editor {
        &self.mounted.editor
    }

    fn after(&self, milliseconds: u32, handler: fn(&mut App)) -> Option<Timer> {
        let link = self.link.clone();
        let _wanted = Rc::new(());
        let wanted = Rc::downgrade(&_wanted);
        Some(Timer { _timeout: Timeout::new(milliseconds, move || link.call_if_wanted(wanted, handler)), _wanted })
    }

    fn reply<H: FnOnce(&mut App, Response) + Clone + 'static>(&self, handler: H) -> impl Fn(Response) + use<H> {
        let link = self.link.clone();
        let wanted = Rc::new(());
        move |response| {
            let handler = handler.clone();
            link.call_if_wanted(Rc::downgrade(&wanted), move |app| handler(app, response));
        }
    }

    fn ask(&self, request: Request, handler: fn(&mut App, Response)) -> Option<Ticket> {
        Some(self.services.engine.ask(request, self.reply(handler)))
    }

    fn once_settled(&self, promise: Promise, handler: impl FnOnce(&mut App, Result<JsValue, JsValue>) + 'static) {
        // Not generic, so that the page has the code of one future and not of each.
        fn wait(link: Link, promise: Promise, handler: Box<Settled>) {
            wasm_bindgen_futures::spawn_local(async move {
                let outcome = wasm_bindgen_futures::JsFuture::from(promise).await;
                link.call(move |app| handler(app, outcome));
            });
        }
        wait(self.link.clone(), promise, Box::new(handler));
    }

    fn warn(&mut self, text: String) {
        self.model().notice = Some(Notice { text, is_warning: true, ..Notice::default() });
    }
}
