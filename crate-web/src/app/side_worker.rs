//! A worker beside the views' own, for work that may take seconds. Nothing can interrupt a worker, but this one can be
//! ended without the loss of the run on the screen.

use std::rc::Rc;

use yew::Callback;

use super::App;
use crate::engine::{Engine, Event};

/// The first result is drawn before a second worker competes with it.
pub(super) const DELAY_MS: u32 = 40;
/// How long an idle one waits for the next edit, before its memory is given back.
pub(super) const LINGER_MS: u32 = 5000;

pub(super) struct SideWorker {
    pub engine: Rc<Engine>,
    /// Events that are still on their way are dropped along with this.
    _wanted: Rc<()>,
}

impl App {
    pub(super) fn new_side_worker(&self, on_event: fn(&mut App, Event)) -> SideWorker {
        let link = self.link.clone();
        let _wanted = Rc::new(());
        let wanted = Rc::downgrade(&_wanted);
        let events = Callback::from(move |event| link.call_if_wanted(wanted.clone(), move |app| on_event(app, event)));
        SideWorker { engine: Engine::new(self.services.host.clone(), events), _wanted }
    }
}
