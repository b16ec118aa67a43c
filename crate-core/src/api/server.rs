//! The one dispatcher of the page's requests.

use std::rc::Rc;

use crease_engine::data::views::{Overview, Progress};
use crease_engine::data::{Settings, UsageError, Verdict};
use crease_engine::ide::execution::{self, Call, Options, Replay};
use crease_engine::ide::hints::{self, Wanted};
use crease_engine::ide::signatures::Signatures;
use crease_engine::ide::{catalog, own_input, symbol, translation};
use crease_engine::input::recognise::{Text, recognise};
use crease_engine::input::source::Source;
use crease_engine::input::{inspect, user_rules};
use crease_engine::timeline::{Answer, Gap, NO_REPLAY, ProgressListener, StateView, StepSource, Timeline, Viewport};
use crease_engine::{meaning, opt, reduce, rule_proofs};

use super::page::{Request, Response};
use crate::dialects;

#[derive(Default)]
pub struct Server {
    latest: Option<Timeline<'static>>,
    /// Of the first state of `latest`, once a later one has been asked about.
    signatures: Option<Rc<Signatures>>,
    /// Of `latest`, between its tests and its proofs.
    tested: Option<meaning::Tested>,
    takes_passes_from_text: bool,
}

impl Server {
    /// The page takes its passes from a RUN line or a reproducer, so it must answer for those that it cannot run.
    pub fn for_page() -> Server {
        Server { takes_passes_from_text: true, ..Server::default() }
    }

    pub fn answer(&mut self, request: Request, on_progress: impl Fn(Progress) + 'static) -> Response {
        dialects::register();
        self.try_answer(request, Rc::new(on_progress)).unwrap_or_else(Response::Refused)
    }

    fn try_answer(&mut self, request: Request, listener: ProgressListener) -> Answer<Response> {
        let latest = self.latest.as_mut().ok_or("nothing has been run yet");
        Ok(match request {
            Request::Catalog => Response::Catalog(catalog::catalog()),
            Request::Inspect { source } => Response::Inspect(inspect::inspect(source)),
            Request::Referral { pipeline } => Response::Referral(inspect::referral(&pipeline)),
            Request::UserRules { text } => Response::UserRules(user_rules::names(&text)),
            Request::ProveRule { text, name } => Response::ProveRule(rule_proofs::prove_one(&text, &name, &listener)?),
            Request::Run { source, settings } => {
                Response::Run(overview(self.open(source, &settings, listener).map_err(|error| error.message)?))
            }

            // About any timeline.
            Request::Steps { filter, offset, limit } => Response::Steps(latest?.step_window(&filter, offset, limit)),
            Request::Step { step, filter } => Response::Step(latest?.step_detail(step, &filter)?),
            Request::Diff { from, to, unified, expanded, offset, limit } => {
                Response::Diff(latest?.diff(from, to, &Viewport { is_unified: unified, expanded, offset, limit })?)
            }
            Request::Text { state } => Response::Text(latest?.text(state)?),
            Request::History { op } => Response::History(latest?.history(op)?),
            Request::Inside { step } => Response::Inside(latest.or(Err(NO_REPLAY))?.replay(step)?),
            Request::Symbol { offset } => {
                let timeline = latest?;
                let offset = timeline.session().source.byte_offset(offset);
                Response::Symbol(timeline.state_written_at(offset).and_then(|state| symbol::at(&state, offset)))
            }
            Request::Functions { state } => {
                let timeline = latest?;
                let earlier = signatures_before(timeline, state, &mut self.signatures);
                Response::Functions(earlier.functions(&timeline.state(state)?))
            }
            Request::Execute { state, function, arguments, vscale, with_values, fuel } => {
                let call = Call { function, arguments, vscale, options: Options { with_values, fuel } };
                let timeline = latest?;
                let earlier = signatures_before(timeline, state, &mut self.signatures);
                Response::Execute(execution::execute(
                    &timeline.state_for(state, &call.function)?,
                    &earlier,
                    &call,
                    listener,
                )?)
            }
            Request::Replay { state, input, earlier, reversed, with_values, fuel } => {
                let options = Options { with_values, fuel };
                let replay = Replay { state, input: &input, earlier, is_reversed: reversed, options };
                Response::Execute(execution::replay(latest?, &replay, listener)?)
            }
            Request::Meaning => {
                let timeline = latest?;
                own_input::require_fit(timeline)?;
                self.tested = self.tested.take().or_else(|| meaning::test(timeline, &listener));
                Response::Meaning(overview(timeline))
            }
            Request::Proofs => {
                let timeline = latest?;
                own_input::require_fit(timeline)?;
                if let Some(tested) = self.tested.take().or_else(|| meaning::test(timeline, &listener)) {
                    tested.prove(timeline, &listener);
                }
                rule_proofs::prove_unapplied(timeline);
                Response::Proofs(overview(timeline))
            }
            Request::Adopt { report } => {
                let timeline = latest?;
                if report.steps != timeline.report().steps {
                    return Err("the report is of another run".into());
                }
                timeline.amend(|own| *own = report);
                self.tested = None;
                Response::Adopt(overview(timeline))
            }

            // About a run of Crease's own passes.
            Request::Graph { step } => {
                let (session, run) = latest?.run()?;
                Response::Graph(run.graph(session, step as usize)?)
            }
            Request::Attempts { state, op } => {
                let (_, run) = latest?.run()?;
                Response::Attempts(run.attempts(state as usize, op)?)
            }
            Request::Legality { state } => {
                let (session, run) = latest?.run()?;
                Response::Legality(run.legality(session, state as usize)?)
            }
            Request::Inferences => Response::Inferences(hints::hints(&state_of_run(latest?, 0)?, Wanted::All)),
            Request::Translate { state } => {
                Response::Translate(translation::translation(&state_of_run(latest?, state)?))
            }
            Request::Reduce { step } => {
                let (session, _) = latest?.run()?;
                let opt = |text: &str, settings: &_, options: &_| opt::run_plain(&Source::new(text), settings, options);
                Response::Reduce(reduce::reduce(session, step, opt, listener)?)
            }
            Request::OtherPart { part } => {
                let (session, _) = latest?.run()?;
                let source = session.source.clone();
                let mut settings = session.settings.clone();
                settings.part = Some(part);
                Response::OtherPart(self.verdict_on(source, &settings, listener).map_err(|error| error.message)?)
            }
        })
    }

