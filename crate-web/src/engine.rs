//! The page's end of the worker, whose other end is static/src/worker.ts.
//!
//! Requests go a few at a time, so that those which nobody waits for any more are seldom sent.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use crease_core::api::page::{Progress, Request, Response};
use gloo_events::EventListener;
use js_sys::JsString;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent};
use yew::Callback;

use crate::host::{Host, json};

/// Enough for all that a step shows, so that the worker need not wait while the page draws.
const MOST_SENT: usize = 3;

pub enum Event {
    Progress(Progress),
    /// The run and all requests are lost.
    Died(String),
}

/// Dropping it withdraws the request: no answer comes after that.
#[must_use]
pub struct Ticket {
    _reply: Rc<dyn Fn(Response)>,
}

struct Job {
    message: JsValue,
    reply: Weak<dyn Fn(Response)>,
}

impl Job {
    fn is_wanted(&self) -> bool {
        self.reply.strong_count() > 0
    }
}

struct Worker {
    handle: web_sys::Worker,
    /// The worker answers them in order.
    sent: VecDeque<Job>,
    _listeners: [EventListener; 2],
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.terminate();
    }
}

pub struct Engine {
    host: Host,
    events: Callback<Event>,
    worker: RefCell<Option<Worker>>,
    queue: RefCell<VecDeque<Job>>,
}

impl Engine {
    pub fn new(host: Host, events: Callback<Event>) -> Rc<Engine> {
        Rc::new(Engine { host, events, worker: RefCell::default(), queue: RefCell::default() })
    }

    pub fn ask(self: &Rc<Self>, mut request: Request, reply: impl Fn(Response) + 'static) -> Ticket {
        let head = JsString::from(json(&request) + "\n");
        let message = head.concat(&request.source().map_or("", |source| source).into()).into();
        self.enqueue(message, matches!(request, Request::Diff { .. }), Rc::new(reply))
    }

    pub fn is_idle(&self) -> bool {
        self.worker.borrow().as_ref().is_none_or(|worker| worker.sent.is_empty())
    }

    /// Replaces a worker that is busy with a withdrawn request, as nothing else can interrupt one. That loses its run.
    pub fn stop_unwanted_work(self: &Rc<Self>) {
        let stopped = self.worker.borrow_mut().take_if(|worker| !worker.sent.iter().all(Job::is_wanted));
        if let Some(mut worker) = stopped {
            worker.sent.append(&mut self.queue.borrow_mut());
            self.queue.replace(std::mem::take(&mut worker.sent));
            self.advance();
        }
    }

    /// A slow request waits for those that the page makes at the same time, which are then drawn while it is answered.
    fn enqueue(self: &Rc<Self>, message: JsValue, is_slow: bool, reply: Rc<dyn Fn(Response)>) -> Ticket {
        let engine = self.clone();
        let job = Job { message, reply: Rc::downgrade(&reply) };
        let send = move || {
            engine.queue.borrow_mut().push_back(job);
            engine.advance();
        };
        if is_slow {
            wasm_bindgen_futures::spawn_local(async { send() })
        } else {
            send()
        }
        Ticket { _reply: reply }
    }

    /// Sees to it that there is a worker, and that it has work if there is any.
    fn advance(self: &Rc<Self>) {
        if self.worker.borrow().is_none() {
            match self.spawn() {
                Ok(worker) => *self.worker.borrow_mut() = Some(worker),
                Err(error) => return self.die(error.message().into()),
            }
        }
        if let Some(worker) = self.worker.borrow_mut().as_mut() {
            let mut queue = self.queue.borrow_mut();
            queue.retain(Job::is_wanted);
            let count = queue.len().min(MOST_SENT - worker.sent.len());
            for job in queue.drain(..count) {
                worker.handle.post_message(&job.message).expect("text can be posted");
                worker.sent.push_back(job);
            }
        }
    }

    fn spawn(self: &Rc<Self>) -> Result<Worker, js_sys::Error> {
        let handle = self.host.spawn_worker()?;
        let listen = |name, handler: fn(&Rc<Engine>, &web_sys::Event)| {
            let engine = Rc::downgrade(self);
            EventListener::new(&handle, name, move |event| {
                if let Some(engine) = engine.upgrade() {
                    handler(&engine, event);
                }
            })
        };
        let listeners = [listen("message", Engine::receive), listen("error", Engine::receive_error)];
        Ok(Worker { handle, sent: VecDeque::new(), _listeners: listeners })
    }

    fn receive(self: &Rc<Self>, event: &web_sys::Event) {
        let message: js_sys::Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
        let [kind, body] = [0, 1].map(|index| message.get(index).as_string().unwrap_or_default());
        let handled = match &*kind {
            "progress" => serde_json::from_str(&body).map(|progress| self.events.emit(Event::Progress(progress))),
            "answer" => serde_json::from_str(&body).map(|response| self.deliver(response)),
            _ => return self.die(body),
        };
        if let Err(error) = handled {
            self.die(error.to_string());
        }
    }

    fn receive_error(self: &Rc<Self>, event: &web_sys::Event) {
        self.die(event.dyn_ref().map_or_else(|| "its script could not be loaded".into(), ErrorEvent::message));
    }

    fn deliver(self: &Rc<Self>, response: Response) {
        let job = self.worker.borrow_mut().as_mut().and_then(|worker| worker.sent.pop_front());
        if let Some(reply) = job.and_then(|job| job.reply.upgrade()) {
            reply(response);
        }
        self.advance();
    }

    fn die(self: &Rc<Self>, reason: String) {
        let was_busy = self.worker.take().is_some_and(|worker| !worker.sent.is_empty());
        self.queue.take();
        // A worker that dies with nothing to do cannot start at all. Replacing it now would never end.
        if was_busy {
            self.advance();
        }
        self.events.emit(Event::Died(reason));
    }
}
