//! Answering the playground.

use std::rc::Rc;

use super::log::{self, LogViewer};
use super::session::{ProgressListener, Session};
use super::source::Source;
use super::viewer::Viewer;
use super::{catalog, execution, inspect, user_rules};
use crate::api::page::{Progress, Request, Response};

#[derive(Default)]
pub struct Server {
    latest: Option<Viewer>,
    /// Set in place of `latest`.
    log: Option<LogViewer<'static>>,
}

impl Server {
    pub fn answer(&mut self, request: Request, on_progress: impl Fn(Progress) + 'static) -> Response {
        self.try_answer(request, Rc::new(on_progress)).unwrap_or_else(Response::Refused)
    }

    fn viewer(&mut self) -> Result<&mut Viewer, String> {
        self.latest.as_mut().ok_or_else(|| "nothing has been run yet".into())
    }

    fn try_answer(&mut self, request: Request, listener: ProgressListener) -> Result<Response, String> {
        if let Some(answer) = self.log.as_mut().and_then(|log| log.answer(&request, &listener).transpose()) {
            return answer;
        }
        Ok(match request {
            Request::Catalog => Response::Catalog(catalog::catalog()),
            Request::Inspect { source } => Response::Inspect(inspect::inspect(source)),
            Request::UserRules { text } => Response::UserRules(user_rules::names(&text)),
            Request::Run { source, settings } => {
                // The old run goes first, so that its memory and its interned values are free again.
                (self.latest, self.log) = (None, None);
                let source = match log::recognise(source.into(), &settings) {
                    Ok(log) => {
                        let log = LogViewer::open(log, &settings, &listener).map_err(|error| error.message)?;
                        return Ok(Response::Run(self.log.insert(log).run()));
                    }
                    Err(source) => source,
                };
                let session =
                    Session::run(Source::pasted(source), &settings, listener).map_err(|error| error.message)?;
                Response::Run(self.latest.insert(Viewer::new(session, settings)).run())
            }
            Request::Steps { filter, offset, limit } => Response::Steps(self.viewer()?.steps(&filter, offset, limit)),
            Request::Step { step, filter } => Response::Step(self.viewer()?.step(step, &filter)?),
            Request::Diff { from, to, unified, expanded, offset, limit } => {
                Response::Diff(self.viewer()?.diff(from, to, &|rows| rows.window(unified, &expanded, offset, limit))?)
            }
            Request::Text { state } => Response::Text(self.viewer()?.text(state)?),
            Request::History { op } => Response::History(self.viewer()?.history(op)?),
            Request::Graph { step } => Response::Graph(self.viewer()?.graph(step)?),
            Request::Attempts { state, op } => Response::Attempts(self.viewer()?.attempts(state, op)?),
            Request::Symbol { offset } => Response::Symbol(self.viewer()?.symbol(offset)),
            Request::Inferences => Response::Inferences(self.viewer()?.inferences()?),
            Request::Meaning => Response::Meaning(self.viewer()?.check_meaning()),
            Request::AdvanceMeaning => Response::AdvanceMeaning(self.viewer()?.advance_meaning()),
            Request::Reduce { step } => Response::Reduce(self.viewer()?.reduce(step, listener)?),
            Request::Translate { state } => {
                let (program, source) = self.viewer()?.at(state)?;
                Response::Translate(super::translation::translation(program, source))
            }
            Request::Inside { .. } => Response::Refused("only the passes of a dump log can be stepped into".into()),
            Request::Standing { state } => Response::Standing(self.viewer()?.standing(state)?),
            Request::Functions { state } => {
                let (program, source) = self.viewer()?.at(state)?;
                Response::Functions(execution::functions(program, source))
            }
            Request::Execute { state, function, arguments, with_values, fuel } => {
                let (program, source) = self.viewer()?.at(state)?;
                Response::Execute(execution::execute(program, source, &function, &arguments, with_values, fuel)?)
            }
        })
    }
}