    fn open(
        &mut self,
        text: String,
        settings: &Settings,
        listener: ProgressListener,
    ) -> Result<&mut Timeline<'static>, UsageError> {
        // The old timeline goes first, so that its memory is free again.
        self.latest = None;
        self.signatures = None;
        self.tested = None;
        let timeline = match recognise(text.into(), settings) {
            Text::Log(source, log) => Timeline::of_log(source, log, settings, listener)?,
            Text::Ir(source) => self.run_passes(source, settings, listener)?,
        };
        Ok(self.latest.insert(timeline))
    }

    fn run_passes(
        &self,
        source: Source<'static>,
        settings: &Settings,
        listener: ProgressListener,
    ) -> Result<Timeline<'static>, UsageError> {
        let mut timeline = Timeline::of_run(source, settings, listener)?;
        if self.takes_passes_from_text {
            let asked = inspect::without_parts(&timeline.session().source);
            if !asked.is_overridden_by(&settings.pipeline)
                && let Some(gap) = Gap::of_asked(asked)
            {
                timeline.leave_input_unchecked(&gap);
            }
        }
        Ok(timeline)
    }

    fn verdict_on(
        &self,
        source: Source<'static>,
        settings: &Settings,
        listener: ProgressListener,
    ) -> Result<Verdict, UsageError> {
        let mut timeline = self.run_passes(source, settings, listener.clone())?;
        meaning::check(&mut timeline, &listener);
        rule_proofs::prove_unapplied(&mut timeline);
        Ok(timeline.report().verdict)
    }
}

/// Only in a log are functions lowered to other signatures.
fn signatures_before(timeline: &mut Timeline, state: u32, known: &mut Option<Rc<Signatures>>) -> Rc<Signatures> {
    if state == 0 || timeline.run().is_ok() {
        return Rc::default();
    }
    let read = || Rc::new(timeline.state(0).map(|first| Signatures::of(&first)).unwrap_or_default());
    known.get_or_insert_with(read).clone()
}

fn state_of_run<'a>(timeline: &'a mut Timeline, state: u32) -> Answer<StateView<'a>> {
    let (session, run) = timeline.run()?;
    run.state(session, state as usize)
}

fn overview(timeline: &mut Timeline) -> Overview {
    let hints = state_of_run(timeline, 0).map(|input| hints::hints(&input, Wanted::News)).unwrap_or_default();
    Overview { hints, ..timeline.overview() }
}
