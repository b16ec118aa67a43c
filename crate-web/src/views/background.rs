//! Questions that may take long. They go to a worker of their own, which repeats the run first, so that stepping goes
//! on meanwhile and ending that worker loses nothing.

use std::cell::Cell;
use std::rc::Rc;

use crease_core::api::BreakKind;
use crease_core::api::page::{Progress, Request, Response};
use yew::prelude::*;

use super::Ui;
use crate::engine::{Engine, Event, Ticket};

#[derive(Clone, PartialEq)]
pub enum Errand {
    Busy(Option<Progress>),
    /// A worker's death comes as a refusal.
    Done(Rc<Response>),
}

/// What an errand is about: the run's id and the request.
type Subject = (u32, Option<Request>);

struct Runner {
    run_id: u32,
    engine: Rc<Engine>,
    _preparation: Vec<Ticket>,
}

impl Runner {
    fn new(ui: &Ui, events: Callback<Event>) -> Runner {
        let (engine, document) = (Engine::new(ui.services.host.clone(), events), &ui.model.document);
        let run = Request::Run { source: document.source.to_string(), settings: document.settings.clone() };
        let meaning = ui.model.breaks().iter().any(|each| each.kind == BreakKind::Meaning).then_some(Request::Meaning);
        let _preparation = [run].into_iter().chain(meaning).map(|request| engine.ask(request, drop)).collect();
        Runner { run_id: ui.model.run_id, engine, _preparation }
    }
}

/// Asks about the current run. Another request, or `None`, ends the work at once.
#[hook]
pub fn use_errand(ui: &Ui, request: Option<Request>) -> Errand {
    let subject: Subject = (ui.model.run_id, request.filter(|_| ui.model.is_current()));
    let state = use_state(|| None::<(Subject, Errand)>);
    let runner = use_mut_ref(|| None::<Runner>);
    let report = use_mut_ref(Callback::<Errand>::noop);
    let (ui, setter) = (ui.clone(), state.setter());
    use_effect_with(subject.clone(), move |subject| {
        setter.set(None);
        let (asked, is_answered) = (subject.clone(), Rc::new(Cell::new(false)));
        let set = Callback::from(move |errand| setter.set(Some((asked.clone(), errand))));
        *report.borrow_mut() = set.clone();
        let events = Callback::from(move |event| {
            let report = report.borrow().clone();
            report.emit(match event {
                Event::Progress(progress) => Errand::Busy(Some(progress)),
                Event::Died(why) => Errand::Done(Rc::new(Response::Refused(format!("the engine stopped: {why}")))),
            });
        });
        runner.borrow_mut().take_if(|runner| runner.run_id != subject.0);
        let ticket = subject.1.as_ref().map(|request| {
            let engine = runner.borrow_mut().get_or_insert_with(|| Runner::new(&ui, events)).engine.clone();
            let is_answered = is_answered.clone();
            engine.ask(request.clone(), move |response| {
                is_answered.set(true);
                set.emit(Errand::Done(Rc::new(response)));
            })
        });
        move || {
            if ticket.is_some() && !is_answered.get() {
                runner.take();
            }
            drop(ticket);
        }
    });
    state.as_ref().filter(|state| state.0 == subject).map_or(Errand::Busy(None), |state| state.1.clone())
}
