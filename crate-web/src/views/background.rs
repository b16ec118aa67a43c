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
pub enum BackgroundTask {
    Busy(Option<Progress>),
    /// A worker's death comes as a refusal.
    Done(Rc<Response>),
}

#[derive(Clone, PartialEq)]
struct Question {
    run_id: u32,
    request: Option<Request>,
}

struct Runner {
    run_id: u32,
    engine: Rc<Engine>,
    _preparation: Vec<Ticket>,
}

impl Runner {
    fn new(ui: &Ui, events: Callback<Event>) -> Runner {
        let engine = Engine::new(ui.services.host.clone(), events);
        let mut preparation = vec![ui.model.document.run_request()];
        if let Some(run) = &ui.model.run
            && run.report.breaks.iter().any(|each| each.kind == BreakKind::Meaning)
        {
            preparation.push(Request::Adopt { report: run.report.clone() });
        }
        let _preparation = preparation.into_iter().map(|request| engine.ask(request, drop)).collect();
        Runner { run_id: ui.model.run_id, engine, _preparation }
    }
}

/// Asks about the current run. Another request, or `None`, ends the work at once.
#[hook]
pub fn use_background_task(ui: &Ui, request: Option<Request>) -> BackgroundTask {
    let request = if ui.model.is_current() { request } else { None };
    let question = Question { run_id: ui.model.run_id, request };
    let state = use_state(|| None::<(Question, BackgroundTask)>);
    let runner = use_mut_ref(|| None::<Runner>);
    let report = use_mut_ref(Callback::<BackgroundTask>::noop);
    let ui = ui.clone();
    let setter = state.setter();
    use_effect_with(question.clone(), move |question| {
        setter.set(None);
        let asked = question.clone();
        let is_answered = Rc::new(Cell::new(false));
        let set = Callback::from(move |task| setter.set(Some((asked.clone(), task))));
        *report.borrow_mut() = set.clone();
        let events = Callback::from(move |event| {
            let report = report.borrow().clone();
            report.emit(match event {
                Event::Progress(progress) => BackgroundTask::Busy(Some(progress)),
                Event::Died(why) => {
                    BackgroundTask::Done(Rc::new(Response::Refused(format!("the engine stopped: {why}"))))
                }
            });
        });
        runner.borrow_mut().take_if(|runner| runner.run_id != question.run_id);
        let ticket = question.request.as_ref().map(|request| {
            let engine = runner.borrow_mut().get_or_insert_with(|| Runner::new(&ui, events)).engine.clone();
            let is_answered = is_answered.clone();
            engine.ask(request.clone(), move |response| {
                is_answered.set(true);
                set.emit(BackgroundTask::Done(Rc::new(response)));
            })
        });
        move || {
            if ticket.is_some() && !is_answered.get() {
                runner.take();
            }
            drop(ticket);
        }
    });
    match &*state {
        Some((asked, task)) if *asked == question => task.clone(),
        _ => BackgroundTask::Busy(None),
    }
}
