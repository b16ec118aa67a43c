//! The component that draws the app, and the queue by which everything reaches the app.
//!
//! Yew's own queue will not do. After a slow frame it waits for a timer, and browsers put keys before timers, so edits
//! would pile up unsaved. This one is emptied before the browser handles its next event.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use yew::prelude::*;

use super::App;
use crate::Options;
use crate::host::Host;
use crate::views::{self, Ui};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub host: Host,
    pub options: Rc<Options>,
    pub root: web_sys::Element,
}

type Handler = Box<dyn FnOnce(&mut App)>;

struct Mailbox {
    app: OnceCell<RefCell<App>>,
    queue: RefCell<VecDeque<Handler>>,
    redraw: Callback<()>,
}

impl Mailbox {
    fn app(&self) -> &RefCell<App> {
        self.app.get().expect("the app is made before any task can run")
    }

    fn deliver_all(&self) {
        let mut app = self.app().borrow_mut();
        let next = || self.queue.borrow_mut().pop_front();
        while let Some(handler) = next() {
            handler(&mut app);
        }
        if app.pending.prefetched.is_empty() && !Rc::ptr_eq(&app.shown, &app.model) {
            app.shown = app.model.clone();
            self.redraw.emit(());
        }
    }
}

/// Leads nowhere once the playground is closed.
#[derive(Clone)]
pub struct Link(Weak<Mailbox>);

impl Link {
    /// Runs `handler` on the app, once it is not busy.
    pub fn call(&self, handler: impl FnOnce(&mut App) + 'static) {
        self.send(Box::new(handler));
    }

    /// As [`Link::call`], unless `wanted` is gone by then: an earlier handler may call this one off.
    pub fn call_if_wanted(&self, wanted: Weak<()>, handler: impl FnOnce(&mut App) + 'static) {
        self.call(move |app| {
            if wanted.strong_count() > 0 {
                handler(app);
            }
        });
    }

    fn send(&self, handler: Handler) {
        let Some(mailbox) = self.0.upgrade() else { return };
        mailbox.queue.borrow_mut().push_back(handler);
        let link = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            if let Some(mailbox) = link.0.upgrade() {
                mailbox.deliver_all();
            }
        });
    }
}

pub struct Root(Rc<Mailbox>);

impl Component for Root {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let redraw = context.link().callback(|()| ());
        let mailbox = Rc::new(Mailbox { app: OnceCell::new(), queue: RefCell::default(), redraw });
        mailbox.app.get_or_init(|| RefCell::new(App::new(context.props(), Link(Rc::downgrade(&mailbox)))));
        Root(mailbox)
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let app = self.0.app().borrow();
        // Not in `rendered`, which may come a frame after the result is on the screen.
        app.services.host.set_verdict(app.shown.verdict());
        let ui = Ui { model: app.shown.clone(), services: app.services.clone() };
        views::layout(&ui, Html::VRef(app.editor().pane()))
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.0.app().borrow().editor().destroy();
    }
}
