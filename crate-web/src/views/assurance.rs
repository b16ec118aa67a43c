//! How sure it is that a step keeps the results: it is proved, tested or unchecked.

use crease_core::api::page::{Health, StepSummary};
use yew::prelude::*;

use super::widgets::{Icon, count};
use super::{Ui, log};
use crate::model::{Action, Model, Panel};

#[derive(Clone, Copy, PartialEq)]
pub enum Assurance {
    Proved,
    Tested,
    Unchecked,
}

impl Assurance {
    /// `None` for a break, for a step that the check has yet to reach, and for a dump with nothing to compare.
    pub fn of(ui: &Ui, summary: &StepSummary) -> Option<Assurance> {
        let step = summary.step;
        let report = &ui.model.run.as_ref()?.report;
        if report.breaks.iter().any(|each| each.step == step) {
            None
        } else if report.unchecked.iter().any(|gap| (gap.step..=gap.last_step).contains(&step)) {
            Some(Assurance::Unchecked)
        } else if report.is_proved(step) {
            Some(Assurance::Proved)
        } else if log::has_nothing_to_compare(ui, step) {
            None
        } else if report.meaning.is_none() {
            ui.model.stopped_check().map(|_| Assurance::Unchecked)
        } else if summary.health == Health::Broken {
            // The tests stop at the first difference, and invalid IR cannot run.
            Some(Assurance::Unchecked)
        } else {
            Some(Assurance::Tested)
        }
    }

    /// Also a CSS class.
    pub fn name(self) -> &'static str {
        match self {
            Assurance::Proved => "proved",
            Assurance::Tested => "tested",
            Assurance::Unchecked => "unchecked",
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Assurance::Proved => Icon::FOR_ALL,
            Assurance::Tested => Icon::FLASK,
            Assurance::Unchecked => Icon::QUESTION,
        }
    }

    fn explanation(self) -> &'static str {
        match self {
            Assurance::Proved => "The results are kept on every input, poison and undefined behaviour included.",
            Assurance::Tested => "The results were kept on the inputs that were tried. Another input may differ.",
            Assurance::Unchecked => "The results were not compared, or the IR was already broken.",
        }
    }

    fn label(self) -> Html {
        html!(<>{ self.icon().view() }{ self.name() }</>)
    }

    pub fn tag(self) -> Html {
        html!(<span class={classes!("tag", "assurance", self.name())} title={self.explanation()}>{ self.label() }</span>)
    }

    /// For the step on show. It leads to the panel that explains it, for those who cannot hover.
    pub fn button(self, ui: &Ui) -> Html {
        html! {
            <button type="button" class={classes!("tag", "assurance", self.name())} title={self.explanation()}
                onclick={ui.on(Action::Show(Panel::Meaning))}>
                { self.label() }
            </button>
        }
    }
}

pub fn glossary() -> Html {
    let entry = |each: Assurance| html!(<><dt>{ each.tag() }</dt><dd>{ each.explanation() }</dd></>);
    html!(<dl class="glossary">{ for [Assurance::Proved, Assurance::Tested, Assurance::Unchecked].map(entry) }</dl>)
}

/// One sentence, for the banner.
pub fn summary(model: &Model) -> String {
    let proved = model.run.as_ref().map_or(0, |run| run.report.proved_steps());
    let steps = count(model.steps() as usize, "step");
    match proved {
        _ if model.is_proving() => "Looking for proofs…".into(),
        0 => "No step is proved.".into(),
        1 if model.steps() == 1 => "The step is proved.".into(),
        1 => format!("1 of {steps} is proved."),
        _ if proved == model.steps() => format!("All {steps} are proved."),
        _ => format!("{proved} of {steps} are proved."),
    }
}
