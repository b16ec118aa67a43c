//! The root component. It owns the model, the editor and the engine; views only send it [`Action`]s.

mod actions;
mod documents;
mod input;
mod logs;
mod meaning;
mod parts;
mod runs;
mod user_rules;

use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use crease_core::api::page::{Progress, Request, Response};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use yew::html::Scope;
use yew::prelude::*;

use crate::Options;
use crate::engine::{self, Engine, Ticket};
use crate::host::{Editor, Host};
use crate::model::{Action, Model, Notice};
use crate::views::{self, Services, Ui};

/// Below this width in pixels, diffs start out unified.
const NARROW: i32 = 800;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub host: Host,
    pub options: Rc<Options>,
    pub root: web_sys::Element,
}

pub enum Message {
    Action(Action),
    /// A timer, an answer or an event of the browser.
    Call(Box<dyn FnOnce(&mut App)>),
}

/// The editor, and the callbacks that must live as long as it does.
struct Mounted {
    editor: Editor,
    _on_edit: Closure<dyn Fn()>,
    _lookup: Closure<dyn Fn(u32) -> Promise>,
}

impl Mounted {
    fn new(Props { host, options, root }: &Props, link: &Scope<App>) -> Mounted {
        let (edits, lookups) = (link.clone(), link.clone());
        // The editor reports its own edits, also those that the app asked for, and these wait for their turn.
        let on_edit = Closure::new(move || call(&edits, App::on_edit));
        let lookup = Closure::new(move |offset| {
            Promise::new(&mut |resolve: Function, _| call(&lookups, move |app| app.look_up(offset, resolve)))
        });
        let editor = host.create_editor(root, options.read_only, &on_edit, &lookup);
        Mounted { editor, _on_edit: on_edit, _lookup: lookup }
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
    run: Option<Ticket>,
    /// Of the part on show, and then of the others.
    meaning: Option<Ticket>,
    detail: Option<Ticket>,
    file: Option<Ticket>,
    export: Option<Ticket>,
    foreseen: VecDeque<Ticket>,
    symbols: VecDeque<Ticket>,
    /// Of a run, or of its meaning check.
    start: Option<Timer>,
    slow: Option<Timer>,
    catalog_delay: Option<Timer>,
    play: Option<Timer>,
    toast: Option<Timer>,
    remember: Option<Timer>,
}

pub struct App {
    link: Scope<App>,
    services: Rc<Services>,
    model: Rc<Model>,
    /// What is drawn: the model, except while answers that were foreseen are on their way.
    shown: Rc<Model>,
    mounted: Mounted,
    pending: Pending,
    /// The editor has text that the model lacks.
    edited: bool,
    /// The browser would not store the draft.
    unsaved: bool,
    /// The passes were chosen along with the text, so its `// RUN:` line does not override them.
    keep_pipeline: bool,
    /// The user, or a link, chose what to look at in this run, so a break that is found later must not move it.
    has_navigated: bool,
    /// Of a run that is not yet slow enough to show it.
    early_progress: Option<Progress>,
    listeners: Vec<EventListener>,
}

/// Runs `handler` on the app, once it is not busy.
fn call(link: &Scope<App>, handler: impl FnOnce(&mut App) + 'static) {
    link.send_message(Message::Call(Box::new(handler)));
}

/// As [`call`], unless `wanted` is gone by then: the app may first handle other messages, which call this one off.
fn call_if_wanted(link: &Scope<App>, wanted: Weak<()>, handler: impl FnOnce(&mut App) + 'static) {
    call(link, move |app| {
        if wanted.strong_count() > 0 {
            handler(app);
        }
    });
}

impl App {
    fn model(&mut self) -> &mut Model {
        Rc::make_mut(&mut self.model)
    }

    fn editor(&self) -> &Editor {
        &self.mounted.editor
    }

    fn after(&self, milliseconds: u32, handler: fn(&mut App)) -> Option<Timer> {
        let (link, _wanted) = (self.link.clone(), Rc::new(()));
        let wanted = Rc::downgrade(&_wanted);
        Some(Timer { _timeout: Timeout::new(milliseconds, move || call_if_wanted(&link, wanted, handler)), _wanted })
    }

    fn reply<H: FnOnce(&mut App, Response) + Clone + 'static>(&self, handler: H) -> impl Fn(Response) + use<H> {
        let (link, wanted) = (self.link.clone(), Rc::new(()));
        move |response| {
            let handler = handler.clone();
            call_if_wanted(&link, Rc::downgrade(&wanted), move |app| handler(app, response));
        }
    }

    fn ask(&self, request: Request, handler: fn(&mut App, Response)) -> Option<Ticket> {
        Some(self.services.engine.ask(request, self.reply(handler)))
    }

    fn warn(&mut self, text: String) {
        self.model().notice = Some(Notice { text, is_warning: true, ..Notice::default() });
    }
}

impl Component for App {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (Props { host, options, root }, link) = (context.props(), context.link());
        let events = link.callback(|event: engine::Event| Message::Call(Box::new(|app| app.on_engine_event(event))));
        let engine = Engine::new(host.clone(), events);
        let send = link.callback(Message::Action);
        let model = Rc::new(Model::new(options.compact || root.client_width() < NARROW));
        let mut app = App {
            link: link.clone(),
            services: Rc::new(Services { host: host.clone(), options: options.clone(), engine, send }),
            shown: model.clone(),
            model,
            mounted: Mounted::new(context.props(), link),
            pending: Pending::default(),
            edited: false,
            unsaved: false,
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

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Action(action) => self.act(action),
            Message::Call(handler) => handler(self),
        }
        let is_due = self.pending.foreseen.is_empty() && !Rc::ptr_eq(&self.shown, &self.model);
        if is_due {
            self.shown = self.model.clone();
        }
        is_due
    }

    fn view(&self, _: &Context<Self>) -> Html {
        // Not in `rendered`, which may come a frame after the result is on the screen.
        self.services.host.set_verdict(self.shown.verdict());
        let ui = Ui { model: self.shown.clone(), services: self.services.clone() };
        views::layout(&ui, Html::VRef(self.editor().pane()))
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.editor().destroy();
    }
}
