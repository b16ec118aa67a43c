//! Answering the playground.

use std::rc::Rc;

use super::page::{Request, Response};
use crate::data::views::Progress;
use crate::data::{Settings, Verdict};
use crate::ide::{catalog, execution};
use crate::input::source::Source;
use crate::input::{inspect, user_rules};
use crate::timeline::dumps;
use crate::timeline::dumps::LogViewer;
use crate::timeline::session::{ProgressListener, Session};
use crate::timeline::viewer::Viewer;

#[derive(Default)]
pub struct Server {
    latest: Option<Viewer>,
    /// Set in place of `latest`.
    log: Option<LogViewer<'static>>,
    takes_passes_from_text: bool,
}

impl Server {
    /// The page takes its passes from a RUN line or a reproducer, so it must answer for those that it cannot run.
    pub fn for_page() -> Server {
        Server { takes_passes_from_text: true, ..Server::default() }
    }

    pub fn answer(&mut self, request: Request, on_progress: impl Fn(Progress) + 'static) -> Response {
        self.try_answer(request, Rc::new(on_progress)).unwrap_or_else(Response::Refused)
    }

    fn viewer(&mut self) -> Result<&mut Viewer, String> {
        self.latest.as_mut().ok_or_else(|| "nothing has been run yet".into())
    }

    fn run(
        &self,
        source: Source<'static>,
        settings: &Settings,
        listener: ProgressListener,
    ) -> Result<Session<'static>, String> {
        let mut session = Session::run(source, settings, listener).map_err(|error| error.message)?;
        if self.takes_passes_from_text
            && let Some(gap) = inspect::gap_of_missing_passes(&session.source, &settings.pipeline)
        {
            session.add_gap(&gap);
        }
        Ok(session)
    }

    fn verdict_of_part(&mut self, part: u32) -> Result<Verdict, String> {
        let (source, settings) = self.viewer()?.with_part(part);
        let mut session = self.run(source, &settings, Rc::new(drop))?;
        session.check_meaning();
        Ok(session.report.verdict)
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
                let source = match dumps::recognise(source.into(), &settings) {
                    Ok(log) => {
                        let log = LogViewer::open(log, &settings, &listener).map_err(|error| error.message)?;
                        return Ok(Response::Run(self.log.insert(log).run()));
                    }
                    Err(source) => source,
                };
                let session = self.run(Source::pasted(source), &settings, listener)?;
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
            Request::OtherPart { part } => Response::OtherPart(self.verdict_of_part(part)?),
            Request::Reduce { step } => Response::Reduce(self.viewer()?.reduce(step, listener)?),
            Request::Translate { state } => {
                let (program, source) = self.viewer()?.at(state)?;
                Response::Translate(crate::ide::translation::translation(program, source))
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
